"""What a position shows and what a move does, as plain values that fit every game."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dominolab.sim.core.faces import Face
from dominolab.sim.core.record_format import MoveWords

Faces = tuple[Face, ...]  # a tile, the way round that its game's `tiles` lists it
Spot = tuple[float, float]  # on a board, in the units of a record's cells


class TilesMoved(NamedTuple):
    """The tiles that a move plays, takes and draws."""

    played: Faces | None = None  # from the hand
    taken: Faces | None = None  # from a face-up row, into the hand
    drawn: Faces | None = None  # from the pile: to refill the row after a take, and else into the hand


class SeatHistory(NamedTuple):
    """What a transcript shows of one seat's tiles in a hand."""

    dealt: Sequence[Faces | None]  # None is a tile that was not seen
    moves: Sequence[TilesMoved]  # an empty one is a draw that was not seen
    held: Sequence[Faces | None]


class ParsedMove(NamedTuple):
    """A move as someone wrote it."""

    move: int
    drawn: Faces | None = None  # the tile that left the pile, if they saw it


class Reason(NamedTuple):
    """One cause of a move's points, such as a bomb, with the spots on the board that it concerns."""

    part: str  # the key of a part of the score
    label: str
    points: int
    spots: tuple[Spot, ...] = ()


class Scored(NamedTuple):
    """One part of a seat's score, or of what a move did to it."""

    seat: int
    part: str
    label: str
    points: int
    spots: tuple[Spot, ...] = ()


class Step(NamedTuple):
    """A move that was made."""

    seat: int
    turn: int  # the turns finished before it
    move: int
    words: MoveWords
    name: str
    flow: TilesMoved  # only the mover saw a tile drawn into the hand
    scored: Sequence[Scored]
    names_for_others: Mapping[int, str] = {}  # by seat, for those that did not see all of the move

    def name_for(self, viewers: Collection[int]) -> str:
        """The move's name, without anything that one of `viewers` did not see."""
        return next((name for seat, name in self.names_for_others.items() if seat in viewers), self.name)


class OpenRow(NamedTuple):
    """A row of face-up tiles that belongs to no seat."""

    tiles: Sequence[Faces]
    prices: Sequence[int] = ()  # by slot, if they are for sale


@dataclass(frozen=True)
class OffBoard:
    """All that is not on a board. A game names its own rows and counters, in lower case."""

    hands: Sequence[Sequence[Faces | None]]  # None is a tile that the viewer cannot see
    pile: int
    rows: Mapping[str, OpenRow] = field(default_factory=dict)
    counters: Mapping[str, Sequence[int]] = field(default_factory=dict)  # each is by seat
