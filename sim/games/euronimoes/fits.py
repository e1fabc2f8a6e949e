"""The placements worth rating, kept from turn to turn.

A *fit* continues a run or lies on top. Every other placement is *fresh*: it only starts new runs, and costs the
same wherever it goes. A tile changes the fits at six cells at most, so only those are looked at again, and only when
a strategy asks. A half of a fit that starts a new run can be any number, and is stored as ANY.

Lists grow without a branch: each entry is written, and `count += is_wanted` then keeps it or lets the next replace it.
"""

from dominolab.sim.core.dominoes import HIGH, LOW
from dominolab.sim.core.moves import score_in, with_score
from dominolab.sim.games.euronimoes.board import (
    COLUMNS,
    PAIRS,
    Layout,
    lane_of,
    masks_at,
    pair,
    pair_of,
    placement,
    row_of,
    rows_above,
    rows_below,
    unpack,
    upright_pairs_with,
)
from dominolab.sim.games.euronimoes.legality import lone_rows, run_rows, touching_rows
from dominolab.sim.games.euronimoes.scoring import ground_change, stack_change
from dominolab.sim.native.bits import bit_at, has_bit, lowest_bit, widen, without_lowest
from dominolab.sim.native.jit import inline, step

# An *offer* packs a number that an empty cell beside a run can take (low 4 bits) with its score change.
ANY, NOTHING = 15, 14
NO_FIT = 999


@inline
def update_fits(layout: Layout) -> None:
    if layout.changed_from <= layout.changed_to:
        revise_fits(layout)
        _note_lowest_changes(layout)


@step
def revise_fits(layout: Layout) -> None:
    """Bring `layout.fits` up to date after a placement. `best_change` needs `update_fits` instead."""
    _mark_stale_sites(layout)
    count = _drop_stale_fits(layout)
    for x in range(layout.changed_from, layout.changed_to + 1):
        _update_offers(layout, x)
        count = _add_fits_down(layout, x, count)
    for x in range(layout.changed_from - 1, layout.changed_to + 1):
        count = _add_fits_across(layout, x, count)
        masks_at(layout, x).changed = layout.stale_sites[x] = layout.stale_sites[COLUMNS + x] = 0
    layout.fit_count = count
    layout.changed_from = COLUMNS
    layout.changed_to = 0


@inline
def _mark_stale_sites(layout: Layout) -> None:
    """Mark in `layout.stale_sites` each pair of cells in which either cell has changed."""
    for x in range(layout.changed_from - 1, layout.changed_to + 1):
        changed = masks_at(layout, x).changed
        layout.stale_sites[x] = changed | masks_at(layout, x + 1).changed
        layout.stale_sites[COLUMNS + x] = upright_pairs_with(changed)


@inline
def _drop_stale_fits(layout: Layout) -> int:
    kept = 0
    for old in range(layout.fit_count):
        layout.fits[kept] = fit = layout.fits[old]
        kept += bit_at(~layout.stale_sites[lane_of(fit)], row_of(fit))
    return kept


@step
def _note_lowest_changes(layout: Layout) -> None:
    for numbers in range(PAIRS):
        layout.lowest_change[numbers] = NO_FIT
    for position in range(layout.fit_count):
        fit = layout.fits[position]
        layout.lowest_change[pair_of(fit)] = min(layout.lowest_change[pair_of(fit)], score_in(fit))


@inline
def _offer(number: int, change: int) -> int:
    return (change << 4) | number


@inline
def offered_number(offer: int) -> int:
    return offer & 15


@inline
def offered_change(offer: int) -> int:
    return offer >> 4


@inline
def _continuing(layout: Layout, x: int, y: int, slope: int, span: int) -> int:
    """The number that row `y` needs if rows `y` to `y + span` are to continue a run that changes by `slope` a row.

    That is the run above them if there is one, and otherwise the run below.
    """
    column = layout.columns[x]
    from_above = column.number[y - 1] + slope
    from_below = column.number[y + span + 1] - slope * (span + 1)
    return from_above if has_bit(rows_below(column.masks.occupied, 1), y) else from_below


@inline
def _update_offers(layout: Layout, x: int) -> None:
    column = layout.columns[x]
    masks = column.masks
    max_pip = layout.scoring.max_pip
    rows = masks.changed & ~masks.occupied & ~lone_rows(masks)
    while rows:
        y = lowest_bit(rows)
        rows = without_lowest(rows)
        for rises in range(2):
            slope = 1 if rises else -1
            wanted = _continuing(layout, x, y, slope, 0)
            number = min(max(wanted, 0), max_pip)
            legal = (number == wanted) & has_bit(run_rows(masks, number, number, slope, 0), y)
            offer = _offer(number, ground_change(layout.scoring, column, y, y, number, number))
            column.offers[y][rises] = offer if legal else NOTHING


