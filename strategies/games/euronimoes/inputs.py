"""What the network is told about Euronimoes: above all, for each tile, where it is and the best that it could score.

A take is described before its placement, and one from the pile before the tile is seen.
"""

import numpy as np

from dominolab.sim.core.custom import FINAL, rule_book
from dominolab.sim.core.dominoes import NUMBERS, TILE_OF
from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.state import next_seat
from dominolab.sim.core.streams import Stream, branch
from dominolab.sim.games.euronimoes.board import Layout, copy_layout, masks_at, showing, unpack
from dominolab.sim.games.euronimoes.fits import best_change, revise_fits, update_fits
from dominolab.sim.games.euronimoes.placing import place
from dominolab.sim.games.euronimoes.play import PILE, chips_kept, is_placement
from dominolab.sim.games.euronimoes.rules import MAX_SLOTS
from dominolab.sim.games.euronimoes.state import PLAY_OUT, View
from dominolab.sim.native.bits import count_bits, has_bit, lowest_bit, widen, without_lowest
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import clear, copy_record, copy_until
from dominolab.strategies.games.euronimoes.candidates import is_hopeless as is_hopeless
from dominolab.strategies.games.euronimoes.candidates import list_candidates, list_last_plays
from dominolab.strategies.games.euronimoes.features import context_of
from dominolab.strategies.games.euronimoes.numbering import (
    AT_OTHER,
    AT_THEIR_TILES,
    BARGAIN,
    CHIPS,
    CLOCK,
    GRADES,
    HAND_BEST,
    MY_UNSEEN,
    NO_CHANGE,
    SUPPLY,
    THEIR_TILE,
    THEIR_TILES_SHOWN,
    THEIR_UNSEEN,
    grade_of,
)
from dominolab.strategies.games.euronimoes.prospects import Memo, Reach, describe_reach, describe_tile, survey_layout
from dominolab.strategies.parts.inputs import SLOTS, clamp

NUMBER_FACTORS = np.random.RandomState(0).randint(0, 1 << 62, NUMBERS, np.int64) | 1  # arbitrary odd numbers


@inline
def _is_last_play(view: View) -> bool:
    return view.market_size == 0 and not view.taking and view.held[view.seat] <= 2 - (view.rules.ending == PLAY_OUT)


@inline
def _end_scores(view: View) -> bool:
    has_final = False
    for number in range(rule_book(view).count if view.custom else 0):
        has_final |= rule_book(view).entries[number].kind == FINAL
    return has_final or view.rules.hand_points > 0


@inline
def position_key(view: View) -> int:
    """The other layout is left out: it hardly bears on the choice, so one valuation serves for all its placements."""
    seat = view.seat
    layout = view.layouts[seat]
    key = branch(view.scores[seat], (view.chips[seat] * 2 + view.taking) * 2 + seat)
    hand = 0
    for slot in range(view.held[seat]):
        hand += branch(0, view.hand[slot])  # a sum, since their order does not matter
    key = branch(key, hand)
    for slot in range(view.market_size):
        key = branch(key, view.market[slot])
    for x in range(layout.left, layout.right + 1):
        masks = masks_at(layout, x)
        column = branch(masks.stack_across, masks.stack_down) + x
        for number in range(layout.scoring.max_pip + 1):
            column += showing(masks, number) * NUMBER_FACTORS[number]
        key = branch(key, column)
    return key


@inline
def is_small(view: View) -> bool:
    """Whether to search to the end: only on last plays, and only if something is scored when the game ends.

    Otherwise `describe` already makes a seat's last play exact.
    """
    return _is_last_play(view) and _end_scores(view) and view.held[0] + view.held[1] <= 4


@inline
def are_alike(view: View, move: int, other: int) -> bool:
    return False


@inline
def propose(view: View, memo: Memo, breadth: int, stream: Stream, listed: MoveList) -> None:
    context = context_of(view)
    memo.is_finished = _is_last_play(view) and not _end_scores(view)
    if memo.is_finished:
        list_last_plays(view, breadth, listed)
    else:
        list_candidates(view, context, breadth, stream, listed)
        copy_layout(memo.layout, view.layouts[view.seat])
    memo.hand = memo.twice_in_hand = 0
    for slot in range(view.held[view.seat]):
        memo.twice_in_hand |= memo.hand & (1 << view.hand[slot])
        memo.hand |= 1 << view.hand[slot]
    memo.unseen = context.unseen
    memo.plays_left = context.plays_left
    _describe_next_player(view, memo)
    if view.pile_size == 0:
        memo.unseen = 0
    if view.taking:
        memo.reach.hand, memo.reach.unseen = memo.hand, memo.unseen
        _note_market(view, memo.reach, MAX_SLOTS)
        survey_layout(memo, memo.slots)


