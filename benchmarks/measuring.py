"""What the benchmarks share: a row of the table, and ways to time things side by side."""

import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from dominolab.api.games import summarise

PAIRS = 15
COMMAND = str(Path(sys.executable).with_name("dominolab"))

Rate = Callable[[], float]  # does some work, and gives the games played in a second


@dataclass(frozen=True)
class Row:
    what: str
    measured: str
    target: str = ""
    met: bool | None = None
    detail: str = ""

    @classmethod
    def at_least(cls, what: str, value: float, target: float, form: str, detail: str = "") -> Self:
        return cls(what, form.format(value), ">= " + form.format(target), value >= target, detail)

    @classmethod
    def at_most(cls, what: str, value: float, target: float, form: str, detail: str = "") -> Self:
        return cls(what, form.format(value), "<= " + form.format(target), value <= target, detail)


def self_play(game: str, strategy: str, games: int, jobs: int = 1, **options: Any) -> dict[str, Any]:
    """What `dominolab simulate --json` prints."""
    return dict(summarise(game, players=[strategy] * 2, games=games, jobs=jobs, **options)[1])


def rate_of(game: str, strategy: str, games: int, jobs: int = 1, **options: Any) -> Rate:
    return lambda: float(games / self_play(game, strategy, games, jobs, **options)["seconds"])


def side_by_side(what: str, ours: Rate, theirs: Rate, target: float, form: str = "{:.2f}x") -> Row:
    """The median ratio of short runs taken in turn, so that a busy moment slows both sides."""
    pairs = [(ours(), theirs()) for _ in range(PAIRS)]
    rates = " against ".join(f"{statistics.median(side):,.0f}" for side in zip(*pairs, strict=True))
    return Row.at_least(what, statistics.median(a / b for a, b in pairs), target, form, f"{rates} games/s")
