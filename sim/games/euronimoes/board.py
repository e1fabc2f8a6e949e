"""One player's layout: which placements are legal, and what each does to the score.

Each column is a set of 64-bit words, with bit y for row y and y growing downward:

          x    x+1          occupied[x] = 0b0111000
    y=3 [ 2 ][ 6 ]          rising[x]   = 0b0111000    its run goes +1 on the way down
    y=4 [ 3 ]               shows[x][3 + 1] = 0b0010000
    y=5 [ 4 ]

Thirty tiles span at most 60 columns and, since a run has at most 10 cells, 55 rows. There are columns to spare on
both sides, and the rows are shifted when the layout nears the end of a word, so no placement is ever lost.

A placement is one number:   bits 22+ score change | 21 vertical | 14-20 x | 8-13 y | 4-7 a | 0-3 b
The first cell is (x, y) and carries a. The second, to its right or below it, carries b.
"""

from dominolab.sim.core.dominoes import NUMBERS
from dominolab.sim.native.bits import has_bit, leading_zeros, lowest_bit
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import clear
from dominolab.sim.native.record import Record, array

COLUMNS, ROWS = 128, 64
ORIGIN_X, ORIGIN_Y = 64, 31
FIRST_ROW, LAST_ROW = 3, 59  # leaves room for a tile beyond the layout, and a look at the cell beyond that
MAX_FITS = 1024
CHANGE_SHIFT = 22


class Scoring(Record):
    max_pip: int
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


class Column(Record):
    """The arrays mean something only in the rows that the masks pick out, so they are never cleared."""

    masks: Masks
    number: list[int] = array("i1", ROWS)
    level: list[int] = array("i1", ROWS)
    top_tile: list[int] = array("i1", ROWS)
    offers: list[list[int]] = array("i2", ROWS, 2)  # see fits.py


class Layout(Record):
    scoring: Scoring
    may_stack: bool
    laid: int
    left: int
    right: int
    top: int
    bottom: int
    origin_y: int  # the row of the first tile
    changed_from: int  # the columns that have changed cells
    changed_to: int
    fit_count: int
    lowest_change: list[int] = array("i2", 256)  # over the fits, by the bits a and b
    fits: list[int] = array("i4", MAX_FITS)
    # Working space for fits.py, all zero between its calls:
    change_limit: list[int] = array("i2", 256)  # by the bits a and b
    stale_sites: list[int] = array("i8", 2 * COLUMNS)  # by the bits vertical and x
    columns: list[Column] = array(Column, COLUMNS)


@inline
def placement(a: int, b: int, x: int, y: int, vertical: int, change: int) -> int:
    return change << CHANGE_SHIFT | vertical << 21 | x << 14 | y << 8 | a << 4 | b


@inline
def unpack(move: int) -> tuple[int, int, int, int, int]:
    """a, b, x, y, vertical."""
    return move >> 4 & 15, move & 15, move >> 14 & 127, move >> 8 & 63, move >> 21 & 1


@inline
def masks_at(layout: Layout, x: int) -> Masks:
    return layout.columns[x].masks


@inline
def showing(masks: Masks, number: int) -> int:
    return masks.shows[number + 1]


@step
def reset_layout(layout: Layout) -> None:
    for x in range(max(layout.left - 1, 0), layout.right + 2):
        clear(masks_at(layout, x))
    layout.laid = layout.fit_count = 0
    layout.left = layout.right = layout.changed_from = layout.changed_to = ORIGIN_X
    layout.top = layout.bottom = layout.origin_y = ORIGIN_Y
    layout.may_stack = True


@inline
def _continues(masks: Masks, number: int, slope: int) -> tuple[int, int]:
    """The cells where a number suits what is above it, and what is below it, in a run that goes by `slope`."""
    empty = ~masks.occupied
    against = masks.falling if slope > 0 else masks.rising
    above = (empty | showing(masks, number - slope) & ~against) << 1
    return empty & above, empty & (empty | showing(masks, number + slope) & ~against) >> 1


@inline
def run_rows(masks: Masks, first: int, last: int, slope: int, span: int) -> int:
    """The rows y at which `first`, and `last` at y + span, leave a run that goes by `slope`."""
    return _continues(masks, first, slope)[0] & _continues(masks, last, slope)[1] >> span


