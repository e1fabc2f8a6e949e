"""A table of a finding, which says how it is to be shown. Nothing elsewhere goes by its name or its columns' names."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING

from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.units import NUMBER
from dominolab.reports.content.charts import Chart

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, object]


@dataclass(frozen=True)
class Column:
    key: str
    heading: str
    unit: str | None = None  # None for words and counts
    unit_from: str | None = None  # the column that gives each row a unit of its own

    def unit_in(self, row: Row) -> str:
        return str(row[self.unit_from]) if self.unit_from else self.unit or NUMBER


@dataclass(frozen=True)
class Table:
    """The rows go whole into the DataFrame, the JSON and the CSV. People see `columns`, of the rows in `where`."""

    name: str
    title: str
    rows: Sequence[Row] = field(repr=False)
    columns: Sequence[Column] = ()
    charts: Sequence[Chart] = ()
    _: KW_ONLY
    where: Mapping[str, object] = field(default_factory=dict)
    mark: str | None = None  # a column of tags, such as "the pick". A tagged row is labelled, and never cut
    printed: bool = True  # in the terminal as well as on the page
    listed: str | None = None  # a column of sentences, which a page shows under the answer as a numbered list
    breaks: Sequence[str] = ()  # the columns at which a wide table starts again below
    plotted: Sequence[Column] = ()  # the headings and units of columns that only the charts show
    note: str = ""  # stands under the table

    def __post_init__(self) -> None:
        """A misspelt or renamed column fails here, where it would otherwise lose its unit or its chart."""
        if not self.rows:
            return
        named = [
            *self.where,
            *filter(None, [self.mark, self.listed]),
            *(key for chart in self.charts for key in chart.columns()),
        ]
        named += [key for column in self.columns for key in (column.key, column.unit_from) if key]
        if missing := [key for key in named if not any(key in row for row in self.rows)]:
            raise KeyError(f"The table {self.name} has no column {missing[0]}.")
        with_units = {column.key for column in (*self.columns, *self.plotted) if column.unit or column.unit_from}
        figures = [column.key for column in self.columns if isinstance(self.rows[0].get(column.key), Estimate | float)]
        if bare := [key for key in (*figures, *(chart.value for chart in self.charts)) if key not in with_units]:
            raise KeyError(f"The table {self.name} gives no unit for {bare[0]}.")

    def column(self, key: str) -> Column:
        return next((column for column in (*self.columns, *self.plotted) if column.key == key), Column(key, key))

    def blocks(self) -> list["Table"]:
        """The table in pieces that are narrow enough to read. Each has the first column."""
        pieces: list[list[Column]] = [[]]
        for column in self.columns:
            if column.key in self.breaks:
                pieces.append([self.columns[0]])
            pieces[-1].append(column)
        return [replace(self, columns=columns, charts=()) for columns in pieces]

    def select(self, where: Mapping[str, object]) -> list[Row]:
        """The rows that people see, narrowed to those with some values."""
        wanted = {**self.where, **where}.items()
        return [row for row in self.rows if all(row.get(key) == value for key, value in wanted)]

    def tag(self, row: Row) -> str:
        return str(row[self.mark]) if self.mark else ""

    def frame(self) -> "pd.DataFrame":
        """The rows, with each Estimate spread over three columns."""
        import pandas as pd

        return pd.DataFrame([_spread(row) for row in self.rows])


def _spread(row: Row) -> Row:
    cells: Row = {}
    for name, value in row.items():
        if isinstance(value, Estimate):
            cells |= {name: value.mean, f"{name}_low": value.low, f"{name}_high": value.high}
        else:
            cells[name] = value
    return cells