@step
def _describe_next_player(view: View, memo: Memo) -> None:
    seat = next_seat(view, view.seat)
    layout = view.layouts[seat]
    slots = memo.slots
    shown = 0
    update_fits(layout)
    clear(slots)
    for slot in range(view.market_size):
        memo.theirs[view.market[slot]] = grade_of(best_change(layout, view.market[slot]))
    is_open = view.pile_size == 0 and view.players == 2
    grades = 0
    scoring = 0
    for tile in range(view.rules.kinds):
        is_unseen = has_bit(memo.unseen, tile)
        if not (is_unseen or view.bought[seat][tile]):
            continue
        change = best_change(layout, tile)
        grades += grade_of(change) * is_unseen
        scoring += (change < 0) * is_unseen
        if (is_open or view.bought[seat][tile]) and shown < THEIR_TILES_SHOWN:
            slots[AT_THEIR_TILES + shown] = THEIR_TILE + is_open * GRADES + grade_of(change)
            shown += 1
    if not is_open:
        unseen = max(count_bits(memo.unseen), 1)
        slots[AT_OTHER] = THEIR_UNSEEN + clamp(2 * grades // unseen, 6, 21)
        slots[AT_OTHER + 1] = THEIR_UNSEEN + 16 + 15 * scoring // unseen
    slots[AT_OTHER + 2] = CHIPS + (7 + min(view.chips[seat], 6)) * 8 + min(memo.plays_left, 7)


@inline
def describe(view: View, memo: Memo, move: int, lead: int, slots: list[int]) -> int:
    for slot in range(SLOTS):
        slots[slot] = memo.slots[slot]
    kind = 0 if is_placement(move) else 2 if move == PILE else 1
    plays_left = memo.plays_left
    reach = memo.reach
    slots[AT_OTHER + 3] = CLOCK + min(plays_left, 19) * 3 + kind
    slots[AT_OTHER + 4] = SUPPLY + min(view.pile_size + view.market_size, 23) * 3 + kind
    if memo.is_finished:
        return 0  # the layout can score no more, so all placements look alike and the best is the cheapest
    reach.hand = memo.hand
    reach.unseen = memo.unseen
    reach.chips = view.chips[view.seat]
    if kind:
        _note_take(view, reach, move)
        describe_tile(memo, view.market[max(move - 1, 0)], slots)
    else:
        a, b, x, y, vertical = unpack(move)
        _note_market(view, reach, MAX_SLOTS)
        reach.hand &= ~(1 << TILE_OF[a, b]) | memo.twice_in_hand
        place(memo.layout, a, b, x, y, vertical)
        revise_fits(memo.layout)
        survey_layout(memo, slots)
    slots[AT_OTHER + 5] = CHIPS + min(reach.chips, 6) * 8 + min(plays_left, 7)
    describe_reach(view, memo, slots)
    _describe_best_tiles(view, memo, kind, slots[AT_OTHER + 6 :])
    if kind == 0:
        _undo_placement(memo.layout, view.layouts[view.seat], move)
    return 2 * ((plays_left > 1) + (plays_left > 4) + (plays_left > 8)) + (kind > 0)


@inline
def _undo_placement(tried: Layout, real: Layout, move: int) -> None:
    if tried.origin_y != real.origin_y:
        copy_layout(tried, real)
        return
    _, _, x, _, vertical = unpack(move)
    copy_until(tried, real, "lowest_change")
    for position in range(real.fit_count):
        tried.fits[position] = real.fits[position]
    for column in range(x - 1, x + 2 - vertical):
        copy_record(tried.columns[column], real.columns[column])


@inline
def _note_market(view: View, reach: Reach, gone: int) -> None:
    reach.market = reach.market_size = 0
    for slot in range(view.market_size):
        reach.offers[reach.market_size] = view.market[slot]
        reach.market |= (slot != gone) << view.market[slot]
        reach.market_size += slot != gone


@inline
def _note_take(view: View, reach: Reach, take: int) -> None:
    reach.chips += chips_kept(view, take)
    rotates = take == PILE and view.rules.market_rotates
    _note_market(view, reach, 0 if rotates else take - 1)
    if rotates:
        reach.offers[reach.market_size] = view.market[0]
        reach.market_size += 1
        reach.market |= 1 << view.market[0]
    if take != PILE:
        reach.hand |= 1 << view.market[take - 1]


@inline
def _describe_best_tiles(view: View, memo: Memo, kind: int, slots: list[int]) -> None:
    """Fill `slots` with the two best grades in the hand and in the Market, and the unseen tiles' mean grade.

    The network adds its inputs, so it would be slow to learn to pick out the best by itself.
    """
    reach = memo.reach
    best = NO_CHANGE
    second = NO_CHANGE
    tiles = memo.reach.hand
    while tiles:
        change, tiles = widen(memo.best[lowest_bit(tiles)]), without_lowest(tiles)
        best, second = min(best, change), min(second, max(best, change))
    slots[0] = HAND_BEST + ((kind > 0) * GRADES + grade_of(best)) * GRADES + grade_of(second)
    best = second = NO_CHANGE
    for slot in range(reach.market_size):
        price = view.rules.prices[slot]
        change = memo.best[reach.offers[slot]] + price * view.rules.chip_points + NO_CHANGE * (price > reach.chips)
        best, second = min(best, change), min(second, max(best, change))
    slots[1] = BARGAIN + (kind > 0) * 2 * GRADES + grade_of(best)
    slots[2] = BARGAIN + ((kind > 0) * 2 + 1) * GRADES + grade_of(second)
    grades = 0
    tiles = reach.unseen
    while tiles:
        grades, tiles = grades + grade_of(memo.best[lowest_bit(tiles)]), without_lowest(tiles)
    slots[3] = MY_UNSEEN + kind * 32 + clamp(3 * grades // max(count_bits(reach.unseen), 1), 6, 37)