@inline
def offers_at(layout: Layout, x: int, y: int) -> tuple[int, int]:
    """The two offers of the empty cell (x, y). Either may be NOTHING, and a cell beside no run offers ANY."""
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
        rows = without_lowest(rows)
        for left in offers_at(layout, x, y):
            for right in offers_at(layout, x + 1, y):
                fit = placement(offered_number(left), offered_number(right), x, y, 0)
                layout.fits[count] = with_score(fit, offered_change(left) + offered_change(right))
                count += (left != NOTHING) & (right != NOTHING)
    return _add_stacks(layout, x, 0, changed & first.stack_across, count)


@inline
def _add_fits_down(layout: Layout, x: int, count: int) -> int:
    masks = masks_at(layout, x)
    max_pip = layout.scoring.max_pip
    changed = layout.stale_sites[COLUMNS + x]
    occupied = masks.occupied
    next_to_a_run = rows_below(occupied, 1) | rows_above(occupied, 2)
    rows = changed & ~upright_pairs_with(occupied) & next_to_a_run
    while rows:
        y = lowest_bit(rows)
        rows = without_lowest(rows)
        for rises in range(2):
            slope = 1 if rises else -1
            wanted = _continuing(layout, x, y, slope, 1) + min(slope, 0)  # the lower of the tile's two numbers
            low = min(max(wanted, 0), max_pip - 1)
            a, b = (low, low + 1) if rises else (low + 1, low)
            change = ground_change(layout.scoring, layout.columns[x], y, y + 1, low, low + 1)
            layout.fits[count] = with_score(placement(a, b, x, y, 1), change)
            count += (low == wanted) & has_bit(run_rows(masks, a, b, slope, 1), y)
    return _add_stacks(layout, x, 1, changed & masks.stack_down, count)


@inline
def _add_stacks(layout: Layout, x: int, vertical: int, rows: int, count: int) -> int:
    while rows:
        y = lowest_bit(rows)
        rows = without_lowest(rows)
        a, b = layout.columns[x].number[y], layout.columns[x + 1 - vertical].number[y + vertical]
        layout.fits[count] = with_score(placement(a, b, x, y, vertical), stack_change(layout, x, y))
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
    a, b = LOW[tile], HIGH[tile]
    lowest = layout.lowest_change
    both_halves = min(lowest[pair(a, b)], lowest[pair(b, a)])
    one_half = min(
        min(lowest[pair(a, ANY)], lowest[pair(ANY, a)]) + b, min(lowest[pair(b, ANY)], lowest[pair(ANY, b)]) + a
    )
    return int(min(both_halves, one_half, fresh_change(tile)))


@inline
def list_fits(layout: Layout, tile: int, worst: int, moves: list[int], count: int) -> int:
    """Append to `moves` the fits of `tile` that change the score by at most `worst`, and return the new count."""
    low, high = widen(LOW[tile]), widen(HIGH[tile])
    limits = layout.change_limit
    first = count
    # Limits and scores are both raised by NO_FIT, so the fits of other tiles, whose limit stays 0, are left out.
    for a, b in ((low, high), (high, low)):
        limits[pair(a, b)] = NO_FIT + worst
        limits[pair(a, ANY)] = limits[pair(ANY, a)] = NO_FIT + worst - b
    for position in range(layout.fit_count):
        moves[count] = fit = layout.fits[position]
        count += NO_FIT + score_in(fit) <= limits[pair_of(fit)]
    for a, b in ((low, high), (high, low)):
        limits[pair(a, b)] = limits[pair(a, ANY)] = limits[pair(ANY, a)] = 0
    for listed in range(first, count):
        a, b, x, y, vertical = unpack(moves[listed])
        other = low + high - min(a, b)
        starts_a_run = max(a, b) == ANY
        change = score_in(moves[listed]) + other * starts_a_run
        moves[listed] = with_score(
            placement(other if a == ANY else a, other if b == ANY else b, x, y, vertical), change
        )
    return count


@step
def list_fresh(layout: Layout, tile: int, moves: list[int], count: int) -> int:
    """Append to `moves` the cheapest fresh placements of `tile`, and return the new count."""
    low, high = LOW[tile], HIGH[tile]
    change = fresh_change(tile)
    vertical = int(high == low + 1)
    for x in range(layout.left - 2, layout.right + 2):
        lone = lone_rows(masks_at(layout, x)) & rows_above(lone_rows(masks_at(layout, x + 1 - vertical)), vertical)
        rows = lone & touching_rows(layout, x, vertical)
        while rows:
            y = lowest_bit(rows)
            rows = without_lowest(rows)
            moves[count] = with_score(placement(low, high, x, y, vertical), change)
            moves[count + 1] = with_score(placement(high, low, x, y, vertical), change)
            count += 1 + (low != high)
    return count


@inline
def list_cheapest(layout: Layout, tile: int, lowest: int, moves: list[int], count: int) -> int:
    """Append to `moves` the placements of `tile` with its `lowest` score change, and return the new count."""
    count = list_fits(layout, tile, lowest, moves, count)
    return list_fresh(layout, tile, moves, count) if fresh_change(tile) == lowest else count
