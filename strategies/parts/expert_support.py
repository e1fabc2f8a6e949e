"""What a game supplies to `expert`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.inputs.settings import Changes, Rules
from dominolab.strategies.parts.player_support import SearchSettings

if TYPE_CHECKING:
    from dominolab.sim.native.record import Record
    from dominolab.strategies.parts.inputs import InputEncoder


class Trust(IntEnum):
    """What the look-ahead takes from the network when the other side is to move.

    If each seat's inputs show little of the other's position, the two seats' values cannot be compared.
    """

    VALUES = auto()
    OWN_SCORE = auto()  # the order of its moves, and its forecast of its own score. For a game with no `win_points`
    ORDER = auto()  # only the order of its moves


@dataclass(frozen=True)
class LookaheadSettings:
    """*Effort* is counted in positions that the network values. The other amounts are in a move's value."""

    effort: float  # for each decision
    margin: float  # by how much the network's value of a move may be wrong
    close_effort: float = 0  # added in a game that is level
    close_lead: float = 1  # a side that is this far ahead gets a quarter of `close_effort`
    breadth: int = 0  # replaces `LearningSettings.breadth` after the first move
    trust: Trust = Trust.VALUES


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
class ExpertSupport:
    described_as: ClassVar[str] = "network inputs"

    folder: Path | None  # holds the shipped networks. Without any, `expert` learns each set of rules from scratch
    load_encoder: "Callable[[], InputEncoder]"  # called late, since Numba is slow to import
    learning: LearningSettings
    prepare_memo: "Callable[[Record, ConfiguredGame], None]" = lambda memo, configured: None  # fills in a new memo
    practice_games: Callable[[ConfiguredGame], int] = lambda configured: 0  # when it learns from scratch

    @cached_property
    def encoder(self) -> "InputEncoder":
        return self.load_encoder()
