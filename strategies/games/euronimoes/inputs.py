"""What the network is told about Euronimoes: above all, for each tile, where it is and the best that it could score.

A take is described before its placement, and one from the pile before the tile is seen.
"""

import numpy as np

from dominolab.sim.core.dominoes import HIGH, LOW, NUMBERS, SUIT, TILE_OF, TILES
from dominolab.sim.core.moves import MoveList, score_in
from dominolab.sim.core.streams import Stream
from dominolab.sim.core.table import next_seat
from dominolab.sim.games.euronimoes.board import Layout, copy_layout, masks_at, pair_of, unpack
from dominolab.sim.games.euronimoes.fits import ANY, best_change, revise_fits, update_fits
from dominolab.sim.games.euronimoes.legality import lone_rows
from dominolab.sim.games.euronimoes.placing import place
from dominolab.sim.games.euronimoes.play import PILE, chips_kept, is_placement
from dominolab.sim.games.euronimoes.rules import MAX_SLOTS
from dominolab.sim.games.euronimoes.state import KINDS, MAX_HAND, PLAY_OUT, View
from dominolab.sim.native.bits import count_bits, has_bit, lowest_bit, widen, without_lowest
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import clear, copy_until
from dominolab.sim.native.record import Record, array
from dominolab.strategies.games.euronimoes.candidates import list_candidates
from dominolab.strategies.games.euronimoes.features import context_of
from dominolab.strategies.games.euronimoes.openings import stacks_after
from dominolab.strategies.parts.inputs import EMPTY, SLOTS, Numbering, clamp

HAND, MARKET, UNSEEN = range(3)
GRADES = 14  # of a score change, from BEST_GRADE up
BEST_GRADE = -5
NO_CHANGE = 50
_HALVES = 64  # in a table by tile, the fits that name only one half start here


def _entry(a: int, b: int) -> int:
    if max(a, b) < NUMBERS:
        return int(TILE_OF[a, b])
    return _HALVES + min(a, b) if max(a, b) == ANY else 2 * _HALVES - 1


ENTRY_OF = np.array([_entry(pair >> 4, pair & 15) for pair in range(256)], np.int8)
FRESH = np.array([low if high == low + 1 else low + high for low, high in TILES] + [NO_CHANGE] * (128 - KINDS), np.int8)

_inputs = Numbering()
TILE = _inputs.block(KINDS, 3, GRADES)
# For a tile in reach: its grade; where a tile is that could then go on top; and whether the hand can make it a stack.
PROSPECT = _inputs.block(2, GRADES, 4, 2)
OFFER = _inputs.block(MAX_SLOTS, GRADES, 2)  # a Market slot, its tile's grade, and whether I can pay for it
THEIR_OFFER = _inputs.block(MAX_SLOTS, GRADES, 2)
OFFERED_TILE = _inputs.block(3, KINDS)  # in the first slot, the second, or a later one
THEIR_TILE = _inputs.block(2, GRADES)  # seen to be in their hand, or certainly there
THEIR_UNSEEN = _inputs.block(2, 16)  # the mean grade of the unseen tiles for them, and how many would score
RUN_END = _inputs.block(NUMBERS, 5, 4)  # a number, what it scores with a free other half, and in how many places
EXPOSED = _inputs.block(NUMBERS, 4, 3)  # a number, its ground cells with room beside them, and its tiles in my hand
RUN = _inputs.block(8, 8, 4)  # a run of three or more: its length, its lowest number, and which ends can grow
TOWER = _inputs.block(4, 3)  # stacks of unseen tiles that would open another: how many, and where that tile is
CHIPS = _inputs.block(2, 7, 8)  # mine or theirs, by my plays left
CLOCK = _inputs.block(20, 3)  # my plays left; after a placement, a purchase or a blind draw
SUPPLY = _inputs.block(24, 3)
COUNT = _inputs.count

