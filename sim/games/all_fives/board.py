"""The ends of an All Fives layout, which are all of it that matters. Sets of tiles are words, with bit t for tile t.

                 arm 2
                   |
    arm 0 ---- [spinner] ---- arm 1          arms 2 and 3 open once the spinner has a tile on both sides
                   |
                 arm 3

Of two arms that differ only by symmetry, the higher stays shut until the lower has a tile.
"""

from dominolab.sim.core.dominoes import HIGH, LOW, PIPS, SUIT
from dominolab.sim.native.bits import widen
from dominolab.sim.native.jit import inline
from dominolab.sim.native.record import Record, array

ARMS = 4
NOT_PLAYED, SETTLED = -1, -2
ANY_TILE = (1 << 62) - 1


class Board(Record):
    laid: int
    total: int  # the sum of the ends
    open_tiles: int  # the tiles that match some arm
    spinner_arm: int  # the arm that the spinner ends while it lacks a side, or NOT_PLAYED or SETTLED
    twin_of: int  # an arm whose symmetric twin, the next arm, opens once it has a tile; or -1
    counts_until_covered: bool  # whether the spinner's halves count as the ends of arms 2 and 3
    takes: list[int] = array("i8", ARMS)  # the tiles that match each arm
    number: list[int] = array("i8", ARMS)  # the number that each arm shows
    counted: list[int] = array("i8", ARMS)  # each arm's part of the total


@inline
def reset_board(board: Board, spinner: bool, counts_until_covered: bool) -> None:
    board.laid = board.total = 0
    board.counts_until_covered = counts_until_covered
    board.spinner_arm = NOT_PLAYED if spinner else SETTLED
    board.twin_of = -1
    for arm in range(ARMS):
        board.takes[arm] = board.number[arm] = board.counted[arm] = 0
    restrict_lead(board, ANY_TILE)


@inline
def restrict_lead(board: Board, tiles: int) -> None:
    board.open_tiles = board.takes[0] = tiles


@inline
def _set_spinner(board: Board, arm: int, number: int) -> None:
    board.spinner_arm = arm
    if board.counts_until_covered:
        board.counted[arm] = 0
        board.counted[2] = number
        board.counted[3] = number


@inline
def _counted(tile: int, outer: int) -> int:
    return outer << int(LOW[tile] == HIGH[tile])


@inline
def total_after(board: Board, tile: int, arm: int) -> int:
    """The sum of the ends after a legal play."""
    pips = widen(PIPS[tile])
    return board.total - board.counted[arm] + _counted(tile, pips - board.number[arm]) if board.laid else pips


@inline
def place(board: Board, tile: int, arm: int) -> None:
    low, high = LOW[tile], HIGH[tile]
    board.total = total_after(board, tile, arm)
    if board.laid == 0:
        _lead(board, low, high)
    else:
        inner = board.number[arm]
        if arm == board.twin_of:
            board.takes[arm + 1] = board.takes[arm]
            board.twin_of = -1
        if arm == board.spinner_arm:
            board.number[2] = board.number[3] = inner
            board.takes[2] = board.takes[arm]
            board.twin_of = 2
            board.spinner_arm = SETTLED
        outer = low + high - inner
        board.number[arm] = outer
        board.takes[arm] = SUIT[outer]
        board.counted[arm] = _counted(tile, outer)
        if board.spinner_arm == NOT_PLAYED and low == high:
            _set_spinner(board, arm, low)
    board.laid += 1
    board.open_tiles = board.takes[0] | board.takes[1] | board.takes[2] | board.takes[3]


@inline
def _lead(board: Board, low: int, high: int) -> None:
    board.number[0] = low
    board.number[1] = high
    board.takes[0] = SUIT[low]
    if low == high:
        # The first tile against a lone double goes on arm 0, and leaves both halves counting on arm 1.
        board.counted[1] = low + high
        board.twin_of = 0
        if board.spinner_arm == NOT_PLAYED:
            _set_spinner(board, 1, low)
    else:
        board.counted[0] = low
        board.counted[1] = high
        board.takes[1] = SUIT[high]
