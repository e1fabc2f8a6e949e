"""What a game's strategy folder declares, beside its `simple` and `features` modules and its `tuned-N.toml` weights."""

from collections.abc import Mapping
from dataclasses import dataclass

from dominolab.sim.core.game import Game


@dataclass(frozen=True)
class Style:
    summary: str
    weights: Mapping[str, float]
    shortlist: bool = True  # rate only the promising moves


@dataclass(frozen=True)
class Ladder:
    styles: Mapping[str, Style]
    slack: int  # a weighted player rates the moves within this many points of the best
    scales: Mapping[str, float]  # the likely size of a weight, where it is far from 1
    # Search:
    budget: int  # playouts for each decision, unless the name says otherwise
    search_slack: int  # the slack for its own decision, as against those in its playouts
    breadth: int  # how many of the quick player's favourite moves are tried
    horizon: int  # turns of each seat in a playout
    trust: float  # the quick player's rating counts as this many playouts
    doubt: float  # the chance that an opponent in a playout moves as greedy does, not as the quick player
    win_points: float  # what a win adds to the margin at the end of a playout


def ladder_of(game: Game) -> Ladder:
    ladder: Ladder = game.module("", "strategies").LADDER
    return ladder
