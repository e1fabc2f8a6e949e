"""Charts with two axes: curves, heat maps and scatter plots."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from dominolab.analyses.stats.units import NUMBER, SHARE, WIN_SHARE, nearest, rounded
from dominolab.reports.charts.style import BLUE, COLOURS, INK, MUTED, ORANGE, PALE, Data, label_in, panel, tint, wrapped
from dominolab.reports.content import Curves, HeatMap, Scatter

MAX_WRITTEN_COLUMNS, MAX_WRITTEN_ROWS = 9, 30
MOST_TICKS = 10


def _point_out(axes: Axes, data: Data, xs: list[float], ys: list[float]) -> None:
    """Ring and name the tagged rows, on the side that has room."""
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    for row, x, y in zip(data.rows, xs, ys, strict=True):
        if tag := data.table.tag(row):
            across, up = (x - left) / (right - left), (y - bottom) / (top - bottom)
            axes.plot(x, y, "o", ms=12, mfc="none", mec=ORANGE, mew=2, scalex=False, scaley=False)
            axes.annotate(
                tag,
                (x, y),
                (0, -20 if up > 0.8 else 11),
                textcoords="offset points",
                ha="left" if across < 0.2 else "right" if across > 0.8 else "center",
                weight="bold",
            )


def curves(chart: Curves, data: Data) -> Figure:
    names = list(dict.fromkeys(row[chart.series] if chart.series else "" for row in data.rows))
    figure, axes = panel(2.6 + 0.2 * (len(names) // 2))
    for number, name in enumerate(names):
        own = Data(data.table, [row for row in data.rows if not chart.series or row[chart.series] == name])
        xs, mean, low, high = np.array(
            sorted(
                (x, *estimate) for x, estimate in zip(own.values(chart.across), own.estimates(chart.value), strict=True)
            )
        ).T
        colour = COLOURS[number % len(COLOURS)]
        axes.plot(xs, mean, "o-" if len(xs) <= 20 else "-", color=colour, ms=4, label=wrapped(name, 20, 1))
        axes.fill_between(xs, low, high, color=colour, alpha=0.2, lw=0)
    if (line := data.line(chart.line)) is not None:
        axes.axhline(line, color=MUTED, ls="--", lw=1)
    axes.set_xlabel(wrapped(data.heading(chart.across), 40))
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.margins(0.06, 0.12)
    axes.grid(axis="y")
    label_in(axes.yaxis, data.unit(chart.value))
    _point_out(axes, data, data.values(chart.across), data.values(chart.value))
    if chart.series:
        figure.legend(
            axes.lines[: len(names)], [wrapped(name, 20, 1) for name in names], loc="outside upper left", ncols=2
        )
    return figure


def scatter(chart: Scatter, data: Data) -> Figure:
    figure, axes = panel(3.6)
    xs, ys = data.values(chart.across), data.values(chart.value)
    for is_stressed, colour, size in ((False, PALE, 4), (True, BLUE, 6)):
        picked = [n for n, row in enumerate(data.rows) if bool(row[chart.stressed]) == is_stressed]
        axes.plot([xs[n] for n in picked], [ys[n] for n in picked], "o", color=colour, ms=size, mew=0)
    for line, draw in ((chart.line, axes.axhline), (chart.line_across, axes.axvline)):
        if (place := data.line(line)) is not None and math.isfinite(place):
            draw(place, color=MUTED, ls="--", lw=1)
    for axis, key in ((axes.xaxis, chart.across), (axes.yaxis, chart.value)):
        axis.set_label_text(wrapped(data.heading(key), 36, 3))
        label_in(axis, data.unit(key))
    axes.margins(0.1)
    axes.grid()
    _point_out(axes, data, xs, ys)
    return figure


def _levels(chart: HeatMap, data: Data, key: str) -> list[object]:
    levels = list(chart.order or dict.fromkeys(row[key] for row in data.rows))
    numbers = sorted(level for level in levels if isinstance(level, int))
    return list(numbers) if len(numbers) == len(levels) else levels


def _strengths(chart: HeatMap, data: Data) -> list[float]:
    values = np.array(data.values(chart.value))
    centre = data.line(chart.centre)
    distances = values - (np.nanmin(values) if centre is None else centre)
    margins = [each.high - each.mean for each in data.estimates(chart.value) if math.isfinite(each.high)]
    reach = max(np.nanmax(np.abs(distances)), 6 * np.median(margins or [0]), 1e-12)  # so that noise stays pale
    return list(distances / reach)


def heat_map(chart: HeatMap, data: Data) -> Figure:
    columns, rows = _levels(chart, data, chart.across), _levels(chart, data, chart.down)
    is_written = len(columns) <= MAX_WRITTEN_COLUMNS and len(rows) <= MAX_WRITTEN_ROWS
    is_slanted = max(len(str(column)) for column in columns) * min(len(columns), MOST_TICKS) > 30
    has_tags = any(map(data.table.tag, data.rows))
    figure, axes = panel(0.7 + 0.6 * is_slanted + (0.42 if has_tags else 0.25) * min(len(rows), 16 + 14 * is_written))
    unit, values = data.unit(chart.value), data.values(chart.value)
    for row, value, strength in zip(data.rows, values, _strengths(chart, data), strict=True):
        if math.isnan(value):
            continue
        x, y, tag = columns.index(row[chart.across]), rows.index(row[chart.down]), data.table.tag(row)
        axes.add_artist(
            Rectangle((x - 0.48, y - 0.46), 0.96, 0.92, fc=tint(strength), ec=INK if tag else "none", lw=1.5)
        )
        figures = (
            f"{nearest(value, 1):z.1f}".replace("-", "−")
            if unit == NUMBER
            else rounded(nearest(value, 2), SHARE if unit == WIN_SHARE else unit)
        )
        if text := "\n".join(filter(None, (figures * is_written, tag))):
            size = 9 if tag or len(columns) > 6 else 10.5
            axes.text(
                x, y, text, ha="center", va="center", size=size, weight="bold" if tag else "normal", in_layout=False
            )
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    for axis, levels, key, most in (
        (axes.xaxis, columns, chart.across, MOST_TICKS),
        (axes.yaxis, rows, chart.down, 20),
    ):
        shown = range(0, len(levels), (len(levels) - 1) // most + 1)
        axis.set_ticks(shown, [wrapped(levels[place], 14) for place in shown], color=INK)
        axis.set_label_text(wrapped(data.heading(key), 30))
    if not is_written:
        known = [value for value in values if not math.isnan(value)]
        axes.set_title(f"From {rounded(min(known), unit)} to {rounded(max(known), unit)}; darker is further", size=10)
    for label in axes.get_xticklabels() if is_slanted else ():
        label.set(rotation=40, ha="right", rotation_mode="anchor")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return figure
