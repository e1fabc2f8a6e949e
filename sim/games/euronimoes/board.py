"""One player's layout, and a placement in it.

Each column is a set of 64-bit words, with bit y for row y and y growing downward:

          x    x+1          occupied[x] = 0b0111000
    y=3 [ 2 ][ 6 ]          rising[x]   = 0b0111000    its run goes +1 on the way down
    y=4 [ 3 ]               shows[x][3 + 1] = 0b0010000
    y=5 [ 4 ]

Thirty tiles span at most 60 columns and, since a run has at most 10 cells, 55 rows. There are columns to spare on
both sides, and the rows are shifted when the layout nears the end of a word, so no placement is ever lost.

A placement is one number:   bit 21 vertical | 14-20 x | 8-13 y | 4-7 a | 0-3 b
The first cell is (x, y) and carries a. The second, to its right or below it, carries b. Where a player keeps a score
with a placement, it is the change in its own score, so lower is better.
"""

from dominolab.sim.core.dominoes import NUMBERS
from dominolab.sim.native.bits import bit_at, bits_between
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import clear, copy_record, copy_until
from dominolab.sim.native.record import Record, array

COLUMNS, ROWS = 128, 64
ORIGIN_X, ORIGIN_Y = 64, 31
FIRST_ROW, LAST_ROW = 3, 59  # leaves room for a tile beyond the layout, and a look at the cell beyond that
MAX_FITS = 1024
NO_LEVEL_LIMIT = 127
PAIRS = 256  # the values of the bits a and b
A_SHIFT, Y_SHIFT, X_SHIFT, VERTICAL_SHIFT = 4, 8, 14, 21


class Scoring(Record):
    max_pip: int
    bomb_length: int
    bomb_points: int
    level_points: int


class Masks(Record):
    occupied: int
    rising: int  # cells in a run that goes +1 on the way down
    falling: int
    stack_across: int  # first cells of pairs that can carry a tile
    stack_down: int
    changed: int  # cells whose fits are out of date
    shows: list[int] = array("i8", NUMBERS + 2)  # shows[n + 1]: the cells with number n


class LayoutColumn(Record):
    """One column of a layout. Its arrays are valid only in the rows that the masks select, so are never cleared."""

    masks: Masks
    number: list[int] = array("i1", ROWS)
    level: list[int] = array("i1", ROWS)
    top_tile: list[int] = array("i1", ROWS)
    offers: list[list[int]] = array("i2", ROWS, 2)  # by row: what an empty cell can take. See fits.py


class Layout(Record):
    scoring: Scoring
    max_level: int  # 1 while its owner is banned from stacking
    laid: int
    left: int
    right: int
    top: int
    bottom: int
    origin_y: int  # the row of the first tile
    changed_from: int  # the columns that have changed cells
    changed_to: int
    fit_count: int
    lowest_change: list[int] = array("i2", PAIRS)  # by `pair(a, b)`: the lowest score change among the fits
    fits: list[int] = array("i4", MAX_FITS)
    # For fits.py, and all zero between its calls:
    change_limit: list[int] = array("i2", PAIRS)  # by `pair(a, b)`
    stale_sites: list[int] = array("i8", 2 * COLUMNS)  # by `lane_of`: a mask of the rows whose fits are out of date
    columns: list[LayoutColumn] = array(LayoutColumn, COLUMNS)


@inline
def placement(a: int, b: int, x: int, y: int, vertical: int) -> int:
    return (vertical << VERTICAL_SHIFT) | (x << X_SHIFT) | (y << Y_SHIFT) | pair(a, b)


@inline
def pair(a: int, b: int) -> int:
    return (a << A_SHIFT) | b


@inline
def pair_of(move: int) -> int:
    return bits_between(move, 0, Y_SHIFT)


@inline
def row_of(move: int) -> int:
    return bits_between(move, Y_SHIFT, X_SHIFT)


@inline
def lane_of(move: int) -> int:
    """The column of a placement, plus COLUMNS if it is vertical."""
    return bits_between(move, X_SHIFT, VERTICAL_SHIFT + 1)


@inline
def unpack(move: int) -> tuple[int, int, int, int, int]:
    """Split a placement into (a, b, x, y, vertical)."""
    a, b = bits_between(move, A_SHIFT, Y_SHIFT), bits_between(move, 0, A_SHIFT)
    return a, b, bits_between(move, X_SHIFT, VERTICAL_SHIFT), row_of(move), bit_at(move, VERTICAL_SHIFT)


@inline
def rows_below(cells: int, distance: int) -> int:
    return cells << distance


@inline
def rows_above(cells: int, distance: int) -> int:
    return cells >> distance


@inline
def upright_pairs_with(cells: int) -> int:
    """The rows at which a vertical tile would start if it covered any of `cells`, a mask of one column."""
    return cells | rows_above(cells, 1)


@inline
def masks_at(layout: Layout, x: int) -> Masks:
    return layout.columns[x].masks


@inline
def showing(masks: Masks, number: int) -> int:
    return masks.shows[number + 1]


@step
def reset_layout(layout: Layout, max_level: int) -> None:
    for x in range(max(layout.left - 1, 0), layout.right + 2):
        clear(masks_at(layout, x))
    layout.laid = layout.fit_count = 0
    layout.left = layout.right = layout.changed_from = layout.changed_to = ORIGIN_X
    layout.top = layout.bottom = layout.origin_y = ORIGIN_Y
    layout.max_level = max_level


@step
def copy_layout(target: Layout, source: Layout) -> None:
    """Copy only the columns in use, since a whole layout is 80 KB."""
    for x in range(max(target.left - 1, 0), target.right + 2):
        clear(masks_at(target, x))
    copy_until(target, source, "fits")
    for position in range(source.fit_count):
        target.fits[position] = source.fits[position]
    for x in range(source.left, source.right + 1):
        copy_record(target.columns[x], source.columns[x])
