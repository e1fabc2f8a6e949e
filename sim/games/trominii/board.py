"""The Trominii table as bitboards: one word for each row of squares, four bits for each square.

    NW-------NE      bit 4x + 0: cell N, with corners (centre, NW, NE)
    | \\  N  / |      bit 4x + 1: cell E, with corners (centre, NE, SE)
    | W  +  E |      bit 4x + 2: cell S, with corners (centre, SE, SW)
    | /  S  \\ |      bit 4x + 3: cell W, with corners (centre, SW, NW)
    SW-------SE

A cell's number is 64 y + its bit. A junction's is 16 y + x at the centre of a square, and 256 more at its NW corner.
A junction is a point where the corners of pieces meet, and its *crowd* is how many of them show its number. A corner's
*role* is 0 for the right angle, 1 for the next clockwise and 2 for the last, and those two are the piece's *tips*.
Row 15 and the top four bits are off the table, so marks that spill over an edge do no harm.
"""

import numpy as np

from dominolab.sim.native import wide
from dominolab.sim.native.bits import has_bit, low_bits
from dominolab.sim.native.jit import inline
from dominolab.sim.native.pointers import clear, scratch_maker
from dominolab.sim.native.record import Record, array

ROWS = wide.WORDS
WILD = 10
MAX_CROWD = 8

_TIPS = (256, 257, 273, 272, 256)  # NW, NE, SE, SW, NW
JUNCTIONS = np.array(
    [[cell >> 2, *(((cell >> 2) + tip) & 511 for tip in _TIPS[cell & 3 :][:2]), 0] for cell in range(1024)], np.int16
)


class Board(Record):
    free: list[int] = array("i8", ROWS)
    open: list[int] = array("i8", ROWS)  # free, and sharing a junction with a piece
    meets: list[list[list[int]]] = array("i8", 3, WILD + 1, ROWS)  # [role][n]: that corner would meet the number n
    crowded: list[list[list[int]]] = array("i8", 3, MAX_CROWD + 2, ROWS)  # [role][k]: it would meet k or more numbers
    # By junction:
    pieces: list[int] = array("i1", 512)  # how many corners it has, wild or not
    crowd: list[int] = array("i1", 512)  # how many of them show its number
    demand: list[int] = array("i1", 512)  # 1 + that number, or 0 if it has none
    worth: list[int] = array("i1", 512)  # what the next corner with that number scores


class Cells(Record):
    """Scratch space for a wide bitboard, so that its cells can be visited a row at a time."""

    rows: list[int] = array("i8", ROWS)


new_cells = scratch_maker(Cells)


@inline
def square_and_side(cell: int) -> tuple[int, int, int]:
    """A cell's x, its y, and its side, from 0 for north."""
    return (cell >> 2) & 15, cell >> 6, cell & 3


@inline
def cell_at(y: int, bit: int) -> int:
    return (y << 6) | bit


@inline
def has_cell(rows: list[int], cell: int) -> bool:
    return has_bit(rows[cell >> 6], cell & 63)


@inline
def reset_board(board: Board, table: int) -> None:
    clear(board)
    for y in range(table):
        board.free[y] = low_bits(4 * table)
    board.open[table // 2] = 1 << (4 * (table // 2))


@inline
def _clashes(board: Board, role: int, number: int) -> wide.Wide:
    """The cells at which a corner would meet another number. A wild corner meets none."""
    numbered = board.crowded[role][1 if number != WILD else MAX_CROWD + 1]
    return wide.load(numbered) & ~wide.load(board.meets[role][number])


@inline
def legal_cells(board: Board, right: int, first: int, second: int) -> wide.Wide:
    return wide.load(board.open) & ~(_clashes(board, 0, right) | _clashes(board, 1, first) | _clashes(board, 2, second))


@inline
def _agrees(board: Board, junction: int, number: int) -> bool:
    return (board.demand[junction] == 0) | (board.demand[junction] == number + 1) | (number == WILD)


@inline
def is_legal(board: Board, right: int, first: int, second: int, cell: int) -> bool:
    tips = _agrees(board, JUNCTIONS[cell, 1], first) & _agrees(board, JUNCTIONS[cell, 2], second)
    return has_cell(board.open, cell) and _agrees(board, cell >> 2, right) & tips


@inline
def _corner_points(board: Board, junction: int, number: int) -> int:
    return board.worth[junction] * (number != WILD)


@inline
def points(board: Board, right: int, first: int, second: int, cell: int) -> int:
    """What a legal placement scores."""
    tips = _corner_points(board, JUNCTIONS[cell, 1], first) + _corner_points(board, JUNCTIONS[cell, 2], second)
    return _corner_points(board, cell >> 2, right) + tips


@inline
def cells_at_corner(junction: int) -> tuple[int, int, int, int]:
    """Masks of the cells with a tip at `junction`, a square's NW corner.

    They are for the first tip and the second tip in that square's row, then the same two in the row above.
    """
    shift = 4 * (junction & 15)
    return 0x12 << shift >> 4, 0x81 << shift >> 4, 0x84 << shift >> 4, 0x42 << shift >> 4


@inline
def place(board: Board, right: int, first: int, second: int, cell: int) -> None:
    y = cell >> 6
    square = 15 << (cell & 60)
    board.free[y] &= ~(1 << (cell & 63))
    board.pieces[cell >> 2] += 1
    _open_up(board, y, square)
    _mark(board, 0, right, join(board, cell >> 2, right), y, square)
    for role, number in ((1, first), (2, second)):
        junction = JUNCTIONS[cell, role]
        board.pieces[junction] += 1
        crowd = join(board, junction, number)
        row = (junction >> 4) & 15
        first_below, second_below, first_above, second_above = cells_at_corner(junction)
        _open_up(board, row, first_below | second_below)
        _open_up(board, (row - 1) & 15, first_above | second_above)
        _mark(board, 1, number, crowd, row, first_below)
        _mark(board, 2, number, crowd, row, second_below)
        _mark(board, 1, number, crowd, (row - 1) & 15, first_above)
        _mark(board, 2, number, crowd, (row - 1) & 15, second_above)


@inline
def join(board: Board, junction: int, number: int) -> int:
    """Add a corner with `number` to `junction`. Returns how many corners there now show it, or 0 for a wild."""
    if number == WILD:
        return 0
    crowd = board.crowd[junction] + 1
    board.crowd[junction] = crowd
    board.demand[junction] = number + 1
    board.worth[junction] = number * (crowd + 1)
    return crowd


@inline
def _open_up(board: Board, y: int, cells: int) -> None:
    board.open[y] = (board.open[y] | cells) & board.free[y]


@inline
def _mark(board: Board, role: int, number: int, crowd: int, y: int, cells: int) -> None:
    board.meets[role][number][y] |= cells
    board.crowded[role][crowd][y] |= cells
