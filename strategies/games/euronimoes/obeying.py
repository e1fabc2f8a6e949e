"""Euronimoes' greedy under custom rules. It asks them about a tile's best placements first, which mostly settles it."""

from math import inf

from dominolab.sim.core.custom import keep_allowed, new_move_list, note_gains, rule_book
from dominolab.sim.core.moves import MoveList, bare
from dominolab.sim.core.referee import list_allowed
from dominolab.sim.core.streams import Stream, below
from dominolab.sim.games.euronimoes import play
from dominolab.sim.games.euronimoes.board import Layout
from dominolab.sim.games.euronimoes.fits import best_change, list_cheapest, update_fits
from dominolab.sim.games.euronimoes.legality import list_placements
from dominolab.sim.games.euronimoes.scoring import score_change
from dominolab.sim.games.euronimoes.state import View
from dominolab.sim.native.bits import count_bits, has_bit, nth_bit, select
from dominolab.sim.native.jit import inline, kernel, step
from dominolab.strategies.parts.obeying import Obeying

STRUCK_OUT = 1 << 20  # added to a tile's cost if all its placements are: they count only when no tile has another
NO_TILE = 2 * STRUCK_OUT


@kernel
def greedy_under_custom_rules(view: View, own: Obeying, stream: Stream) -> int:
    update_fits(view.layouts[view.seat])
    best = own.listed
    if not view.taking:
        _list_best_of_hand(view, best)
        return best.moves[below(stream, best.count)]

    takes = new_move_list()
    list_allowed(play, view, takes)
    note_gains(view, takes)
    view.taking = False  # the rules are now asked about the placements that would follow
    of_hand = _list_best_of_hand(view, best)
    for index in range(takes.count):
        take, cost = takes.moves[index], of_hand
        if take != play.PILE and _could_reach(view, view.market[take - 1], of_hand - 1):
            cost = min(of_hand, _list_best_of_tile(view, view.market[take - 1], best))
        takes.values[index] += play.points_of(view, take) - (cost - STRUCK_OUT * (cost > STRUCK_OUT // 2))
    view.taking = True
    return _any_best(takes, stream)


@inline
def _any_best(takes: MoveList, stream: Stream) -> int:
    """It draws from the stream just as plain greedy does, so a rule that does nothing changes no game."""
    best, tied = -inf, 0
    for index in range(takes.count):
        value = takes.values[index]
        best, tied = max(best, value), select(value > best, 0, tied) | ((value >= best) << takes.moves[index])
    return nth_bit(tied, below(stream, count_bits(tied)))


@inline
def _could_reach(view: View, tile: int, cost: int) -> bool:
    return rule_book(view).gives_points or best_change(view.layouts[view.seat], tile) <= cost


@step
def _list_best_of_hand(view: View, best: MoveList) -> int:
    lowest, of_tile = NO_TILE, new_move_list()
    for slot in range(view.held[view.seat]):
        if has_bit(view.playable, slot) and _could_reach(view, view.hand[slot], lowest):
            cost = _list_best_of_tile(view, view.hand[slot], of_tile)
            best.count, lowest = best.count * (cost >= lowest), min(cost, lowest)
            for index in range(of_tile.count * (cost == lowest)):
                best.moves[best.count] = of_tile.moves[index]
                best.count += 1
    return lowest


@step
def _list_best_of_tile(view: View, tile: int, listed: MoveList) -> int:
    """List the tile's cheapest allowed placements, and give their cost."""
    layout = view.layouts[view.seat]
    if not (rule_book(view).gives_points and _any_has_points(view, layout, tile, listed)):
        cost = best_change(layout, tile)
        listed.count = list_cheapest(layout, tile, cost, listed.moves, 0)
        for index in range(listed.count):
            listed.moves[index] = bare(listed.moves[index])
        keep_allowed(view, listed)
        if listed.count:
            return cost
    listed.count = count = list_placements(layout, tile, listed.moves, 0)
    keep_allowed(view, listed)
    penalty = STRUCK_OUT * (listed.count == 0)
    listed.count = listed.count or count
    note_gains(view, listed)
    lowest, kept = NO_TILE, 0
    for index in range(listed.count):
        cost = score_change(layout, listed.moves[index]) - int(listed.values[index])
        kept, lowest = kept * (cost >= lowest), min(cost, lowest)
        listed.moves[kept] = listed.moves[index]
        kept += cost == lowest
    listed.count = kept
    return lowest + penalty


@inline
def _any_has_points(view: View, layout: Layout, tile: int, listed: MoveList) -> bool:
    listed.count = list_placements(layout, tile, listed.moves, 0)
    return note_gains(view, listed)
