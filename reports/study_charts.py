"""The charts of the studies, the tournament and the overview. Each draws one table."""

import pandas as pd
from matplotlib.figure import Figure

from dominolab.analyses.findings import CHANGE, NUMBER, SHARE, SHARE_CHANGE
from dominolab.reports.plotting import (
    COLOURS,
    INK,
    MUTED,
    bars,
    dots,
    grouped_bars,
    heat_map,
    label_in,
    panels,
    short,
    whiskers,
)

ROW_HEIGHT = 0.36


def win_shares(frame: pd.DataFrame) -> Figure:
    counts = list(frame["players"].unique())
    figure, axes = panels(3.0, 1, len(counts), sharey=True, width_ratios=[count + 2 for count in counts])
    for each, count in zip(axes, counts, strict=True):
        rows = frame[frame["players"] == count]
        each.bar(
            rows["seat"], rows["win_share"], 0.75, yerr=whiskers(rows, "win_share"), color=COLOURS[:count], ecolor=INK
        )
        each.axhline(1 / count, color=INK, ls="--", lw=1)
        if len(frame) <= 9:
            for seat, share, top in zip(rows["seat"], rows["win_share"], rows["win_share_high"], strict=True):
                above = (seat, max(top, 1 / count))
                each.annotate(f"{share:.1%}", above, xytext=(0, 3), textcoords="offset points", ha="center", size=8.5)
        each.set_xticks(range(count))
        each.set_xlabel("seat")
        each.set_title(f"{count} players", size=9.5)
        each.margins(y=0.12)
        each.grid(axis="y")
    label_in(axes[0].yaxis, SHARE)
    axes[0].set_ylabel("win share (dashed: fair)")
    return figure


def causes(frame: pd.DataFrame) -> Figure:
    figure, (axes,) = panels(3.2)
    grouped_bars(axes, frame, "players", "cause", "share_change", first_colour=2)
    label_in(axes.yaxis, SHARE_CHANGE)
    axes.set_ylabel("effect on seat 0's win share")
    figure.legend(loc="outside upper left", ncols=3, fontsize=9.5, columnspacing=1, handlelength=1)
    return figure


def opening_gains(frame: pd.DataFrame) -> Figure:
    labels = list(frame["rules"]) if "rules" in frame else [f"blanks: {blanks}" for blanks in frame["blanks"]]
    figure, (points, share) = panels(1.0 + ROW_HEIGHT * len(frame), 1, 2, sharey=True)
    for axes, column, unit, title in (
        (points, "lead_change", CHANGE, "Points of lead"),
        (share, "share_change", SHARE_CHANGE, "Win share"),
    ):
        dots(axes, labels, frame, column, unit)
        label_in(axes.xaxis, unit, 4)
        axes.set_title(title)
    return figure


def chip_map(frame: pd.DataFrame) -> Figure:
    given = frame[frame["change"] == "give"]
    held = range(given["chips_held"].max() + 1)
    figure, (points, share) = panels(1.6 + 0.56 * min(len(held), 10), 2, sharex=True)
    for axes, column, scale, title in (
        (points, "worth", 1, "One more chip, in points of lead"),
        (share, "share_change", 100, "One more chip, in percentage points of win share"),
    ):
        grid = given.pivot(index="chips_held", columns="turn", values=column).reindex(held[::-1]) * scale
        heat_map(axes, grid, lambda value: f"{value:z.1f}".replace("-", "−"), centre=0)
        axes.set_title(title)
        axes.set_ylabel("chips held")
    share.set_xlabel("the player's turn")
    return figure


def bar_chart(label: str, column: str, unit: str, title: str, frame: pd.DataFrame) -> Figure:
    figure, (axes,) = panels(0.8 + ROW_HEIGHT * len(frame))
    bars(axes, list(frame[label]), frame, column, unit)
    axes.set_xlabel(title)
    return figure


def usage(frame: pd.DataFrame) -> Figure:
    return bar_chart("mechanism", "value", SHARE, "share", frame[frame["unit"] == SHARE])


def restrictions(frame: pd.DataFrame) -> Figure:
    figure, (lost, used) = panels(1.0 + 0.5 * len(frame), 1, 2, sharey=True)
    labels = [f"may not {each}" for each in frame["may_not"]]
    bars(used, labels, frame, "used_share", SHARE)
    dots(lost, labels, frame, "lost_share_change", SHARE_CHANGE)
    label_in(lost.xaxis, SHARE_CHANGE, 3)
    label_in(used.xaxis, SHARE, 3)
    lost.set_title("Win share lost")
    used.set_title("How often it is used")
    return figure


def matchups(frame: pd.DataFrame) -> Figure:
    order = list(frame.groupby("a")["win_share"].mean().sort_values(ascending=False).index)
    grid = frame.pivot(index="a", columns="b", values="win_share").reindex(index=order, columns=order)
    figure, (axes,) = panels(1.4 + 0.45 * len(order))
    heat_map(
        axes, grid, lambda value: f"{value:.1%}" if len(order) < 9 else f"{value:.0%}", frame["even_share"].iloc[0]
    )
    axes.set_title("Win share of the row against the column")
    return figure


def ratings(frame: pd.DataFrame) -> Figure:
    figure, (axes,) = panels(0.8 + ROW_HEIGHT * len(frame))
    dots(axes, list(frame["strategy"]), frame, "rating", NUMBER)
    axes.set_xlabel("rating (Elo; the average is 0)")
    return figure


def ladder(frame: pd.DataFrame) -> Figure:
    figure, (axes,) = panels(2.7)
    axes.errorbar(
        range(len(frame)), frame["win_share"], whiskers(frame, "win_share"), fmt="o-", color=COLOURS[0], capsize=3
    )
    axes.axhline(frame["even_share"].iloc[0], color=MUTED, ls="--", lw=1)
    axes.set_xticks(range(len(frame)), map(str, frame["budget"]))
    axes.set(xlabel="playouts for each decision", ylabel="win share against tuned")
    axes.margins(x=0.15)
    axes.grid(axis="y")
    label_in(axes.yaxis, SHARE)
    return figure


def score_distribution(frame: pd.DataFrame) -> Figure:
    figure, (axes,) = panels(3.0)
    for seat in frame["seat"].unique():
        rows = frame[frame["seat"] == seat]
        middles, colour = (rows["from"] + rows["to"]) / 2, COLOURS[seat]
        axes.plot(middles, rows["share"], ".-", color=colour, label=f"seat {seat}", ms=4)
        axes.fill_between(middles, rows["share_low"], rows["share_high"], color=colour, alpha=0.25, lw=0)
    axes.set(xlabel="final score", ylabel="share of games")
    axes.set_ylim(bottom=0)
    axes.grid(axis="y")
    axes.legend()
    label_in(axes.yaxis, SHARE)
    return figure


def score_parts(frame: pd.DataFrame) -> Figure:
    figure, (axes,) = panels(2.7)
    grouped_bars(axes, frame, "part", "seat", "points")
    axes.set_ylabel("mean points")
    axes.legend()
    return figure


def forest(frame: pd.DataFrame) -> Figure:
    """A panel for each headline, with a row for each level of skill."""
    measures = list(frame["measure"].unique())
    figure, axes = panels(0.2 + 1.45 * len(measures), len(measures))
    for each, measure in zip(axes, measures, strict=True):
        rows = frame[frame["measure"] == measure]
        neutral = rows["neutral"].iloc[0] if "neutral" in rows and rows["neutral"].notna().all() else None
        dots(each, list(rows["players"]), rows, "value", rows["unit"].iloc[0], neutral)
        each.set_title(short(measure, 56))
    return figure
