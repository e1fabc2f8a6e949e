"""The form of one game's entry."""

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


class WatchedMove(NamedTuple):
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
    label: str
    phrase: str  # what a player does, with {} for the figure
    unit: str
    count: Callable[[WatchedMove], int | None]  # the figure is its mean, over the moves for which it is not None
    fits: Callable[[Rules], bool] = lambda rules: True  # whether the game has what it speaks of


class Pace(NamedTuple):
    """About how many microseconds the parts of a playout take on one core. They only size the work."""

    start: float
    careful: float  # one of expert's moves
    looking_ahead: float  # the same once no tile is hidden
    quick: float


@dataclass(frozen=True)
class Coaching:
    described_as: ClassVar[str] = "support for advice"

    pace: Pace
    sort_hand: "Callable[[BaseView], None]" = lambda view: None
    seats_play_alone: "Callable[[Position], bool]" = lambda position: False  # see `Solver.solve`
    habits: Sequence[Habit] = ()
    # What a designer must know, from a table of the stronger player and a table of greedy ones.
    remarks: Callable[[Outcome, Outcome], list[str]] = lambda strong, greedy: []


def numbers(tile: Faces) -> list[int]:
    return [face for face in tile if isinstance(face, int)]


def of_plays(count: Callable[[WatchedMove, Faces], int]) -> Callable[[WatchedMove], int | None]:
    """For a habit that is about the tiles laid."""
    return lambda watched: count(watched, watched.flow.played) if watched.flow.played else None


PIPS_LAID = Habit(
    "Pips on a tile laid", "lays tiles with {} pips on average", NUMBER, of_plays(lambda _, tile: sum(numbers(tile)))
)
SCORING_PLAYS = Habit(
    "Plays that score", "scores with {} of its plays", SHARE, of_plays(lambda watched, _: watched.points > 0)
)


class _Racked(Protocol):
    seat: int
    held: list[int]
    hand: list[int]
    playable: int


def sort_rack(table: "BaseView") -> None:
    """For a view whose hand is a row of tiles, of which only the first copy of each is playable."""
    view = cast(_Racked, table)
    tiles = sorted(view.hand[: view.held[view.seat]])
    view.hand[:] = tiles + [0] * (len(view.hand) - len(tiles))
    view.playable = sum(1 << tiles.index(tile) for tile in set(tiles))
