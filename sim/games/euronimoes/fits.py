"""The placements worth rating, kept from turn to turn.

A *fit* continues a run or lies on top. Every other placement is *fresh*: it only starts new runs, and costs the
same wherever it goes. A tile changes the fits at six cells at most, so only those are looked at again, and only when
a strategy asks. A half of a fit that starts a new run can be any number, and is stored as ANY.
"""

from dominolab.sim.core.dominoes import HIGH, LOW
from dominolab.sim.games.euronimoes.board import (
    CHANGE_SHIFT,
    COLUMNS,
    Layout,
    ground_change,
    lone_rows,
    masks_at,
    placement,
    run_rows,
    stack_change,
    touching_rows,
    unpack,
)
from dominolab.sim.native.bits import has_bit, lowest_bit
from dominolab.sim.native.jit import inline, step

# An offer is a number that an empty cell beside a run can take, plus 16 times its score change.
ANY, NOTHING = 15, 14
NO_FIT = 999


@inline
def update_fits(layout: Layout) -> None:
    if layout.changed_from <= layout.changed_to:
        _update_fits(layout)


@step
def _update_fits(layout: Layout) -> None:
    for x in range(layout.changed_from - 1, layout.changed_to + 1):
        changed = masks_at(layout, x).changed
        layout.stale_sites[x] = changed | masks_at(layout, x + 1).changed
        layout.stale_sites[COLUMNS + x] = changed | changed >> 1
    count = 0
    for old in range(layout.fit_count):
        fit = layout.fits[old]
        layout.fits[count] = fit
        count += ~layout.stale_sites[fit >> 14 & 255] >> (fit >> 8 & 63) & 1
    for x in range(layout.changed_from, layout.changed_to + 1):
        _update_offers(layout, x)
        count = _add_fits_down(layout, x, count)
    for x in range(layout.changed_from - 1, layout.changed_to + 1):
        count = _add_fits_across(layout, x, count)
        masks_at(layout, x).changed = layout.stale_sites[x] = layout.stale_sites[COLUMNS + x] = 0
    layout.fit_count, layout.changed_from, layout.changed_to = count, COLUMNS, 0
    for numbers in range(256):
        layout.lowest_change[numbers] = NO_FIT
    for position in range(count):
        fit = layout.fits[position]
        layout.lowest_change[fit & 255] = min(layout.lowest_change[fit & 255], fit >> CHANGE_SHIFT)


@inline
def _continuing(layout: Layout, x: int, y: int, slope: int, span: int) -> int:
    """The number for row y if rows y to y + span are to continue the run above them, or else the one below."""
    column = layout.columns[x]
    from_above, from_below = column.number[y - 1] + slope, column.number[y + span + 1] - slope * (span + 1)
    return from_above if has_bit(column.masks.occupied << 1, y) else from_below


@inline
def _update_offers(layout: Layout, x: int) -> None:
    column = layout.columns[x]
    masks, max_pip = column.masks, layout.scoring.max_pip
    rows = masks.changed & ~masks.occupied & ~lone_rows(masks)
    while rows:
        y = lowest_bit(rows)
        rows &= rows - 1
        for option in range(2):
            slope = 2 * option - 1
            wanted = _continuing(layout, x, y, slope, 0)
            number = min(max(wanted, 0), max_pip)
            legal = (number == wanted) & has_bit(run_rows(masks, number, number, slope, 0), y)
            offer = ground_change(layout.scoring, masks, y, y, number, number) << 4 | number
            column.offers[y][option] = offer if legal else NOTHING


@inline
def offers_at(layout: Layout, x: int, y: int) -> tuple[int, int]:
    """What an empty cell can take: up to two numbers, or ANY."""
    column = layout.columns[x]
    lone = has_bit(lone_rows(column.masks), y)
    return (ANY if lone else column.offers[y][0]), (NOTHING if lone else column.offers[y][1])


@inline
def _add_fits_across(layout: Layout, x: int, count: int) -> int:
    first, second = masks_at(layout, x), masks_at(layout, x + 1)
    changed = layout.stale_sites[x]
    rows = changed & ~(first.occupied | second.occupied) & ~(lone_rows(first) & lone_rows(second))
    while rows:
        y = lowest_bit(rows)
        rows &= rows - 1
        for left in offers_at(layout, x, y):
            for right in offers_at(layout, x + 1, y):
                layout.fits[count] = placement(left & 15, right & 15, x, y, 0, (left >> 4) + (right >> 4))
                count += (left != NOTHING) & (right != NOTHING)
    return _add_stacks(layout, x, 0, changed & first.stack_across, count)


