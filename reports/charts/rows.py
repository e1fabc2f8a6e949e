"""Bars and dots. Each label stands above its row, where it has the whole width."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.units import rounded, rounded_apart, show
from dominolab.reports.charts.style import (
    BLUE,
    GRID,
    INK,
    MUTED,
    ORANGE,
    PALE,
    WIDTH,
    Data,
    NotebookFigure,
    label_in,
    number_text,
    wrapped,
)
from dominolab.reports.content import Bars, Dots

MAX_ROWS = 30
LINE, BAR, GAP, FOOT = 0.2, 0.14, 0.13, 0.28  # inches, which are also the units down the axes
MARGIN = 0.03  # of the width


def row_chart(chart: Bars | Dots, data: Data) -> Figure:
    data = Data(data.table, [row for n, row in enumerate(data.rows) if n < MAX_ROWS or data.table.tag(row)])
    estimates, unit, line = data.estimates(chart.value), data.unit(chart.value), data.line(chart.line)
    earlier = data.estimates(chart.before) if isinstance(chart, Bars) and chart.before else []
    figure = NotebookFigure()
    axes, top = figure.add_subplot(), 0.0
    for number, (row, estimate) in enumerate(zip(data.rows, estimates, strict=True)):
        if earlier:
            figures = " → ".join(rounded_apart(earlier[number].mean, estimate.mean, unit))
        else:  # bars are rounded as in the sentences; dots tell small differences apart
            figures = rounded(estimate.mean, unit) if isinstance(chart, Bars) else show(estimate, unit, interval=False)
        tag = data.table.tag(row)
        label = wrapped(f"{row[chart.label]}{f' ({tag})' * bool(tag)}", 46 - len(figures))
        top = _write(axes, label, figures, top, is_bold=bool(tag))
        bottom = top + BAR * (1.6 if earlier else 1)
        if earlier:
            axes.barh(top, earlier[number].mean, BAR * 0.5, align="edge", color=PALE)
        (_bar if isinstance(chart, Bars) else _dot)(axes, estimate, bottom - BAR / 2)
        if line is not None:
            axes.plot([line, line], [top - 0.03, bottom + 0.03], color=INK, lw=1.1, dashes=(2, 1.2))
        elif isinstance(chart, Bars):
            axes.plot([0, 0], [top - 0.03, bottom + 0.03], color=MUTED, lw=1)
        top = bottom + GAP
    ends = [end for each in (*estimates, *earlier) for end in each] + [0.0] * isinstance(chart, Bars)
    _frame(axes, [end for end in (*ends, line) if end is not None and math.isfinite(end)], top, unit)
    if isinstance(chart, Bars):  # the figures stand beside the bars, so only the line needs a label
        axes.spines[:].set_visible(False)
        axes.set_xticks(*(([], []) if line is None else ([line], [number_text(line, unit)])))
        axes.tick_params(length=0, pad=-3)
    foot = FOOT if len(axes.get_xticks()) else 0.01
    figure.set_size_inches(WIDTH, top + foot)
    figure.subplots_adjust(MARGIN, foot / (top + foot), 1 - MARGIN, 1)
    return figure


def _write(axes: Axes, label: str, figures: str, top: float, is_bold: bool) -> float:
    """Gives the place below the label."""
    across = axes.get_yaxis_transform()
    for text in label.splitlines() or [""]:
        top += LINE
        axes.text(0, top - 0.06, text, transform=across, weight="bold" if is_bold else "normal")
    axes.text(1, top - 0.06, figures, transform=across, ha="right", weight="bold")
    return top


def _bar(axes: Axes, estimate: Estimate, middle: float) -> None:
    axes.barh(middle, estimate.mean, BAR, color=ORANGE if estimate.mean < 0 else BLUE)
    axes.plot([estimate.low, estimate.high], [middle, middle], color=INK, lw=1.2)


def _dot(axes: Axes, estimate: Estimate, middle: float) -> None:
    axes.axhline(middle, color=GRID, lw=1, zorder=0)
    axes.plot([estimate.low, estimate.high], [middle, middle], color=BLUE, lw=2)
    marker = "<" if math.isinf(estimate.low) else ">" if math.isinf(estimate.high) else "o"
    axes.plot(estimate.mean, middle, marker, color=BLUE, ms=7)


def _frame(axes: Axes, ends: list[float], height: float, unit: str) -> None:
    low, high = np.min(ends or [0]), np.max(ends or [0])
    room = (high - low) or max(abs(high), 1) / 10
    axes.set(xlim=(low - room * (0.06 if low else 0.004), high + room * 0.06), ylim=(height, 0), yticks=[])
    axes.spines["left"].set_visible(False)
    label_in(axes.xaxis, unit)
