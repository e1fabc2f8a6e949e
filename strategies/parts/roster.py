"""What a game's folder supplies to the players."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dominolab.strategies.parts.kit import Kit


@dataclass(frozen=True)
class Style:
    summary: str
    weights: Mapping[str, float]
    shortlist: bool = True  # rate only the promising moves


@dataclass(frozen=True)
class SearchHabits:
    budget: int  # playouts for each decision, unless the name says otherwise
    slack: int  # for its own decision, as against those in its playouts
    breadth: int  # how many of the evaluator's favourite moves are tried
    horizon: int  # turns of each seat in a playout
    trust: float  # the evaluator's rating counts as this many playouts
    doubt: float  # the chance that an opponent in a playout moves as greedy does, not as the evaluator would
    win_points: float  # what a win adds to the margin at the end of a playout


@dataclass(frozen=True)
class Roster:
    folder: Path  # holds the shipped weights
    load_kit: "Callable[[], Kit]"  # called late, since Numba is slow to import
    styles: Mapping[str, Style]
    slack: int  # a weighted player rates the moves within this many points of the best
    scales: Mapping[str, float]  # the likely size of a weight, where it is far from 1
    search: SearchHabits

    @cached_property
    def kit(self) -> "Kit":
        return self.load_kit()
