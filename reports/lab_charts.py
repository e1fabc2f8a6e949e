"""The charts of the rule lab. Each draws one table."""

import math
from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from dominolab.analyses.findings import CHANGE, NUMBER, SHARE, SHARE_CHANGE
from dominolab.reports.plotting import (
    COLOURS,
    MUTED,
    dots,
    heat_map,
    label_in,
    number_text,
    panels,
    short,
    slant_if_crowded,
    whiskers,
)

ALWAYS_MAPPED = ("seat_gap", "skill_depth")


def changes(frame: pd.DataFrame) -> Figure:
    frame = frame.dropna(subset="change")
    shares, numbers = frame[frame["unit"] == SHARE], frame[frame["unit"] != SHARE]
    figure, axes = panels(1.2 + 0.38 * len(frame), 2, height_ratios=[len(shares), len(numbers)])
    for each, rows, unit in zip(axes, (shares, numbers), (SHARE_CHANGE, CHANGE), strict=True):
        dots(each, list(rows["label"]), rows, "change", unit)
        for label, verdict in zip(each.get_yticklabels(), rows["verdict"], strict=True):
            label.set(**{"weight": "bold"} if verdict in ("rises", "falls") else {"color": MUTED})
    axes[0].set_title("Variant minus base; clear changes in bold")
    return figure


def sweep(frame: pd.DataFrame) -> Figure:
    settings = list(frame.columns[: list(frame.columns).index("metric")])
    return _curves(frame, *settings) if len(settings) == 1 else _maps(frame, *settings)


def _curves(frame: pd.DataFrame, setting: str) -> Figure:
    metrics, values = list(frame["metric"].unique()), list(frame[setting].unique())
    rows, is_number = math.ceil(len(metrics) / 2), pd.api.types.is_integer_dtype(frame[setting])
    figure, axes = panels(rows * (1.7 if is_number else 2.2), rows, 2, len(metrics))
    for each, metric in zip(axes, metrics, strict=True):
        cells = frame[frame["metric"] == metric].sort_values(setting) if is_number else frame[frame["metric"] == metric]
        places = cells[setting] if is_number else [values.index(value) for value in cells[setting]]
        each.errorbar(
            places, cells["value"], whiskers(cells, "value"), fmt="o-" if is_number else "o", color=COLOURS[0], ms=4
        )
        shown = values[:: len(values) // 9 + 1]
        each.set_xticks(
            shown if is_number else [values.index(value) for value in shown], [short(value) for value in shown]
        )
        slant_if_crowded(each, shown, 24)
        each.set_title(short(cells["label"].iloc[0], 30), size=9)
        each.tick_params(labelsize=8.5)
        each.margins(x=0.1)
        each.grid(axis="y")
        label_in(each.yaxis, cells["unit"].iloc[0], 4)
    for each in axes[-2:]:
        each.set_xlabel(setting)
    return figure


def _maps(frame: pd.DataFrame, across: str, down: str) -> Figure:
    columns, rows = frame[across].unique(), frame[down].unique()
    metrics = frame[frame["varies"] | frame["metric"].isin(ALWAYS_MAPPED)]["metric"].unique()
    figure, axes = panels(len(metrics) * (1.0 + 0.3 * min(len(rows), 12)), len(metrics))
    for each, metric in zip(axes, metrics, strict=True):
        cells = frame[frame["metric"] == metric]
        grid = cells.pivot(index=down, columns=across, values="value").reindex(index=rows, columns=columns)
        text = partial(_rounded_text, cells["unit"].iloc[0])
        margin = (cells["value_high"] - cells["value"]).max()
        heat_map(each, grid, text, least_range=6 * margin)  # so that noise stays pale
        each.set_title(f"{cells['label'].iloc[0]} (± up to {text(margin)})", size=9.5)
        each.set(xlabel=across, ylabel=down)
    return figure


def _rounded_text(unit: str, value: float) -> str:
    return number_text(round(value, 3 if unit == SHARE else 1), unit)


def trade_off(frame: pd.DataFrame) -> Figure:
    """The first goal against each of the others, or against the size of the change."""
    first, *others = (frame[frame["goal"] == goal] for goal in frame["goal"].unique())
    figure, axes = panels(0.4 + 2.8 * max(len(others), 1), max(len(others), 1))
    front, best = first["on_front"].to_numpy(), first["is_best"].to_numpy()
    for each, other in zip(
        axes, others or [first.assign(value=first["change_size"], unit=NUMBER, goal="size of the change")], strict=True
    ):
        x, y = first["value"].to_numpy(), other["value"].to_numpy()
        each.scatter(x[~front], y[~front], s=14, color="#b8bfc7", lw=0, label="tried")
        each.scatter(x[front], y[front], s=30, color=COLOURS[0], lw=0, label="on the trade-off front")
        each.scatter(x[best], y[best], s=130, fc="none", ec=COLOURS[5], lw=2, label="the best")
        for rows, line, axis in ((first, each.axvline, each.xaxis), (other, each.axhline, each.yaxis)):
            if rows is first or others:
                line(rows["bound"][best].iloc[0], color=MUTED, ls="--", lw=1)
            axis.set_label_text(short(rows["goal"].iloc[0], 36))
            label_in(axis, rows["unit"].iloc[0])
        each.grid()
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper left", ncols=3, fontsize=9.5)
    return figure
