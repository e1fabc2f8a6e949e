"""The look of every chart, and the few shapes that they are made from."""

import io
import textwrap
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from dominolab.analyses.findings import IN_HUNDREDTHS, SHARE_CHANGE

WIDTH = 6.4
INK, MUTED, GRID = "#1f2933", "#5a6572", "#e3e6ea"
# Okabe and Ito's colours, which stay apart under colour blindness.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
LOW_TO_HIGH = LinearSegmentedColormap.from_list("diverging", ["#d55e00", "#f7f7f5", "#0072b2"])
RISING = LinearSegmentedColormap.from_list("sequential", ["#f3f8fb", "#0072b2"])

_STYLE: Any = {
    "font.size": 10.5,
    "text.parse_math": False,  # users' names may hold dollar signs
    "text.usetex": False,
    "text.color": INK,
    "axes.titlesize": 10.5,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.labelcolor": MUTED,
    "axes.edgecolor": "#c3c8cf",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "ytick.labelcolor": INK,
    "grid.color": GRID,
    "legend.frameon": False,
}


def as_png(draw: Callable[[], Figure], footnote: str) -> bytes:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure, image = draw(), io.BytesIO()
        if footnote:
            figure.supxlabel(textwrap.fill(footnote, 110), fontsize=7.5, color=MUTED)
        figure.savefig(image, format="png", dpi=150, facecolor="white")
    return image.getvalue()


def panels(height: float, rows: int = 1, columns: int = 1, count: int = 0, **options: Any) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    axes = list(figure.subplots(rows, columns, squeeze=False, **options).flat)
    for unused in axes[count or len(axes) :]:
        unused.remove()
    return figure, axes[: count or len(axes)]


def short(text: object, width: int = 24) -> str:
    return textwrap.fill(str(text), width, max_lines=2, placeholder="…")


def number_text(value: float, unit: str) -> str:
    if unit in IN_HUNDREDTHS:
        return f"{100 * value:z.4g}{' pp' if unit == SHARE_CHANGE else '%'}".replace("-", "−")
    return f"{value:z.4g}".replace("-", "−")


def label_in(axis: Any, unit: str, ticks: int = 5) -> None:
    axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(lambda value, _: number_text(round(value, 10), unit)))


def whiskers(frame: pd.DataFrame, column: str) -> Any:
    return np.abs([frame[column] - frame[f"{column}_low"], frame[f"{column}_high"] - frame[column]])


def dots(
    axes: Axes, labels: Sequence[object], frame: pd.DataFrame, column: str, unit: str, line: float | None = 0
) -> None:
    """A row for each estimate, with its interval, and a dashed line where there is no effect."""
    rows = range(len(frame))
    axes.errorbar(frame[column], rows, xerr=whiskers(frame, column), fmt="o", color=COLOURS[0], ms=5.5, lw=1.8)
    if line is not None:
        axes.axvline(line, color=MUTED, ls="--", lw=1)
    axes.set_yticks(rows, [short(label) for label in labels])
    axes.set_ylim(len(frame) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    label_in(axes.xaxis, unit)


def bars(axes: Axes, labels: Sequence[object], frame: pd.DataFrame, column: str, unit: str) -> None:
    rows = range(len(frame))
    axes.barh(
        rows, frame[column], 0.62, xerr=whiskers(frame, column), color=COLOURS[4], error_kw={"ecolor": INK, "lw": 1.2}
    )
    axes.axvline(0, color=MUTED, lw=1)
    axes.set_yticks(rows, [short(label, 28) for label in labels])
    axes.set_ylim(len(frame) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    label_in(axes.xaxis, unit)


def grouped_bars(axes: Axes, frame: pd.DataFrame, group: str, series: str, column: str, first_colour: int = 0) -> None:
    groups, names = list(frame[group].unique()), list(frame[series].unique())
    width = 0.8 / len(names)
    for number, name in enumerate(names):
        rows = frame[frame[series] == name]
        places = [groups.index(each) + (number - (len(names) - 1) / 2) * width for each in rows[group]]
        colour, label = COLOURS[(first_colour + number) % len(COLOURS)], f"seat {name}" if series == "seat" else name
        axes.bar(places, rows[column], width * 0.92, yerr=whiskers(rows, column), color=colour, label=label, ecolor=INK)
    axes.set_xticks(range(len(groups)), [f"{each} players" if group == "players" else each for each in groups])
    axes.axhline(0, color=MUTED, lw=1)
    axes.grid(axis="y")


def heat_map(
    axes: Axes, grid: pd.DataFrame, text: Callable[[float], str], centre: float | None = None, least_range: float = 0
) -> None:
    values = grid.to_numpy(float)
    known = values[~np.isnan(values)] if (~np.isnan(values)).any() else np.zeros(1)
    if centre is None:
        scale, colours = Normalize(known.min(), max(known.max(), known.min() + least_range) + 1e-12), RISING
    else:
        reach = np.abs(known - centre).max() + 1e-12
        scale, colours = Normalize(centre - reach, centre + reach), LOW_TO_HIGH
    image = axes.imshow(values, cmap=colours, norm=scale, aspect="auto")
    if max(values.shape) > 15:
        axes.figure.colorbar(image, format=FuncFormatter(lambda value, _: text(value)))
    else:
        for (row, column), value in np.ndenumerate(values):
            if not np.isnan(value):
                ink, size = ink_on(colours(scale(value))), 8 if len(grid.columns) > 8 else 10
                axes.text(column, row, text(value), ha="center", va="center", color=ink, size=size)
    for axis, labels in ((axes.xaxis, grid.columns), (axes.yaxis, grid.index)):
        shown = range(0, len(labels), len(labels) // 20 + 1)
        axis.set_ticks(shown, [short(labels[place], 18) for place in shown])
    slant_if_crowded(axes, list(grid.columns))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def slant_if_crowded(axes: Axes, labels: Sequence[object], room: int = 48) -> None:
    if max(len(str(label)) for label in labels) * len(labels) > room:
        for label in axes.get_xticklabels():
            label.set(rotation=35, ha="right", rotation_mode="anchor")


def ink_on(colour: Any) -> str:
    red, green, blue, _ = colour
    return "white" if 0.3 * red + 0.59 * green + 0.11 * blue < 0.52 else INK
