"""What a position shows and what a move does, as plain values that fit every game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dominolab.sim.core.record_format import Face, MoveWords

Faces = tuple[Face, ...]  # a tile, the way round that its game's `tiles` lists it
Spot = tuple[float, float]  # on a board, in the units of a record's cells


class TilesMoved(NamedTuple):
    """The tiles that a move plays, buys and draws."""

    played: Faces | None = None  # from the hand
    bought: Faces | None = None  # from the Market, into the hand
    drawn: Faces | None = None  # from the pile: into the Market after a purchase, and else into the hand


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
    words: MoveWords
    name: str
    flow: TilesMoved  # only the mover saw a tile drawn into the hand
    scored: Sequence[Scored]


@dataclass(frozen=True)
class OffBoard:
    """The tiles and chips that are not on a board."""

    hands: Sequence[Sequence[Faces | None]]  # None is a tile that the viewer cannot see
    pile: int
    market: Sequence[Faces] = ()
    prices: Sequence[int] = ()
    chips: Sequence[int] = ()
