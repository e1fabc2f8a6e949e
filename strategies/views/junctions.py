"""The pieces and junctions of a Trominii table, read off its bitboards for users' functions."""

from typing import Annotated, NamedTuple

from dominolab.sim.games.trominii.board import ROWS, WILD
from dominolab.sim.games.trominii.play import corners_of
from dominolab.sim.games.trominii.state import View
from dominolab.sim.native.bits import count_bits, has_bit, low_bits, widen
from dominolab.sim.native.facade import helper, with_properties

WILD_CORNER, NO_CORNER = -1, -2
FIRST_CORNER = 256  # the junctions before it are the centres of squares


@with_properties
class Piece(NamedTuple):
    """A piece's three corners. A blank is 0, a wild is -1, and no piece at all is -2. `4 in piece` works."""

    right: Annotated[int, "The number at the right angle"]
    first: Annotated[int, "The number at the next corner clockwise"]
    second: Annotated[int, "The number at the last corner"]

    @property
    def pips(self) -> int:
        """Sum of its numbers"""
        return max(self.right, 0) + max(self.first, 0) + max(self.second, 0)

    @property
    def high(self) -> int:
        """Its highest number"""
        return max(self.right, self.first, self.second)

    @property
    def is_wild(self) -> bool:
        """Whether it has a wild corner"""
        return min(self.right, self.first, self.second) == WILD_CORNER

    @property
    def is_triple(self) -> bool:
        """Whether it shows one number three times"""
        return self.right == self.first == self.second >= 0


@with_properties
class Junction(NamedTuple):
    """A point at which pieces meet: the centre of a square, or its corner."""

    x: Annotated[float, "Squares from the left edge of the table; a centre ends in .5"]
    y: Annotated[float, "Squares from the top edge"]
    is_centre: Annotated[bool, "Whether it is a centre, with room for four pieces; a corner has room for eight"]
    number: Annotated[int, "The number there; -1 if it has only wilds"]
    pieces: Annotated[int, "Pieces that meet there, wild or not"]
    matching: Annotated[int, "Those of them that show its number"]


NO_PIECE = Piece(NO_CORNER, NO_CORNER, NO_CORNER)
NO_JUNCTION = Junction(-1.0, -1.0, False, WILD_CORNER, 0, 0)


@helper
def _shown(number: int) -> int:
    return WILD_CORNER if number == WILD else number


@helper
def piece_of(table: View, kind: int) -> Piece:
    right, first, second = corners_of(table, kind)
    return Piece(_shown(right), _shown(first), _shown(second))


@helper
def _taken(table: View, y: int) -> int:
    """The cells of a row that hold a piece. Rows off the table have none."""
    size = table.rules.table
    return low_bits(4 * size) & ~table.board.free[y & (ROWS - 1)] if 0 <= y < size else 0


@helper
def _junction(table: View, junction: int) -> Junction:
    board = table.board
    is_centre = junction < FIRST_CORNER
    x, y = (junction & 15) + is_centre / 2, ((junction >> 4) & 15) + is_centre / 2
    number = board.demand[junction] - 1
    pieces = widen(board.pieces[junction])
    matching = widen(board.crowd[junction])
    return Junction(x, y, is_centre, number, pieces, matching)


@helper
def joined(table: View, junction: int, corner: int) -> Junction:
    """A junction as one more corner would leave it."""
    x, y, is_centre, number, pieces, matching = _junction(table, widen(junction))
    return Junction(x, y, is_centre, number if corner == WILD else corner, pieces + 1, matching + (corner != WILD))


@helper
def junctions_of(table: View) -> list[Junction]:
    return [junction for junction in [_junction(table, each) for each in range(2 * FIRST_CORNER)] if junction.pieces]


@helper
def edges_met(table: View, cell: int) -> int:
    """Two cells in the same square, and one across the long side."""
    x = (cell >> 2) & 15
    y = cell >> 6
    side = cell & 3
    beside = (1 << ((side + 1) & 3)) | (1 << ((side - 1) & 3))
    across_x, across_y = x + (0, 1, 0, -1)[side], y + (-1, 0, 1, 0)[side]
    across = across_x >= 0 and has_bit(_taken(table, across_y), 4 * across_x + (side ^ 2))
    return count_bits((_taken(table, y) >> (4 * x)) & beside) + across
