"""What a game's folder supplies to the players."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from dominolab.sim.inputs.settings import Changes, Rules

if TYPE_CHECKING:
    from dominolab.strategies.parts.compiled_features import CompiledFeatures
    from dominolab.strategies.parts.inputs import InputEncoder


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
class BranchLimits:
    width: int  # the most moves followed from one position
    value_window: float = 0  # only moves valued within this of the best are followed


@dataclass(frozen=True)
class LookaheadSettings:
    depth: int  # moves made before the network's value is used
    first: BranchLimits
    later: BranchLimits
    breadth: int = 0  # replaces `LearningSettings.breadth` after the first move


@dataclass(frozen=True)
class LearningSettings:
    """How `expert` plays and learns."""

    breadth: int  # how many moves the network is shown: see the game's `propose`
    lookahead: LookaheadSettings
    deep_lookahead: LookaheadSettings  # for expert:budget=N
    search: SearchSettings  # for expert:budget=N. Its `slack` adds to the breadth; the network sets `win_points`
    point_scale: float  # about the size of the lead still to come
    win_points: float  # what a win adds to the lead, in a move's value
    match_win_points: float  # the same in a match, where the lead is for one hand
    own_weight: float  # in training, the weight of errors in the mover's own points, relative to errors in the lead
    practice_breadth: int  # replaces `breadth` in self-play
    noise: float  # the most points added at random to a move's value in self-play, so that other moves get tried
    td_lambda: float
    rate: float  # the learning rate
    round_games: int
    usual_games: int  # for `learn`, unless the user says otherwise
    stage_turns: int  # in the first stage of practice under new rules, which takes a core about three seconds
    # Turns settings and a number of seats into coordinates. The shipped network with the nearest coordinates plays.
    traits: Callable[[Mapping[str, object], int], Sequence[float]]
    # Plain values for the settings that change nobody's way of playing, so that they need no practice.
    neutral_settings: Callable[[Rules], Changes] = lambda rules: {}


@dataclass(frozen=True)
class PlayerSupport:
    """What the players beyond `random` and `greedy` need of a game."""

    described_as: ClassVar[str] = "features of moves or network inputs"

    folder: Path  # holds the shipped weights and networks
    load_features: "Callable[[], CompiledFeatures]"  # called late, since Numba is slow to import
    load_encoder: "Callable[[], InputEncoder]"
    styles: Mapping[str, Style]
    slack: int  # a weighted player rates the moves within this many points of the best
    scales: Mapping[str, float]  # the likely size of a weight, where it is far from 1
    learning: LearningSettings
    search: SearchSettings = DEFAULT_SEARCH

    @cached_property
    def compiled_features(self) -> "CompiledFeatures":
        return self.load_features()

    @cached_property
    def encoder(self) -> "InputEncoder":
        return self.load_encoder()