# The slots. The first are one for each tile.
_HAND = KINDS
_MARKET = _HAND + MAX_HAND - 1
_MARKET_SHOWN = 6
_RUN_ENDS = _MARKET + 4 * _MARKET_SHOWN
_EXPOSED = _RUN_ENDS + NUMBERS
_RUNS = _EXPOSED + NUMBERS
_RUNS_SHOWN = 6
_THEIR_TILES = _RUNS + _RUNS_SHOWN
_THEIR_TILES_SHOWN = 4
_TOWERS = _THEIR_TILES + _THEIR_TILES_SHOWN
_OTHER = _TOWERS + 3


class Reach(Record):
    """Where the tiles are, as the move leaves them."""

    hand: int
    market: int
    unseen: int
    chips: int
    market_size: int
    offers: list[int] = array("i8", MAX_SLOTS)


class Memo(Record):
    layout: Layout  # a copy, in which placements are tried
    slots: list[int] = array("i2", SLOTS)  # those about the next player
    best: list[int] = array("i1", 128)  # by ENTRY_OF: the lowest score change
    places: list[int] = array("i1", 128)  # and the number of fits
    opens: list[int] = array("i8", _HALVES)  # by tile: those that could go on top after one of its better fits
    exposed: list[int] = array("i1", 16)
    theirs: list[int] = array("i1", _HALVES)  # by tile: its grade for the next player
    reach: Reach
    hand: int
    twice_in_hand: int
    unseen: int
    plays_left: int


@inline
def _is_last_play(view: View) -> bool:
    return view.market_size == 0 and not view.taking and view.held[view.seat] <= 2 - (view.rules.ending == PLAY_OUT)


@inline
def _end_scores(view: View) -> bool:
    return view.custom != 0 or view.rules.hand_points > 0


@inline
def is_small(view: View) -> bool:
    """Where nothing is scored at the end, `describe` already makes a seat's last play exact."""
    return _is_last_play(view) and _end_scores(view) and view.held[0] + view.held[1] <= 4


@inline
def _grade(change: int) -> int:
    return clamp(change, BEST_GRADE, BEST_GRADE + GRADES - 1)


@inline
def propose(view: View, memo: Memo, breadth: int, stream: Stream, listed: MoveList) -> None:
    context = context_of(view)
    list_candidates(view, context, breadth, stream, listed)
    copy_layout(memo.layout, view.layouts[view.seat])
    memo.hand = memo.twice_in_hand = 0
    for slot in range(view.held[view.seat]):
        memo.twice_in_hand |= memo.hand & (1 << view.hand[slot])
        memo.hand |= 1 << view.hand[slot]
    memo.unseen, memo.plays_left = context.unseen, context.plays_left
    _describe_next_player(view, memo)
    if view.pile_size == 0:
        memo.unseen = 0


