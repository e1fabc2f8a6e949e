"""Euronimoes' greedy under custom rules. It checks the best placements first, and so seldom has to check them all."""

from math import inf

from dominolab.sim.core.custom import keep_allowed, new_move_list, note_gains, rule_book
from dominolab.sim.core.dominoes import PIPS
from dominolab.sim.core.moves import MoveList, without_score
from dominolab.sim.core.referee import list_allowed
from dominolab.sim.core.streams import Stream, below
from dominolab.sim.games.euronimoes import play
from dominolab.sim.games.euronimoes.fits import best_change, fresh_change, list_fits, list_fresh, update_fits
from dominolab.sim.games.euronimoes.legality import list_placements
from dominolab.sim.games.euronimoes.rules import MAX_SLOTS
from dominolab.sim.games.euronimoes.scoring import score_change
from dominolab.sim.games.euronimoes.state import MAX_HAND, View
from dominolab.sim.native.bits import count_bits, has_bit, nth_bit, select
from dominolab.sim.native.jit import inline, kernel, step
from dominolab.strategies.parts.under_custom_rules import RuleScratch

STRUCK_OUT = 1 << 20  # added to the cost if the rules forbid every placement, so that any allowed one is preferred
NO_LIMIT = 2 * STRUCK_OUT
SLOTS = max(MAX_HAND, MAX_SLOTS)


@kernel
def greedy_under_custom_rules(view: View, scratch: RuleScratch, stream: Stream) -> int:
    update_fits(view.layouts[view.seat])
    best = scratch.listed
    if not view.taking:
        _list_best(view, view.hand, view.playable, NO_LIMIT, best)
        return best.moves[below(stream, best.count)]

    takes = new_move_list()
    list_allowed(play, view, takes)
    note_gains(view, takes)
    view.taking = False  # the rules are now asked about the placements that would follow
    of_hand = _list_best(view, view.hand, view.playable, NO_LIMIT, best)
    for index in range(takes.count):
        take = takes.moves[index]
        cost = of_hand
        if take != play.PILE:
            cost = min(of_hand, _list_best(view, view.market, 1 << (take - 1), of_hand - 1, best))
        takes.values[index] += play.points_of(view, take) - (cost - STRUCK_OUT * (cost > STRUCK_OUT // 2))
    view.taking = True
    return _any_best(takes, stream)


@inline
def _any_best(takes: MoveList, stream: Stream) -> int:
    """One of the takes with the highest value, at random.

    It draws from `stream` just as plain greedy does, so a rule that does nothing changes no game.
    """
    best = -inf
    tied = 0
    for index in range(takes.count):
        value = takes.values[index]
        best, tied = max(best, value), select(value > best, 0, tied) | ((value >= best) << takes.moves[index])
    return nth_bit(tied, below(stream, count_bits(tied)))


@step
def _list_best(view: View, tiles: list[int], slots: int, limit: int, listed: MoveList) -> int:
    """List the cheapest allowed placements of the tiles in a mask of slots, and give their cost.

    A cost above `limit` is of no interest, so any such number may be given for it.
    """
    if not (rule_book(view).gives_points and _any_has_points(view, tiles, slots, listed)):
        layout = view.layouts[view.seat]
        cheapest = NO_LIMIT
        fewest_pips = NO_LIMIT
        for slot in range(SLOTS):
            if has_bit(slots, slot):
                cheapest = min(cheapest, best_change(layout, tiles[slot]))
                fewest_pips = min(fewest_pips, PIPS[tiles[slot]])
        if cheapest > limit or _any_allowed_up_to(view, tiles, slots, cheapest, listed):
            return cheapest
        # Most placements cost the tile's pips. Those that cost less are few, and known without a search.
        if _any_allowed_up_to(view, tiles, slots, min(limit, fewest_pips - 1), listed):
            return _keep_cheapest(view, listed)
        if fewest_pips > limit:
            return fewest_pips
    count = _list_all(view, tiles, slots, listed)
    keep_allowed(view, listed)
    penalty = STRUCK_OUT * (listed.count == 0)
    listed.count = listed.count or count
    return _keep_cheapest(view, listed) + penalty


@step
def _any_allowed_up_to(view: View, tiles: list[int], slots: int, cost: int, listed: MoveList) -> bool:
    layout = view.layouts[view.seat]
    count = 0
    for slot in range(SLOTS):
        if has_bit(slots, slot) and best_change(layout, tiles[slot]) <= cost:
            count = list_fits(layout, tiles[slot], cost, listed.moves, count)
            if fresh_change(tiles[slot]) <= cost:
                count = list_fresh(layout, tiles[slot], listed.moves, count)
    for index in range(count):
        listed.moves[index] = without_score(listed.moves[index])
    listed.count = count
    keep_allowed(view, listed)
    return listed.count > 0


@step
def _list_all(view: View, tiles: list[int], slots: int, listed: MoveList) -> int:
    listed.count = 0
    for slot in range(SLOTS):
        if has_bit(slots, slot):
            listed.count = list_placements(view.layouts[view.seat], tiles[slot], listed.moves, listed.count)
    return listed.count


@inline
def _any_has_points(view: View, tiles: list[int], slots: int, listed: MoveList) -> bool:
    _list_all(view, tiles, slots, listed)
    return note_gains(view, listed)


@step
def _keep_cheapest(view: View, listed: MoveList) -> int:
    note_gains(view, listed)
    layout = view.layouts[view.seat]
    lowest = NO_LIMIT
    kept = 0
    for index in range(listed.count):
        cost = score_change(layout, listed.moves[index]) - int(listed.values[index])
        kept *= cost >= lowest
        lowest = min(cost, lowest)
        listed.moves[kept] = listed.moves[index]
        kept += cost == lowest
    listed.count = kept
    return lowest
