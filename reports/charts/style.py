"""The look of every chart. Each is one panel, narrow enough to be read on a phone."""

import io
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ticker import FuncFormatter, MaxNLocator

from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.units import IN_HUNDREDTHS, NUMBER, SHARE_CHANGE, WIN_CHANGE
from dominolab.reports.content import Row, Table
from dominolab.reports.content.charts import Line

WIDTH = 4.2  # inches
INK, MUTED, GRID, PALE = "#1f2933", "#5a6572", "#e3e6ea", "#b8bfc7"
# Okabe and Ito's colours, which stay apart under colour blindness.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
BLUE, ORANGE = COLOURS[0], COLOURS[5]
# On a page, these follow its theme.
THEMED = {INK: "currentColor"} | {
    colour: f"var(--{name}, {colour})"
    for name, colour in {"muted": MUTED, "line": GRID, "pale": PALE, "blue": BLUE, "orange": ORANGE}.items()
}
_WIDER_FONTS = ("Noto Sans CJK", "PingFang", "Microsoft YaHei", "Malgun Gothic", "WenQuanYi", "Arial Unicode")
STRONGEST_TINT = 0.6  # ink can still be read on it, in a light or a dark theme


@cache
def _fonts() -> list[str]:
    installed = sorted({font.name for font in fontManager.ttflist})
    return ["DejaVu Sans", *(name for name in installed if name.startswith(_WIDER_FONTS))]


@contextmanager
def styled() -> Iterator[None]:
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rc("font", family=_fonts(), size=10.5)
        matplotlib.rc("text", parse_math=False, color=INK)  # users' names may hold dollar signs
        matplotlib.rc("axes", labelcolor=MUTED, edgecolor=PALE, axisbelow=True, facecolor="none")
        matplotlib.rc("axes.spines", top=False, right=False)
        matplotlib.rc("xtick", color=PALE, labelcolor=MUTED)
        matplotlib.rc("ytick", color=PALE, labelcolor=MUTED)
        matplotlib.rc("grid", color=GRID)
        matplotlib.rc("legend", frameon=False)
        matplotlib.rc("svg", fonttype="none")
        yield


@dataclass(frozen=True)
class Data:
    """The rows that one picture shows."""

    table: Table
    rows: Sequence[Row]

    def estimates(self, key: str) -> list[Estimate]:
        return [_as_estimate(row.get(key)) for row in self.rows]

    def values(self, key: str) -> list[float]:
        return [estimate.mean for estimate in self.estimates(key)]

    def unit(self, key: str) -> str:
        return self.table.column(key).unit_in(self.rows[0])

    def heading(self, key: str) -> str:
        return self.table.column(key).heading

    def line(self, line: Line) -> float | None:
        return self.values(line)[0] if isinstance(line, str) else line


def _as_estimate(cell: object) -> Estimate:
    if isinstance(cell, Estimate):
        return cell
    value = float(cell) if isinstance(cell, int | float) else float("nan")
    return Estimate(value, value, value)


def png_of(figure: Figure) -> bytes:
    image = io.BytesIO()
    with styled():
        figure.savefig(image, format="png")
    return image.getvalue()


class NotebookFigure(Figure):
    """A notebook shows a plain `Figure` only once pyplot has drawn something. This one always shows."""

    def _repr_png_(self) -> bytes:
        return png_of(self)


def panel(height: float) -> tuple[Figure, Axes]:
    figure = NotebookFigure(figsize=(WIDTH, height), layout="constrained")
    return figure, figure.add_subplot()


def wrapped(text: object, width: int, lines: int = 2) -> str:
    """Control characters cannot stand in SVG, and Chinese ones take the room of two."""
    clean = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs", "Cn") else letter for letter in str(text))
    room = sum(1 + (unicodedata.east_asian_width(letter) == "W") for letter in clean) or 1
    return textwrap.fill(clean, max(width * len(clean) // room, 3), max_lines=lines, placeholder="…")


def number_text(value: float, unit: str) -> str:
    if unit == WIN_CHANGE:
        return number_text(100 * value, NUMBER)
    if unit in IN_HUNDREDTHS:
        return f"{100 * value:z.3g}{' pp' if unit == SHARE_CHANGE else '%'}".replace("-", "−")
    return f"{value:z.4g}".replace("-", "−")


def label_in(axis: Axis, unit: str) -> None:
    axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(lambda value, _: number_text(round(value, 10), unit)))


def tint(strength: float) -> tuple[str, float]:
    """A colour and its opacity, for a value from -1 to 1."""
    return (BLUE if strength >= 0 else ORANGE), STRONGEST_TINT * min(abs(strength), 1)
