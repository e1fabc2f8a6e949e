"""A finding's tables as text for people, and as CSV."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from dominolab.analyses.findings import CHANGE, NUMBER, SHARE, SHARE_CHANGE, Finding, show
from dominolab.analyses.stats.estimates import Estimate

if TYPE_CHECKING:
    import pandas as pd

MAX_ROWS_SHOWN = 80
_HIDDEN = {"unit", "neutral", "measure", "even_share", "varies"}
_HEADINGS = {
    "label": "Metric",
    "best": "The best, measured again",
    "share_change": "Change in win share",
    "lead_change": "Change in lead",
    "lost_share_change": "Win share lost",
    "deal_share": "Share of deals",
    "used_share": "How often it is used",
    "bought_share": "Bought when affordable",
    "margin_share": "Share of the margin",
    "overtaken_share": "Half-time leader loses",
    "equilibrium_share": "Weight in the equilibrium",
}
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True)
class TextTable:
    title: str
    headings: list[str]
    rows: list[list[str]]
    rows_left_out: int


def unit_of(column: str, row: Mapping[Any, Any]) -> str:
    if "unit" in row:
        return str(row["unit"]) if column != "change" else SHARE_CHANGE if row["unit"] == SHARE else CHANGE
    if column.endswith("share_change"):
        return SHARE_CHANGE
    return SHARE if column.endswith("share") else CHANGE if column.startswith("lead") else NUMBER


def _cell(column: str, row: Mapping[Any, Any]) -> str:
    value = row[column]
    if f"{column}_low" in row:
        return show(Estimate(value, row[f"{column}_low"], row[f"{column}_high"]), unit_of(column, row))
    if column == "bound":
        return show(Estimate(value, value, value), row["unit"])
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return "n/a" if math.isnan(value) else f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def _heading(name: str) -> str:
    return _HEADINGS.get(name) or name.replace("_", " ").capitalize()


def verdict_note(finding: Finding) -> str:
    has_verdicts = any("verdict" in frame for frame in finding.tables.values())
    return "A verdict may be stricter than its interval, since it allows for the other rows." if has_verdicts else ""


def as_text(name: str, frame: "pd.DataFrame") -> TextTable:
    hidden = _HIDDEN | ({"metric"} if "label" in frame else set())
    hidden |= {f"{column}_{end}" for column in frame.columns for end in ("low", "high")}
    columns = [column for column in frame.columns if column not in hidden]
    rows = [[_cell(column, row) for column in columns] for row in frame.head(MAX_ROWS_SHOWN).to_dict("records")]
    return TextTable(_heading(name), list(map(_heading, columns)), rows, len(frame) - len(rows))


def as_csv(frame: "pd.DataFrame", note: str) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""

    def as_plain_text(value: Any) -> Any:
        return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) else value

    noted = frame.assign(note=note) if note else frame
    return noted.map(as_plain_text).to_csv(index=False, lineterminator="\n").encode("utf-8-sig", "replace")
