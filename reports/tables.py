"""A finding's tables as text for people, and as CSV."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.units import show
from dominolab.reports.content import Column, Row, Table

if TYPE_CHECKING:
    import pandas as pd

MAX_ROWS_SHOWN = 80
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_TILE = re.compile(r"(\d+|W)(-(\d+|W))+")  # W is a wild corner


@dataclass(frozen=True)
class TextTable:
    title: str
    headings: list[str]
    rows: list[list[str]]
    tags: list[str]  # by row
    rows_left_out: int


def _cell(column: Column, row: Row, intervals: bool) -> str:
    value = row.get(column.key, "n/a")
    if isinstance(value, Estimate):
        return show(value, column.unit_in(row), interval=intervals)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return show(Estimate(value, value, value), column.unit_in(row))
    return f"{value:,}" if isinstance(value, int) else str(value)


def as_text(table: Table, most_rows: int = MAX_ROWS_SHOWN, intervals: bool = True) -> TextTable:
    """The first rows, and any later ones that are tagged."""
    wanted = table.select({})
    rows = [row for number, row in enumerate(wanted) if number < most_rows or table.tag(row)]
    return TextTable(
        table.title,
        [column.heading for column in table.columns],
        [[_cell(column, row, intervals) for column in table.columns] for row in rows],
        [table.tag(row) for row in rows],
        len(wanted) - len(rows),
    )


def _for_a_spreadsheet(cell: object) -> object:
    """A spreadsheet would take the tile 4-6 for a date, and would run text that starts like a formula."""
    if not isinstance(cell, str):
        return cell
    if _TILE.fullmatch(cell):
        return cell.replace("-", "|")
    return f"'{cell}" if cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell


def as_csv(frame: "pd.DataFrame", note: str) -> bytes:
    noted = frame.assign(note=note) if note else frame
    return noted.map(_for_a_spreadsheet).to_csv(index=False, lineterminator="\n").encode("utf-8-sig", "replace")
