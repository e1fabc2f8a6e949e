"""What a game may add to coaching. Everything has a default."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Protocol, cast

from dominolab.analyses.stats.outcomes import Outcome
from dominolab.analyses.stats.units import NUMBER, SHARE
from dominolab.sim.core.observations import Faces, OffBoard, TilesMoved
from dominolab.sim.core.record_format import MoveWords
from dominolab.sim.inputs.settings import Rules

if TYPE_CHECKING:
    from dominolab.sim.core.state import BaseView
    from dominolab.sim.position import Position


class CountedMove(NamedTuple):
    """A move that was made, with what its player had before it."""

    words: MoveWords
    flow: TilesMoved
    off_board: OffBoard
    seat: int
    counts: Mapping[str, int]  # what it added to each of the game's counts, such as `stacked`
    points: int  # what it added to its player's score

    @property
    def hand(self) -> list[Faces]:
        return list(filter(None, self.off_board.hands[self.seat]))


@dataclass(frozen=True)
class Habit:
    key: str  # reports/words/studies/habit_words.py has the words for it
    unit: str
    count: Callable[[CountedMove], int | None]  # the figure is its mean, over the moves for which it is not None
    fits: Callable[[Rules], bool] = lambda rules: True  # whether the game has what it speaks of


class PlayoutCosts(NamedTuple):
    """About how many microseconds the parts of a playout take on one core. They only size the work."""

    start: float
    move_with_hidden: float  # one of expert's moves, while some tile is hidden
    move_with_none_hidden: float  # the same once it looks ahead
    move_in_later_hand: float


DEFAULT_COSTS = PlayoutCosts(20, 20, 60, 20)


class PileDrawn(NamedTuple):
    """How many tiles all the players together draw in a hand."""

    size: int  # of the pile
    by_strong: float
    by_casual: float


@dataclass(frozen=True)
class Coaching:
    described_as: ClassVar[str] = "habits to count"

    costs: PlayoutCosts = DEFAULT_COSTS
    # Whether the `Sampler` writes ALL that a seat cannot see in the state's `hidden`, so that the possible deals can be
    # listed. If not, advice is exact only when nothing is hidden.
    can_list_deals: bool = False
    sort_hand: "Callable[[BaseView], None]" = lambda view: None  # so that the order of a hand cannot change advice
    seats_play_alone: "Callable[[Position], bool]" = lambda position: False  # see `Solver.solve`
    habits: Sequence[Habit] = ()
    # From a table of strong players and one of casual players. None unless the strong ones draw by choice.
    pile_drawn: Callable[[Outcome, Outcome], PileDrawn | None] = lambda strong, casual: None


def numbers(tile: Faces) -> list[int]:
    return [face for face in tile if isinstance(face, int)]


def of_plays(count: Callable[[CountedMove, Faces], int]) -> Callable[[CountedMove], int | None]:
    """For a habit that is about the tiles laid."""
    return lambda observed: count(observed, observed.flow.played) if observed.flow.played else None


PIPS_LAID = Habit("pips_laid", NUMBER, of_plays(lambda _, tile: sum(numbers(tile))))
SCORING_PLAYS = Habit("scoring_plays", SHARE, of_plays(lambda observed, _: observed.points > 0))


class _Racked(Protocol):
    seat: int
    held: list[int]
    hand: list[int]
    playable: int


def sort_rack(base_view: "BaseView") -> None:
    """For a view whose hand is a row of tiles, of which only the first copy of each is playable."""
    view = cast(_Racked, base_view)
    tiles = sorted(view.hand[: view.held[view.seat]])
    view.hand[:] = tiles + [0] * (len(view.hand) - len(tiles))
    view.playable = sum(1 << tiles.index(tile) for tile in set(tiles))
