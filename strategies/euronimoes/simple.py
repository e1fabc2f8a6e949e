"""The two reference strategies for Euronimoes."""

from dominolab.sim.bits import count_bits, has_bit, lowest_bit, nth_bit
from dominolab.sim.dominoes import HIGH, LOW
from dominolab.sim.euronimoes.board import legal_rows, masks_at, placement, site_rows
from dominolab.sim.euronimoes.fits import NO_FIT, best_change, fresh_change, list_fits, list_fresh, update_fits
from dominolab.sim.euronimoes.play import PILE, chips_from, legal_takes
from dominolab.sim.euronimoes.state import State, View
from dominolab.sim.jit import inline, kernel
from dominolab.sim.streams import below
from dominolab.sim.table import Mind

# Where `random` keeps its running counts of each kind of site. Only consecutive numbers can stand on the ground.
ACROSS, STACKS_DOWN, DOWN = 0, 64, 128


@inline
def chips_kept(view: View, take: int) -> int:
    return min(chips_from(view, take), view.rules.max_chips - view.chips[view.seat])


@kernel
def random(view: View, mind: Mind, spare: State) -> int:
    if view.taking:
        takes = legal_takes(view)
        return nth_bit(takes, below(mind.stream, count_bits(takes)))
    # Pair a random tile with a random site until they fit. That is uniform, and quicker than listing every placement.
    layout, before = view.layouts[view.seat], mind.scratch
    first_x, columns = layout.left - 2, layout.right - layout.left + 4
    across = stacks_down = down = 0
    for column in range(columns):
        before[ACROSS + column], before[STACKS_DOWN + column], before[DOWN + column] = across, stacks_down, down
        across += count_bits(site_rows(layout, first_x + column, 0))
        stacks_down += count_bits(masks_at(layout, first_x + column).stack_down)
        down += count_bits(site_rows(layout, first_x + column, 1))
    pairs = 0
    for slot in range(view.held[view.seat]):
        low, high = LOW[view.hand[slot]], HIGH[view.hand[slot]]
        mind.candidates[slot] = pairs
        pairs += (
            has_bit(view.playable, slot) * (1 + (low != high)) * (across + (down if high == low + 1 else stacks_down))
        )
    while True:
        pick, slot, column = below(mind.stream, pairs), -1, -1
        for each in range(view.held[view.seat]):
            slot += mind.candidates[each] <= pick
        low, high, pick = LOW[view.hand[slot]], HIGH[view.hand[slot]], pick - mind.candidates[slot]
        a, pick = high if pick & 1 else low, pick >> (low != high)
        vertical = int(pick >= across)
        sites, pick = (DOWN if high == low + 1 else STACKS_DOWN) * vertical, pick - across * vertical
        for each in range(columns):
            column += before[sites + each] <= pick
        rows, pick = legal_rows(layout, a, low + high - a, first_x + column, vertical), pick - before[sites + column]
        if pick < count_bits(rows):
            return placement(a, low + high - a, first_x + column, nth_bit(rows, pick), vertical, 0)


@inline
def _keep_lowest(lowest: int, tied: int, value: int, option: int) -> tuple[int, int]:
    """The lowest value so far, and a mask of the options that have it."""
    return min(lowest, value), tied & -(value >= lowest) | (value <= lowest) << option


@kernel
def greedy(view: View, mind: Mind, spare: State) -> int:
    layout, best, best_slots = view.layouts[view.seat], NO_FIT, 0
    update_fits(layout)
    for slot in range(view.held[view.seat]):
        change = best_change(layout, view.hand[slot]) + NO_FIT * (not has_bit(view.playable, slot))
        best, best_slots = _keep_lowest(best, best_slots, change, slot)
    if view.taking:
        takes, lowest, tied = legal_takes(view), NO_FIT, 0
        while takes:
            take = lowest_bit(takes)
            takes &= takes - 1
            change = best if take == PILE else min(best, best_change(layout, view.market[take - 1]))
            value = change - view.rules.chip_points * chips_kept(view, take)
            lowest, tied = _keep_lowest(lowest, tied, value, take)
        return nth_bit(tied, below(mind.stream, count_bits(tied)))
    count = 0
    while best_slots:
        tile = view.hand[lowest_bit(best_slots)]
        best_slots &= best_slots - 1
        count = list_fits(layout, tile, best, mind.moves, count)
        if fresh_change(tile) == best:
            count = list_fresh(layout, tile, mind.moves, count)
    return mind.moves[below(mind.stream, count)]
