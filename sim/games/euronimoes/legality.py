"""Where a tile may lie in a layout. Each answer is a mask of the rows of one column."""

from dominolab.sim.core.dominoes import HIGH, LOW
from dominolab.sim.games.euronimoes.board import (
    ORIGIN_X,
    ORIGIN_Y,
    Layout,
    Masks,
    masks_at,
    placement,
    rows_above,
    rows_below,
    showing,
)
from dominolab.sim.native.bits import count_bits, lowest_bit, select, without_lowest
from dominolab.sim.native.jit import inline, step

AT_A_TIME = 4  # placements are written in groups of this size, so a move list needs spare room


@inline
def _suits_above(masks: Masks, number: int, slope: int) -> int:
    """The empty cells where `number` agrees with the cell above: that is empty, or continues a run of this `slope`."""
    empty = ~masks.occupied
    against = masks.falling if slope > 0 else masks.rising
    return empty & rows_below(empty | (showing(masks, number - slope) & ~against), 1)


@inline
def _suits_below(masks: Masks, number: int, slope: int) -> int:
    empty = ~masks.occupied
    against = masks.falling if slope > 0 else masks.rising
    return empty & rows_above(empty | (showing(masks, number + slope) & ~against), 1)


@inline
def run_rows(masks: Masks, first: int, last: int, slope: int, span: int) -> int:
    """The rows y where `first` at y and `last` at y + `span` would leave a valid run that changes by `slope` a row."""
    return _suits_above(masks, first, slope) & rows_above(_suits_below(masks, last, slope), span)


@inline
def rows_for_half(masks: Masks, number: int) -> int:
    """The empty cells of a column that can take a number."""
    return run_rows(masks, number, number, 1, 0) | run_rows(masks, number, number, -1, 0)


@inline
def lone_rows(masks: Masks) -> int:
    """The empty cells of a column with no run above or below them."""
    return ~(masks.occupied | rows_below(masks.occupied, 1) | rows_above(masks.occupied, 1))


@inline
def touching_rows(layout: Layout, x: int, vertical: int) -> int:
    """The rows at which a tile starting in column `x` would touch the layout. For the first tile, only the origin."""
    if layout.laid == 0:
        return (x == ORIGIN_X) << ORIGIN_Y
    first, second = masks_at(layout, x).occupied, masks_at(layout, x + 1 - vertical).occupied
    sides = masks_at(layout, x - 1).occupied | masks_at(layout, x + 2 - vertical).occupied
    under_or_over = rows_below(first | second, 1) | rows_above(first | second, 1 + vertical)
    return under_or_over | sides | rows_above(sides, vertical)


@inline
def _stack_rows(masks: Masks, vertical: int) -> int:
    return select(vertical, masks.stack_down, masks.stack_across)


@inline
def site_rows(layout: Layout, x: int, vertical: int) -> int:
    """The rows at which some tile might lie with its first cell in column x, whatever the numbers."""
    first = masks_at(layout, x)
    taken = first.occupied | rows_above(masks_at(layout, x + 1 - vertical).occupied, vertical)
    return (touching_rows(layout, x, vertical) & ~taken) | _stack_rows(first, vertical)


@inline
def legal_rows(layout: Layout, a: int, b: int, x: int, vertical: int) -> int:
    """The rows at which a tile can lie with `a` in column `x`, and `b` to its right or, if `vertical`, below it."""
    first, second = masks_at(layout, x), masks_at(layout, x + 1 - vertical)
    across = rows_for_half(first, a) & rows_for_half(second, b)
    # `second` is the same column here, and naming it lets the compiler share the work with `across`.
    rising = select(b == a + 1, _suits_above(first, a, 1) & rows_above(_suits_below(second, b, 1), 1), 0)
    falling = select(b == a - 1, _suits_above(first, a, -1) & rows_above(_suits_below(second, b, -1), 1), 0)
    on_the_ground = select(vertical, rising | falling, across) & touching_rows(layout, x, vertical)
    on_top = _stack_rows(first, vertical) & showing(first, a) & rows_above(showing(second, b), vertical)
    return on_the_ground | on_top


@step
def list_placements(layout: Layout, tile: int, moves: list[int], count: int) -> int:
    """Append to `moves` the distinct placements of `tile`, and return the new count."""
    low, high = LOW[tile], HIGH[tile]
    for turned in range(1 + (low != high)):
        a, b = (high, low) if turned else (low, high)
        count = _list_rows(layout, a, b, 0, moves, count)
        if high == low + 1:  # only consecutive numbers can lie down a column, even when stacked
            count = _list_rows(layout, a, b, 1, moves, count)
    return count


@inline
def _list_rows(layout: Layout, a: int, b: int, vertical: int, moves: list[int], count: int) -> int:
    for x in range(layout.left - 2, layout.right + 2):
        rows = legal_rows(layout, a, b, x, vertical)
        place = count
        count += count_bits(rows)
        while place < count:
            # A few are written whether they exist or not, since the end of a short loop cannot be predicted.
            for ahead in range(AT_A_TIME):
                moves[place + ahead] = placement(a, b, x, lowest_bit(rows), vertical)
                rows = without_lowest(rows)
            place += AT_A_TIME
    return count
