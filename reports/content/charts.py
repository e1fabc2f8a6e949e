"""The kinds of chart that a table can ask for. Each names columns of its table, and takes their units and headings."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

Line = float | str | None  # where a dashed line goes: a number, or a column that holds one


@dataclass(frozen=True)
class Chart:
    caption: str
    value: str
    _: KW_ONLY
    split: str | None = None  # a picture for each value of this column, which takes the place of {} in the caption
    where: Mapping[str, object] = field(default_factory=dict)  # only the rows with these values
    folded: bool = False  # shown with the method, not under the answer

    def columns(self) -> list[str]:
        """Every column that the chart reads."""
        named = [value for name, value in vars(self).items() if name != "caption" and isinstance(value, str)]
        return [*named, *self.where]


@dataclass(frozen=True)
class Bars(Chart):
    """A bar for each row."""

    label: str
    line: Line = None
    before: str | None = None  # a column with an earlier value, for a grey bar above


@dataclass(frozen=True)
class Dots(Chart):
    """A dot for each row, for figures that need not start from zero."""

    label: str
    line: Line = None


@dataclass(frozen=True)
class Curves(Chart):
    across: str
    series: str | None = None  # a curve for each value of this column
    line: Line = None


@dataclass(frozen=True)
class HeatMap(Chart):
    across: str
    down: str
    centre: Line = None  # the value that stays white, between two colours
    order: Sequence[object] = ()  # of the rows and columns, if not as they come


@dataclass(frozen=True)
class Scatter(Chart):
    across: str
    stressed: str  # a column that is true for the dots to be drawn in colour
    line: Line = None
    line_across: Line = None


@dataclass(frozen=True)
class TileChart(Chart):
    """Dominoes or triangles, named like "0-6" in the column `tile`, each tinted by its value."""

    tile: str
    stressed: str  # a column that is true for the values to be written in bold