@step
def _describe_next_player(view: View, memo: Memo) -> None:
    seat = next_seat(view, view.seat)
    layout, slots, shown = view.layouts[seat], memo.slots, 0
    update_fits(layout)
    clear(slots)
    for slot in range(view.market_size):
        memo.theirs[view.market[slot]] = _grade(best_change(layout, view.market[slot]))
    is_open, grades, scoring = view.pile_size == 0 and view.players == 2, 0, 0
    for tile in range(view.rules.kinds):
        is_unseen = has_bit(memo.unseen, tile)
        if not (is_unseen or view.bought[seat][tile]):
            continue
        change = best_change(layout, tile)
        grades, scoring = grades + _grade(change) * is_unseen, scoring + (change < 0) * is_unseen
        if (is_open or view.bought[seat][tile]) and shown < _THEIR_TILES_SHOWN:
            slots[_THEIR_TILES + shown], shown = THEIR_TILE + is_open * GRADES + _grade(change), shown + 1
    if not is_open:
        unseen = max(count_bits(memo.unseen), 1)
        slots[_OTHER] = THEIR_UNSEEN + clamp(2 * grades // unseen, 6, 21)
        slots[_OTHER + 1] = THEIR_UNSEEN + 16 + 15 * scoring // unseen
    slots[_OTHER + 2] = CHIPS + (7 + min(view.chips[seat], 6)) * 8 + min(memo.plays_left, 7)


@inline
def describe(view: View, memo: Memo, move: int, lead: int, slots: list[int]) -> int:
    for slot in range(SLOTS):
        slots[slot] = memo.slots[slot]
    kind = 0 if is_placement(move) else 2 if move == PILE else 1
    plays_left, reach = memo.plays_left, memo.reach
    slots[_OTHER + 3] = CLOCK + min(plays_left, 19) * 3 + kind
    slots[_OTHER + 4] = SUPPLY + min(view.pile_size + view.market_size, 23) * 3 + kind
    if _is_last_play(view) and not _end_scores(view):
        return 0  # the layout can score no more, so all placements look alike and the best is the cheapest
    reach.hand, reach.unseen, reach.chips = memo.hand, memo.unseen, view.chips[view.seat]
    if kind:
        _note_take(view, reach, move)
    else:
        a, b, x, y, vertical = unpack(move)
        _note_market(view, reach, MAX_SLOTS)
        reach.hand &= ~(1 << TILE_OF[a, b]) | memo.twice_in_hand
        place(memo.layout, a, b, x, y, vertical)
        revise_fits(memo.layout)
    slots[_OTHER + 5] = CHIPS + min(reach.chips, 6) * 8 + min(plays_left, 7)
    _describe_layout(view, memo, slots)
    if kind == 0:
        _take_back(memo.layout, view.layouts[view.seat], move)
    return 2 * ((plays_left > 1) + (plays_left > 4) + (plays_left > 8)) + (kind > 0)


@inline
def _take_back(tried: Layout, real: Layout, move: int) -> None:
    if tried.origin_y != real.origin_y:
        copy_layout(tried, real)
        return
    _, _, x, _, vertical = unpack(move)
    copy_until(tried, real, "lowest_change")
    for position in range(real.fit_count):
        tried.fits[position] = real.fits[position]
    for column in range(x - 1, x + 2 - vertical):
        tried.columns[column] = real.columns[column]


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
        reach.offers[reach.market_size], reach.market_size = view.market[0], reach.market_size + 1
        reach.market |= 1 << view.market[0]
    if take != PILE:
        reach.hand |= 1 << view.market[take - 1]


@step
def _describe_layout(view: View, memo: Memo, slots: list[int]) -> None:
    reach, best = memo.reach, memo.best
    _go_through_fits(memo, slots)
    exposed = _go_through_columns(memo, slots)
    tiles = reach.hand | reach.market | reach.unseen
    while tiles:
        tile, tiles = lowest_bit(tiles), without_lowest(tiles)
        low, high = widen(LOW[tile]), widen(HIGH[tile])
        best[tile] = min(best[tile], best[_HALVES + low] + high, best[_HALVES + high] + low)
        where = HAND if has_bit(reach.hand, tile) else MARKET if has_bit(reach.market, tile) else UNSEEN
        slots[tile] = TILE + (tile * 3 + where) * GRADES + _grade(best[tile])
    for number in range(memo.layout.scoring.max_pip + 1):
        change, places = best[_HALVES + number], min(memo.places[_HALVES + number], 4)
        slots[_RUN_ENDS + number] = RUN_END + (number * 5 + clamp(change, -3, 1)) * 4 + places - 1 if places else EMPTY
        in_hand = min(count_bits(reach.hand & SUIT[number]), 2)
        slots[_EXPOSED + number] = EXPOSED + (number * 4 + min(memo.exposed[number], 3)) * 3 + in_hand
    tiles, place_in_hand = reach.hand, 0
    while tiles:
        tile, tiles = lowest_bit(tiles), without_lowest(tiles)
        slots[_HAND + place_in_hand], place_in_hand = _prospect(memo, tile, HAND, exposed), place_in_hand + 1
    their_chips = view.chips[next_seat(view, view.seat)]
    for slot in range(min(reach.market_size, _MARKET_SHOWN)):
        tile, price, own = reach.offers[slot], view.rules.prices[slot], slots[_MARKET + 4 * slot :]
        own[0] = _prospect(memo, tile, MARKET, exposed)
        own[1] = OFFER + (slot * GRADES + _grade(best[tile])) * 2 + (price <= reach.chips)
        own[2] = THEIR_OFFER + (slot * GRADES + memo.theirs[tile]) * 2 + (price <= their_chips)
        own[3] = OFFERED_TILE + min(slot, 2) * KINDS + tile


@inline
def _nearest(reach: Reach, tiles: int) -> int:
    """3 if one of some tiles is in the hand, 2 in the Market, 1 unseen, and otherwise 0."""
    return max(3 * (tiles & reach.hand != 0), 2 * (tiles & reach.market != 0), int(tiles & reach.unseen != 0))


@inline
def _prospect(memo: Memo, tile: int, where: int, exposed: int) -> int:
    low, high, others = LOW[tile], HIGH[tile], memo.reach.hand & ~(1 << tile)
    can_set_up = (has_bit(exposed, low) & (others & SUIT[high] != 0)) | (
        has_bit(exposed, high) & (others & SUIT[low] != 0)
    )
    follows = _nearest(memo.reach, memo.opens[tile] & ~(1 << tile))
    return PROSPECT + ((where * GRADES + _grade(memo.best[tile])) * 4 + follows) * 2 + int(can_set_up)


@inline
def _go_through_fits(memo: Memo, slots: list[int]) -> None:
    layout, reach, towers = memo.layout, memo.reach, 0
    for entry in range(128):
        memo.best[entry], memo.places[entry] = FRESH[entry], 0
    clear(memo.opens)
    near = reach.hand | reach.market
    for position in range(layout.fit_count):
        fit = widen(layout.fits[position])
        entry, change = widen(ENTRY_OF[pair_of(fit)]), max(score_in(fit), -NO_CHANGE)
        memo.best[entry], memo.places[entry] = min(memo.best[entry], change), min(memo.places[entry] + 1, 9)
        if (entry < _HALVES) & has_bit(near | (reach.unseen if change < -1 else 0), entry & 63):
            opened = stacks_after(layout, fit) & ~(1 << entry)
            memo.opens[entry] |= opened
            towers += (not has_bit(near, entry)) << (8 * _nearest(reach, opened))
    for where in range(3):
        count = min((towers >> (8 * where + 8)) & 255, 3)
        slots[_TOWERS + where] = TOWER + count * 3 + where if count else EMPTY


@inline
def _go_through_columns(memo: Memo, slots: list[int]) -> int:
    """Note the long runs, and the numbers on ground cells that have room beside them. Gives a mask of those."""
    layout, exposed, runs = memo.layout, 0, 0
    clear(memo.exposed)
    for x in range(layout.left, layout.right + 1):
        column = layout.columns[x]
        occupied = column.masks.occupied
        rows = occupied & (lone_rows(masks_at(layout, x - 1)) | lone_rows(masks_at(layout, x + 1)))
        while rows:
            y, rows = lowest_bit(rows), without_lowest(rows)
            memo.exposed[column.number[y]] += column.level[y] == 1
            exposed |= (column.level[y] == 1) << column.number[y]
        starts = occupied & ~(occupied << 1) & (occupied >> 1) & (occupied >> 2)
        while starts and runs < _RUNS_SHOWN:
            y, starts = lowest_bit(starts), without_lowest(starts)
            length = lowest_bit(~occupied >> y)
            low = min(column.number[y], column.number[y + length - 1])
            high, live = low + length - 1, memo.reach.hand | memo.reach.market | memo.reach.unseen
            grows_down = low > 0 and SUIT[low - 1] & live != 0
            grows_up = high < layout.scoring.max_pip and SUIT[high + 1] & live != 0
            slots[_RUNS + runs], runs = RUN + ((length - 3) * 8 + low) * 4 + 2 * grows_down + grows_up, runs + 1
    return exposed
