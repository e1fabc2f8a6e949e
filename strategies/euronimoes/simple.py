"""The two reference strategies for Euronimoes."""

from dominolab.sim.bits import count_bits, has_bit, lowest_bit, nth_bit
from dominolab.sim.dominoes import HIGH, LOW
from dominolab.sim.euronimoes.board import legal_rows, placement, unpack
from dominolab.sim.euronimoes.fits import NO_FIT, best_change, fresh_change, list_fits, list_fresh, update_fits
from dominolab.sim.euronimoes.play import PILE, chips_from, legal_takes
from dominolab.sim.euronimoes.state import State, View
from dominolab.sim.jit import inline, kernel
from dominolab.sim.streams import below
from dominolab.sim.table import Mind


@inline
def chips_kept(view: View, take: int) -> int:
    return min(chips_from(view, take), view.rules.max_chips - view.chips[view.seat])


@inline
def best_in_hand(view: View) -> int:
    best = NO_FIT
    for slot in range(view.held[view.seat]):
        change = best_change(view.layouts[view.seat], view.hand[slot])
        best = min(best, change if has_bit(view.playable, slot) else NO_FIT)
    return best


@kernel
def random(view: View, mind: Mind, spare: State) -> int:
    if view.taking:
        takes = legal_takes(view)
        return nth_bit(takes, below(mind.stream, count_bits(takes)))
    # Try spots in a box round the layout until one is legal. That is uniform, and quicker than listing them all.
    layout, options = view.layouts[view.seat], 0
    for slot in range(view.held[view.seat]):
        low, high = LOW[view.hand[slot]], HIGH[view.hand[slot]]
        for vertical in range(2):
            mind.moves[options] = placement(low, high, 0, 0, vertical, 0)
            mind.moves[options + 1] = placement(high, low, 0, 0, vertical, 0)
            options += has_bit(view.playable, slot) * (1 + (low != high))
    while True:
        option = mind.moves[below(mind.stream, options)]
        a, b, _, _, vertical = unpack(option)
        x = layout.left - 2 + below(mind.stream, layout.right - layout.left + 4)
        rows = legal_rows(layout, a, b, x, vertical)
        pick = below(mind.stream, layout.bottom - layout.top + 4)
        if has_bit(rows, layout.top - 2 + pick):
            return placement(a, b, x, layout.top - 2 + pick, vertical, 0)


@kernel
def greedy(view: View, mind: Mind, spare: State) -> int:
    layout, count = view.layouts[view.seat], 0
    update_fits(layout)
    best = best_in_hand(view)
    if view.taking:
        takes, lowest, tied = legal_takes(view), NO_FIT, 0
        while takes:
            take = lowest_bit(takes)
            takes &= takes - 1
            change = best if take == PILE else min(best, best_change(layout, view.market[take - 1]))
            value = change - view.rules.chip_points * chips_kept(view, take)
            tied = (tied if value >= lowest else 0) | (value <= lowest) << take
            lowest = min(lowest, value)
        return nth_bit(tied, below(mind.stream, count_bits(tied)))
    for slot in range(view.held[view.seat]):
        tile = view.hand[slot]
        if has_bit(view.playable, slot) and best_change(layout, tile) == best:
            count = list_fits(layout, tile, best, mind.moves, count)
            if fresh_change(tile) == best:
                count = list_fresh(layout, tile, mind.moves, count)
    return mind.moves[below(mind.stream, count)]
