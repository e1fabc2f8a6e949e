"""What a game supplies to the players that weigh the features of moves."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from dominolab.strategies.parts.compiled_features import CompiledFeatures


@dataclass(frozen=True)
class Style:
    summary: str
    weights: Mapping[str, float]
    shortlist: bool = True  # rate only the promising moves


@dataclass(frozen=True)
class SearchSettings:
    budget: int  # playouts for each decision, unless the name says otherwise
    slack: int  # the evaluator's `slack` when it proposes candidates; in playouts it keeps its usual one
    breadth: int  # how many of the evaluator's favourite moves are tried
    horizon: int  # turns of each seat in a playout
    prior_playouts: float  # the evaluator's rating counts as this many playouts
    greedy_opponent_chance: float  # that an opponent in a playout moves as greedy would, not as the evaluator would
    win_points: float  # what a win adds to the margin at the end of a playout


# For a game whose hands are short enough to play out to the end. These were chosen for All Fives.
DEFAULT_SEARCH = SearchSettings(
    budget=400, slack=99, breadth=8, horizon=100, prior_playouts=40, greedy_opponent_chance=0.6, win_points=20
)


@dataclass(frozen=True)
class PlayerSupport:
    """What `tuned`, its styles and `search` need of a game."""

    described_as: ClassVar[str] = "features of moves"

    folder: Path  # holds the shipped weights
    load_features: "Callable[[], CompiledFeatures]"  # called late, since Numba is slow to import
    styles: Mapping[str, Style]
    slack: int  # a weighted player rates the moves within this many points of the best
    scales: Mapping[str, float]  # the likely size of a weight, where it is far from 1
    search: SearchSettings = DEFAULT_SEARCH

    @cached_property
    def compiled_features(self) -> "CompiledFeatures":
        return self.load_features()