@inline
def lone_rows(masks: Masks) -> int:
    """The empty cells of a column with no run above or below them."""
    return ~(masks.occupied | masks.occupied << 1 | masks.occupied >> 1)


@inline
def touching_rows(layout: Layout, x: int, vertical: int) -> int:
    """The first cells of the pairs that share an edge with the layout, or that take the first tile."""
    if layout.laid == 0:
        return (x == ORIGIN_X) << ORIGIN_Y
    first, second = masks_at(layout, x).occupied, masks_at(layout, x + 1 - vertical).occupied
    sides = masks_at(layout, x - 1).occupied | masks_at(layout, x + 2 - vertical).occupied
    return (first | second) << 1 | (first | second) >> 1 + vertical | sides | sides >> vertical


@inline
def _stack_rows(masks: Masks, vertical: int) -> int:
    return masks.stack_down & -vertical | masks.stack_across & vertical - 1


@inline
def site_rows(layout: Layout, x: int, vertical: int) -> int:
    """The rows at which some tile might lie with its first cell in column x, whatever the numbers."""
    first = masks_at(layout, x)
    taken = first.occupied | masks_at(layout, x + 1 - vertical).occupied >> vertical
    return touching_rows(layout, x, vertical) & ~taken | _stack_rows(first, vertical)


@inline
def legal_rows(layout: Layout, a: int, b: int, x: int, vertical: int) -> int:
    """The rows at which a tile can lie with its first cell in column x."""
    # Both directions are worked out and one is kept, since a branch here could not be predicted.
    first, second = masks_at(layout, x), masks_at(layout, x + 1 - vertical)
    a_fits = run_rows(first, a, a, 1, 0) | run_rows(first, a, a, -1, 0)
    b_fits = run_rows(second, b, b, 1, 0) | run_rows(second, b, b, -1, 0)
    rising = _continues(first, a, 1)[0] & _continues(second, b, 1)[1] >> 1 & -(b == a + 1)
    falling = _continues(first, a, -1)[0] & _continues(second, b, -1)[1] >> 1 & -(b == a - 1)
    ground = (rising | falling) & -vertical | a_fits & b_fits & vertical - 1
    on_top = _stack_rows(first, vertical) & showing(first, a) & showing(second, b) >> vertical
    return ground & touching_rows(layout, x, vertical) | on_top


@inline
def run_ends(masks: Masks, top: int, bottom: int) -> tuple[int, int]:
    """The first and last rows of the run that filling the rows from top to bottom would make."""
    above = leading_zeros(~masks.occupied << (ROWS - top & 63))
    return top - above, bottom + lowest_bit(~masks.occupied >> (bottom + 1 & 63))


@inline
def run_change(masks: Masks, top: int, bottom: int, low: int, high: int) -> int:
    """The change in the sum of the runs' lowest numbers from filling those rows with the numbers low to high."""
    neighbours = 1 << (top - 1 & 63) | 2 << (bottom & 63)
    joins_lower, joins_higher = showing(masks, low - 1) & neighbours, showing(masks, high + 1) & neighbours
    return (0 if joins_lower else low) - (high + 1 if joins_higher else 0)


@inline
def ground_change(scoring: Scoring, masks: Masks, top: int, bottom: int, low: int, high: int) -> int:
    first, last = run_ends(masks, top, bottom)
    return run_change(masks, top, bottom, low, high) - (last - first == scoring.max_pip) * scoring.bomb_points


@inline
def stack_change(layout: Layout, x: int, y: int) -> int:
    return -(layout.columns[x].level[y] + 1) * layout.scoring.level_points


@step
def score_change(layout: Layout, a: int, b: int, x: int, y: int, vertical: int) -> int:
    first = masks_at(layout, x)
    if has_bit(first.occupied, y):
        return stack_change(layout, x, y)
    if vertical:
        return ground_change(layout.scoring, first, y, y + 1, min(a, b), max(a, b))
    second = masks_at(layout, x + 1)
    return ground_change(layout.scoring, first, y, y, a, a) + ground_change(layout.scoring, second, y, y, b, b)


