"""How strong each player is, with a chart of that against its time for a game."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from matplotlib.figure import Figure
from measuring import Row, rate_of

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.training.duels import duel
from dominolab.register import GAMES
from dominolab.sim.running.runner import Runner
from dominolab.strategies.names import built_in

CHART = Path("out/strength.png")
SEED = 2026
SEARCHING = "expert:budget=200"
FLOORS = {
    "euronimoes": {"tuned": 0.80, "search": 0.62},
    "trominii": {"tuned": 0.80, "search": 0.69},
    "all-fives": {"tuned": 0.905, "search": 0.86},
}
MOST_HEADROOM = {"euronimoes": 0.60, "trominii": 0.60, "all-fives": 0.58}
DEALS, TUNED_DEALS, SLOW_DEALS = 1500, 10_000, {"search": 1000, SEARCHING: 300}


@cache
def _against_expert(game: str, name: str) -> Estimate:
    question, deals = (
        Question.of(GAMES[game], "expert,expert", "standard", None, 1, SEED),
        (SLOW_DEALS | {"tuned": TUNED_DEALS}).get(name, DEALS),
    )
    return duel(Lab(Runner(None)), question, question.player(name), question.player("expert"), "bench", deals).share(
        deals
    )


def players() -> Iterator[Row]:
    for game, floors in FLOORS.items():
        for name, floor in floors.items():
            mean, low, high = _against_expert(game, name)
            yield Row.at_least(
                f"{game} expert against {name}", 1 - mean, floor, "{:.1%}", f"{1 - high:.1%} to {1 - low:.1%}"
            )
        mean, low, high = _against_expert(game, SEARCHING)
        yield Row.at_most(
            f"{game} {SEARCHING} against expert", mean, MOST_HEADROOM[game], "{:.1%}", f"{low:.1%} to {high:.1%}"
        )
    _draw_chart()
    yield Row("Strength against time", str(CHART))


def _microseconds(game: str, name: str) -> float:
    games = 8 if name in SLOW_DEALS else 1000 if name == "expert" else 4000
    return 1e6 / rate_of(game, name, games)()


def _draw_chart() -> None:
    figure = Figure(figsize=(12, 4.6), layout="constrained")
    for axes, game in zip(figure.subplots(1, len(GAMES), sharey=True), GAMES, strict=True):
        dots = sorted(
            (_against_expert(game, name), _microseconds(game, name), name)
            for name in [*built_in(GAMES[game]), SEARCHING]
        )
        # The quick players crowd together, so their labels stand in a column to the right of them all.
        crowd = [dot for dot in dots if dot[2] not in (*SLOW_DEALS, "expert")]
        column, height = 3 * max(time for _, time, _ in crowd), -5.0
        for dot in dots:
            (mean, low, high), time, name = dot
            colour = "#c2410c" if name.startswith("expert") else "#1d4ed8"
            axes.plot([time, time], [100 * low, 100 * high], color=colour)
            axes.plot(time, 100 * mean, "o", color=colour, clip_on=False)
            if dot in crowd:
                height, line = max(100 * mean, height + 3), {"arrowstyle": "-", "color": "0.75", "relpos": (0, 0.5)}
                axes.annotate(name, (time, 100 * mean), (column, height), va="center", fontsize=9, arrowprops=line)
            else:
                axes.annotate(name, (time, 100 * high), (0, 6), textcoords="offset points", ha="center", fontsize=9)
        axes.set(title=GAMES[game].title, xscale="log", xlim=(0.3, 1e7), ylim=(-4, 76))
        axes.set_xticks([1, 1e2, 1e4, 1e6], ["1 µs", "0.1 ms", "10 ms", "1 s"])
        axes.spines[["top", "right"]].set_visible(False)
    figure.supxlabel("Time for a game against itself, on one core", fontsize=10)
    figure.supylabel("Wins against expert, %", fontsize=10)
    CHART.parent.mkdir(exist_ok=True)
    figure.savefig(CHART, dpi=90)