@inline
def _add_fits_down(layout: Layout, x: int, count: int) -> int:
    masks, max_pip = masks_at(layout, x), layout.scoring.max_pip
    changed, occupied = layout.stale_sites[COLUMNS + x], masks.occupied
    rows = changed & ~(occupied | occupied >> 1) & (occupied << 1 | occupied >> 2)
    while rows:
        y = lowest_bit(rows)
        rows &= rows - 1
        for option in range(2):
            slope = 2 * option - 1
            wanted = _continuing(layout, x, y, slope, 1) + option - 1
            low = min(max(wanted, 0), max_pip - 1)
            a, b = low + 1 - option, low + option
            change = ground_change(layout.scoring, masks, y, y + 1, low, low + 1)
            layout.fits[count] = placement(a, b, x, y, 1, change)
            count += (low == wanted) & has_bit(run_rows(masks, a, b, slope, 1), y)
    return _add_stacks(layout, x, 1, changed & masks.stack_down, count)


@inline
def _add_stacks(layout: Layout, x: int, vertical: int, rows: int, count: int) -> int:
    while rows:
        y = lowest_bit(rows)
        rows &= rows - 1
        a, b = layout.columns[x].number[y], layout.columns[x + 1 - vertical].number[y + vertical]
        layout.fits[count] = placement(a, b, x, y, vertical, stack_change(layout, x, y))
        count += 1
    return count


@inline
def fresh_change(tile: int) -> int:
    """The cost of a tile's cheapest fresh placement. There is always room for one."""
    low, high = LOW[tile], HIGH[tile]
    return int(low if high == low + 1 else low + high)


@inline
def best_change(layout: Layout, tile: int) -> int:
    """The lowest score change among all the placements of a tile. The fits must be up to date."""
    a, b, lowest = LOW[tile], HIGH[tile], layout.lowest_change
    both_halves = min(lowest[a << 4 | b], lowest[b << 4 | a])
    one_half = min(
        min(lowest[a << 4 | ANY], lowest[ANY << 4 | a]) + b, min(lowest[b << 4 | ANY], lowest[ANY << 4 | b]) + a
    )
    return int(min(both_halves, one_half, fresh_change(tile)))


@inline
def list_fits(layout: Layout, tile: int, worst: int, moves: list[int], count: int) -> int:
    """Add the fits of a tile that change the score by at most `worst`."""
    low, high, limits, first = LOW[tile] + 0, HIGH[tile] + 0, layout.change_limit, count
    for a, b in ((low, high), (high, low)):
        limits[a << 4 | b] = NO_FIT + worst
        limits[a << 4 | ANY] = limits[ANY << 4 | a] = NO_FIT + worst - b
    for position in range(layout.fit_count):
        moves[count] = fit = layout.fits[position]
        count += NO_FIT + (fit >> CHANGE_SHIFT) <= limits[fit & 255]
    for a, b in ((low, high), (high, low)):
        limits[a << 4 | b] = limits[a << 4 | ANY] = limits[ANY << 4 | a] = 0
    for listed in range(first, count):
        a, b, x, y, vertical = unpack(moves[listed])
        other = low + high - min(a, b)
        change = (moves[listed] >> CHANGE_SHIFT) + other * (max(a, b) == ANY)
        moves[listed] = placement(other if a == ANY else a, other if b == ANY else b, x, y, vertical, change)
    return count


@step
def list_fresh(layout: Layout, tile: int, moves: list[int], count: int) -> int:
    """Add the cheapest fresh placements of a tile."""
    low, high, change = LOW[tile], HIGH[tile], fresh_change(tile)
    vertical = int(high == low + 1)
    for x in range(layout.left - 2, layout.right + 2):
        lone = lone_rows(masks_at(layout, x)) & lone_rows(masks_at(layout, x + 1 - vertical)) >> vertical
        rows = lone & touching_rows(layout, x, vertical)
        while rows:
            y = lowest_bit(rows)
            rows &= rows - 1
            moves[count] = placement(low, high, x, y, vertical, change)
            moves[count + 1] = placement(high, low, x, y, vertical, change)
            count += 1 + (low != high)
    return count