@inline
def place(layout: Layout, a: int, b: int, x: int, y: int, vertical: int) -> tuple[int, int, int]:
    """Make a legal placement. Gives the change in the runs' points, the bombs made, and the tile's level."""
    runs = bombs = 0
    layout.laid += 1
    last_x, last_y = x + 1 - vertical, y + vertical
    level = layout.columns[x].level[y] + 1 if has_bit(masks_at(layout, x).occupied, y) else 1
    for cell_x, cell_y, number in ((x, y, a), (last_x, last_y, b)):
        column = layout.columns[cell_x]
        column.level[cell_y], column.top_tile[cell_y] = level, layout.laid
        column.masks.changed |= 1 << cell_y
        if level == 1:
            runs += run_change(column.masks, cell_y, cell_y, number, number)
            bombs += _lay_number(column, cell_y, number) == layout.scoring.max_pip + 1
    if layout.may_stack:
        _link_cell(layout, x, y)
        _link_cell(layout, last_x, last_y)
    layout.left, layout.right = min(layout.left, x), max(layout.right, last_x)
    layout.top, layout.bottom = min(layout.top, y), max(layout.bottom, last_y)
    layout.changed_from, layout.changed_to = min(layout.changed_from, x), max(layout.changed_to, last_x)
    if layout.top < FIRST_ROW or layout.bottom > LAST_ROW:
        _centre_rows(layout)
    return runs, bombs, level


@inline
def _lay_number(column: Column, y: int, number: int) -> int:
    """Fill a cell on the ground, and give the length of its run."""
    masks, cell = column.masks, 1 << y
    smaller, larger = showing(masks, number - 1), showing(masks, number + 1)
    rising, falling = smaller & cell >> 1 | larger & cell << 1, larger & cell >> 1 | smaller & cell << 1
    masks.rising |= rising | cell if rising else 0
    masks.falling |= falling | cell if falling else 0
    masks.occupied |= cell
    masks.shows[number + 1] |= cell
    column.number[y] = number
    first, last = run_ends(masks, y, y)
    masks.changed |= 1 << first - 1 | 2 << last
    return last - first + 1


@inline
def _link_cell(layout: Layout, x: int, y: int) -> None:
    """Note which of a cell's four pairs can now carry a tile."""
    column, left, right = layout.columns[x], layout.columns[x - 1], layout.columns[x + 1]
    masks = column.masks
    masks.stack_across = masks.stack_across & ~(1 << y) | _can_carry(column, y, right, y) << y
    left.masks.stack_across = left.masks.stack_across & ~(1 << y) | _can_carry(column, y, left, y) << y
    above_and_below = _can_carry(column, y, column, y - 1) | _can_carry(column, y, column, y + 1) << 1
    masks.stack_down = masks.stack_down & ~(3 << y - 1) | above_and_below << y - 1


@inline
def _can_carry(column: Column, y: int, other: Column, other_y: int) -> int:
    level, two_tiles = column.level[y] == other.level[other_y], column.top_tile[y] != other.top_tile[other_y]
    return other.masks.occupied >> other_y & level & two_tiles


@step
def _centre_rows(layout: Layout) -> None:
    """Move the whole layout to the middle of its words, a row at a time."""
    while not 0 <= FIRST_ROW + LAST_ROW - layout.top - layout.bottom <= 1:
        down = 1 if layout.top + layout.bottom < FIRST_ROW + LAST_ROW else -1
        for x in range(layout.left, layout.right + 1):
            _shift_column(layout.columns[x], down)
        layout.top, layout.bottom, layout.origin_y = layout.top + down, layout.bottom + down, layout.origin_y + down
    layout.fit_count, layout.changed_from, layout.changed_to = 0, layout.left, layout.right


@step
def _shift_column(column: Column, down: int) -> None:
    masks, lower, higher = column.masks, max(down, 0), max(-down, 0)
    masks.occupied, masks.changed = masks.occupied << lower >> higher, -1
    masks.rising, masks.falling = masks.rising << lower >> higher, masks.falling << lower >> higher
    masks.stack_across, masks.stack_down = masks.stack_across << lower >> higher, masks.stack_down << lower >> higher
    for slot in range(NUMBERS + 2):
        masks.shows[slot] = masks.shows[slot] << lower >> higher
    for count in range(ROWS - 1):
        y = ROWS - 1 - count if down > 0 else count
        column.number[y], column.level[y] = column.number[y - down], column.level[y - down]
        column.top_tile[y] = column.top_tile[y - down]
