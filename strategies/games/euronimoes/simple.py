"""The two reference strategies for Euronimoes."""

from dominolab.sim.core.dominoes import HIGH, LOW
from dominolab.sim.core.moves import MAX_MOVES
from dominolab.sim.core.streams import Stream, below, random_word, split_bits
from dominolab.sim.games.euronimoes.board import Layout, placement, unpack
from dominolab.sim.games.euronimoes.fits import NO_FIT, best_change, list_cheapest, update_fits
from dominolab.sim.games.euronimoes.legality import legal_rows, site_rows
from dominolab.sim.games.euronimoes.play import PILE, chips_kept, legal_takes
from dominolab.sim.games.euronimoes.state import View
from dominolab.sim.native.bits import count_bits, has_bit, lowest_bit, nth_bit, select, without_lowest
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.record import Record, array
from dominolab.strategies.games.euronimoes.bit_index import BitIndex, add_word, find_bit
from dominolab.strategies.games.euronimoes.under_custom_rules import (
    greedy_under_custom_rules as greedy_under_custom_rules,
)


class Scratch(Record):
    sites: list[BitIndex] = array(BitIndex, 2)  # across, and down
    moves: list[int] = array("i8", MAX_MOVES)


@kernel
def random(view: View, scratch: Scratch, stream: Stream) -> int:
    return _any_of(legal_takes(view), stream) if view.taking else _any_placement(view, scratch, stream)


@inline
def _any_of(options: int, stream: Stream) -> int:
    return nth_bit(options, below(stream, count_bits(options)))


@inline
def _any_placement(view: View, scratch: Scratch, stream: Stream) -> int:
    """Pair a random tile with a random site until they fit. That is uniform, and quicker than listing placements."""
    layout = view.layouts[view.seat]
    sites_across, sites_down = _list_sites(layout, scratch.sites[0], scratch.sites[1])
    ways_across, ways_down = _list_ways(view, scratch.moves)
    pairs_across, pairs_down = sites_across * ways_across, sites_down * ways_down
    while True:
        vertical = int(below(stream, pairs_across + pairs_down) >= pairs_across)
        way, bits = split_bits(random_word(stream), ways_down if vertical else ways_across)
        site, _ = split_bits(bits, sites_down if vertical else sites_across)
        x, nth_row = find_bit(scratch.sites[vertical], site)
        a, b, _, _, _ = unpack(scratch.moves[2 * way + vertical])
        rows = legal_rows(layout, a, b, x, vertical)
        if nth_row < count_bits(rows):
            return placement(a, b, x, nth_bit(rows, nth_row), vertical)


@inline
def _list_sites(layout: Layout, across: BitIndex, down: BitIndex) -> tuple[int, int]:
    sites_across = sites_down = 0
    for x in range(layout.left - 2, layout.right + 2):
        rows_across, rows_down = site_rows(layout, x, 0), site_rows(layout, x, 1)
        add_word(across, x, sites_across)
        add_word(down, x, sites_down)
        sites_across += count_bits(rows_across)
        sites_down += count_bits(rows_down)
    return sites_across, sites_down


@inline
def _list_ways(view: View, ways: list[int]) -> tuple[int, int]:
    """List each playable tile each way round, and count the ways to lie across and to lie down a column.

    The first kind goes at the even indices of `ways`, and the second at the odd ones.
    """
    across = down = 0
    for slot in range(view.held[view.seat]):
        low = LOW[view.hand[slot]]
        high = HIGH[view.hand[slot]]
        playable = has_bit(view.playable, slot)
        ways[2 * across] = ways[2 * down + 1] = placement(low, high, 0, 0, 0)
        ways[2 * across + 2] = ways[2 * down + 3] = placement(high, low, 0, 0, 0)
        across += playable * (1 + (low != high))
        down += playable * 2 * (high == low + 1)  # even on top, since a column is made of runs
    return across, down


@inline
def _keep_lowest(lowest: int, tied: int, value: int, option: int) -> tuple[int, int]:
    """The lowest value so far, and a mask of the options that have it."""
    return min(lowest, value), select(value >= lowest, tied, 0) | ((value <= lowest) << option)


@kernel
def greedy(view: View, scratch: Scratch, stream: Stream) -> int:
    layout = view.layouts[view.seat]
    best = NO_FIT
    best_slots = 0
    update_fits(layout)
    for slot in range(view.held[view.seat]):
        change = best_change(layout, view.hand[slot]) + NO_FIT * (not has_bit(view.playable, slot))
        best, best_slots = _keep_lowest(best, best_slots, change, slot)
    if view.taking:
        takes = legal_takes(view)
        lowest = NO_FIT
        tied = 0
        while takes:
            take = lowest_bit(takes)
            takes = without_lowest(takes)
            change = best if take == PILE else min(best, best_change(layout, view.market[take - 1]))
            value = change - view.rules.chip_points * chips_kept(view, take)
            lowest, tied = _keep_lowest(lowest, tied, value, take)
        return _any_of(tied, stream)
    count = 0
    while best_slots:
        tile = view.hand[lowest_bit(best_slots)]
        best_slots = without_lowest(best_slots)
        count = list_cheapest(layout, tile, best, scratch.moves, count)
    return scratch.moves[below(stream, count)]
