"""The two reference strategies for Euronimoes."""

from dominolab.sim.core.dominoes import HIGH, LOW
from dominolab.sim.core.lottery import Lottery, find_ticket, start_bundle
from dominolab.sim.core.streams import below, carve, random_word
from dominolab.sim.core.table import Mind
from dominolab.sim.games.euronimoes.board import Layout, legal_rows, placement, site_rows, unpack
from dominolab.sim.games.euronimoes.fits import NO_FIT, best_change, fresh_change, list_fits, list_fresh, update_fits
from dominolab.sim.games.euronimoes.play import PILE, chips_from, legal_takes
from dominolab.sim.games.euronimoes.state import State, View
from dominolab.sim.native.bits import count_bits, has_bit, lowest_bit, nth_bit
from dominolab.sim.native.jit import inline, kernel


@inline
def chips_kept(view: View, take: int) -> int:
    return min(chips_from(view, take), view.rules.max_chips - view.chips[view.seat])


@kernel
def random(view: View, mind: Mind, spare: State) -> int:
    return _any_of(legal_takes(view), mind) if view.taking else _any_placement(view, mind)


@inline
def _any_of(options: int, mind: Mind) -> int:
    return nth_bit(options, below(mind.stream, count_bits(options)))


@inline
def _any_placement(view: View, mind: Mind) -> int:
    """Pair a random tile with a random site until they fit. That is uniform, and quicker than listing placements."""
    layout = view.layouts[view.seat]
    sites_across, sites_down = _list_sites(layout, mind.lotteries[0], mind.lotteries[1])
    ways_across, ways_down = _list_ways(view, mind.moves)
    pairs_across, pairs_down = sites_across * ways_across, sites_down * ways_down
    while True:
        vertical = int(below(mind.stream, pairs_across + pairs_down) >= pairs_across)
        way, bits = carve(random_word(mind.stream), ways_down if vertical else ways_across)
        site, _ = carve(bits, sites_down if vertical else sites_across)
        x, nth_row = find_ticket(mind.lotteries[vertical], site)
        a, b, _, _, _ = unpack(mind.moves[2 * way + vertical])
        rows = legal_rows(layout, a, b, x, vertical)
        if nth_row < count_bits(rows):
            return placement(a, b, x, nth_bit(rows, nth_row), vertical, 0)


@inline
def _list_sites(layout: Layout, across: Lottery, down: Lottery) -> tuple[int, int]:
    sites_across = sites_down = 0
    for x in range(layout.left - 2, layout.right + 2):
        rows_across, rows_down = site_rows(layout, x, 0), site_rows(layout, x, 1)
        start_bundle(across, x, sites_across)
        start_bundle(down, x, sites_down)
        sites_across += count_bits(rows_across)
        sites_down += count_bits(rows_down)
    return sites_across, sites_down


@inline
def _list_ways(view: View, ways: list[int]) -> tuple[int, int]:
    """Each tile each way round: at even places for lying across, and at odd places for lying down a column."""
    across = down = 0
    for slot in range(view.held[view.seat]):
        low, high, playable = LOW[view.hand[slot]], HIGH[view.hand[slot]], has_bit(view.playable, slot)
        ways[2 * across] = ways[2 * down + 1] = placement(low, high, 0, 0, 0, 0)
        ways[2 * across + 2] = ways[2 * down + 3] = placement(high, low, 0, 0, 0, 0)
        across += playable * (1 + (low != high))
        down += playable * 2 * (high == low + 1)  # even on top, since a column is made of runs
    return across, down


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
        return _any_of(tied, mind)
    count = 0
    while best_slots:
        tile = view.hand[lowest_bit(best_slots)]
        best_slots &= best_slots - 1
        count = list_fits(layout, tile, best, mind.moves, count)
        if fresh_change(tile) == best:
            count = list_fresh(layout, tile, mind.moves, count)
    return mind.moves[below(mind.stream, count)]
