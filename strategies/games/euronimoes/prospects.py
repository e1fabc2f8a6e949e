"""What each tile still in play could do in the mover's layout."""

import numpy as np

from dominolab.sim.core.dominoes import HIGH, LOW, NUMBERS, SUIT, TILE_OF, TILES
from dominolab.sim.core.moves import score_in
from dominolab.sim.core.state import next_seat
from dominolab.sim.games.euronimoes.board import MAX_FITS, Layout, masks_at, pair_of, unpack
from dominolab.sim.games.euronimoes.fits import ANY
from dominolab.sim.games.euronimoes.legality import lone_rows
from dominolab.sim.games.euronimoes.rules import MAX_SLOTS
from dominolab.sim.games.euronimoes.state import KINDS, View
from dominolab.sim.native.bits import bit_at, count_bits, has_bit, lowest_bit, select, widen, without_lowest
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import clear
from dominolab.sim.native.record import Record, array
from dominolab.strategies.games.euronimoes.numbering import (
    AT_EXPOSED,
    AT_HAND,
    AT_MARKET,
    AT_RUN_ENDS,
    AT_RUNS,
    AT_TOWERS,
    EXPOSED,
    GRADES,
    HAND,
    HAND_SHOWN,
    MARKET,
    MARKET_SHOWN,
    NO_CHANGE,
    OFFER,
    OFFERED_TILE,
    PLAN,
    PROSPECT,
    RUN,
    RUN_END,
    RUNS_SHOWN,
    THEIR_OFFER,
    TILE,
    TOWER,
    UNSEEN,
    grade_of,
)
from dominolab.strategies.games.euronimoes.openings import PARTNERS, stack_with, stacks_after
from dominolab.strategies.parts.inputs import EMPTY, SLOTS, clamp

HALVES = 64  # in a table by tile, the fits that name only one half start here


def _entry(a: int, b: int) -> int:
    if max(a, b) < NUMBERS:
        return int(TILE_OF[a, b])
    return HALVES + min(a, b) if max(a, b) == ANY else 2 * HALVES - 1


ENTRY_OF = np.array([_entry(pair >> 4, pair & 15) for pair in range(256)], np.int8)
FRESH = np.array([low if high == low + 1 else low + high for low, high in TILES] + [NO_CHANGE] * (128 - KINDS), np.int8)

_IN_MASK = (np.arange(1 << NUMBERS) >> np.arange(NUMBERS)[:, None]) & 1
# [a number][a mask of numbers]: the tiles that show the number and one of those
WITH_ANY_OF = (1 << TILE_OF[:NUMBERS, :NUMBERS].astype(np.int64)) @ _IN_MASK
FIT_SLACK = 2  # a placement this much worse than a tile's best may still be made for what it opens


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
    slots: list[int] = array("i2", SLOTS)  # the part of the description that all moves share
    best: list[int] = array("i1", 128)  # by ENTRY_OF: the lowest score change
    places: list[int] = array("i1", 128)  # and the number of fits
    opens: list[int] = array("i8", HALVES)  # by tile: those that could go on top after one of its better fits
    end_opens: list[int] = array("i8", 16)  # by number: the tiles that could go on top after it continues a run
    beside_end: list[int] = array("i8", 16)  # and the numbers that the tile's free half could then lie beside
    exposed: list[int] = array("i1", 16)  # by number: its ground cells that have room beside them
    exposed_numbers: int  # a mask of the numbers that `exposed` counts
    whole_fits: list[int] = array("i4", MAX_FITS + 1)  # the fits that name both halves and are worth a closer look
    half_fits: list[int] = array("i4", MAX_FITS + 1)
    towers: list[int] = array("i8", MAX_FITS + 1)  # for each stack of an unseen tile, the tiles that could go on it
    tower_count: int
    theirs: list[int] = array("i1", HALVES)  # by tile: its grade for the next player
    reach: Reach
    hand: int
    twice_in_hand: int
    unseen: int
    plays_left: int
    is_finished: bool  # after this placement, the layout can score no more


@step
def survey_layout(memo: Memo, slots: list[int]) -> None:
    """Find what each live tile could score in `memo.layout`, and fill the slots for the tiles and the long runs.

    These are the same whichever tile is taken, but for that tile's own slot.
    """
    reach = memo.reach
    best = memo.best
    _go_through_fits(memo)
    _go_through_columns(memo, slots)
    tiles = reach.hand | reach.market | reach.unseen
    while tiles:
        tile, tiles = lowest_bit(tiles), without_lowest(tiles)
        low, high = widen(LOW[tile]), widen(HIGH[tile])
        best[tile] = min(best[tile], best[HALVES + low] + high, best[HALVES + high] + low)
        describe_tile(memo, tile, slots)
    _add_half_fits(memo, reach.hand | reach.market)


@inline
def describe_tile(memo: Memo, tile: int, slots: list[int]) -> None:
    where = select(has_bit(memo.reach.hand, tile), HAND, UNSEEN - bit_at(memo.reach.market, tile))
    slots[tile] = TILE + (tile * 3 + where) * GRADES + grade_of(memo.best[tile])


@step
def describe_reach(view: View, memo: Memo, slots: list[int]) -> None:
    """Fill the slots that depend on where the useful tiles are: in the hand, in the Market or unseen.

    `survey_layout` must have run first.
    """
    reach = memo.reach
    best = memo.best
    exposed = memo.exposed_numbers
    _describe_towers(memo, slots)
    for number in range(memo.layout.scoring.max_pip + 1):
        change = best[HALVES + number]
        places = min(memo.places[HALVES + number], 3)
        end = ((number * 5 + clamp(change, -3, 1)) * 3 + places - 1) * 4 + _nearest(reach, memo.end_opens[number])
        slots[AT_RUN_ENDS + number] = select(places, RUN_END + end, EMPTY)
        in_hand = min(count_bits(reach.hand & SUIT[number]), 2)
        slots[AT_EXPOSED + number] = EXPOSED + (number * 4 + min(memo.exposed[number], 3)) * 3 + in_hand
    by_hand, by_market = _opened_by(memo, reach.hand), _opened_by(memo, reach.market)
    tiles = reach.hand
    shown = 0
    while tiles and shown < HAND_SHOWN:
        tile, tiles = lowest_bit(tiles), without_lowest(tiles)
        _describe_near(memo, tile, HAND, exposed, by_hand, by_market, slots[AT_HAND + 2 * shown :])
        shown += 1
    their_chips = view.chips[next_seat(view, view.seat)]
    for slot in range(min(reach.market_size, MARKET_SHOWN)):
        tile = reach.offers[slot]
        price = view.rules.prices[slot]
        offer_slots = slots[AT_MARKET + 5 * slot :]
        _describe_near(memo, tile, MARKET, exposed, by_hand, by_market, offer_slots)
        offer_slots[2] = OFFER + (slot * GRADES + grade_of(best[tile])) * 2 + (price <= reach.chips)
        offer_slots[3] = THEIR_OFFER + (slot * GRADES + memo.theirs[tile]) * 2 + (price <= their_chips)
        offer_slots[4] = OFFERED_TILE + min(slot, 2) * KINDS + tile


@inline
def _add_half_fits(memo: Memo, tiles: int) -> None:
    """Complete `memo.opens` for the mask `tiles` with the fits that name only one half."""
    while tiles:
        tile, tiles = lowest_bit(tiles), without_lowest(tiles)
        low = widen(LOW[tile])
        high = widen(HIGH[tile])
        opens = memo.opens[tile]
        for named, free in ((low, high), (high, low)):
            is_fair = memo.best[HALVES + named] + free <= memo.best[tile] + FIT_SLACK
            opens |= select(is_fair, memo.end_opens[named] | WITH_ANY_OF[free, memo.beside_end[named]], 0)
        memo.opens[tile] = opens & ~(1 << tile)


@inline
def _opened_by(memo: Memo, tiles: int) -> int:
    opened = 0
    while tiles:
        opened, tiles = opened | memo.opens[lowest_bit(tiles)], without_lowest(tiles)
    return opened


@inline
def _nearest(reach: Reach, tiles: int) -> int:
    """3 if any tile in the mask `tiles` is in the hand, else 2 if in the Market, 1 if unseen, and otherwise 0."""
    in_market = reach.hand | reach.market
    return int(tiles & reach.hand != 0) + int(tiles & in_market != 0) + int(tiles & (in_market | reach.unseen) != 0)


@inline
def _describe_near(
    memo: Memo, tile: int, where: int, exposed: int, by_hand: int, by_market: int, slots: list[int]
) -> None:
    reach = memo.reach
    low = LOW[tile]
    high = HIGH[tile]
    opens = memo.opens[tile]
    others = reach.hand & ~(1 << tile)
    graded = where * GRADES + grade_of(memo.best[tile])
    slots[0] = PROSPECT + (graded * 4 + _nearest(reach, opens)) * 4 + min(count_bits(opens & reach.unseen), 3)
    afresh = (has_bit(exposed, low) & (others & SUIT[high] != 0)) | (has_bit(exposed, high) & (others & SUIT[low] != 0))
    set_up = max(3 * has_bit(by_hand, tile), 2 * has_bit(by_market, tile), int(afresh))
    slots[1] = PLAN + (graded * 4 + set_up) * 4 + _nearest(reach, PARTNERS[tile] & ~(1 << tile))


@inline
def _go_through_fits(memo: Memo) -> None:
    """Note each tile's best score change, its number of fits, and the stacks that they would open.

    The fits are sorted into two lists first, since the processor cannot predict which kind comes next.
    """
    layout = memo.layout
    near = memo.reach.hand | memo.reach.market
    for entry in range(128):
        memo.best[entry] = FRESH[entry]
        memo.places[entry] = 0
    clear(memo.opens)
    clear(memo.end_opens)
    clear(memo.beside_end)
    wholes = halves = towers = 0
    for position in range(layout.fit_count):
        memo.whole_fits[wholes] = memo.half_fits[halves] = fit = widen(layout.fits[position])
        entry = widen(ENTRY_OF[pair_of(fit)])
        change = max(score_in(fit), -NO_CHANGE)
        memo.best[entry] = min(memo.best[entry], change)
        memo.places[entry] = min(memo.places[entry] + 1, 9)
        wholes += (entry < HALVES) & has_bit(near | select(change < -1, memo.reach.unseen, 0), entry & 63)
        halves += (entry >= HALVES) & (entry < HALVES + NUMBERS)
    for position in range(wholes):
        fit = widen(memo.whole_fits[position])
        tile = widen(ENTRY_OF[pair_of(fit)])
        memo.towers[towers] = opened = stacks_after(layout, fit) & ~(1 << tile)
        memo.opens[tile] |= opened
        towers += bit_at(~near, tile) & (opened != 0)
    memo.tower_count = towers
    for position in range(halves if layout.max_level > 1 else 0):
        _note_half_fit(memo, widen(memo.half_fits[position]))


@inline
def _describe_towers(memo: Memo, slots: list[int]) -> None:
    counts = 0  # a byte for each result of `_nearest`
    for tower in range(memo.tower_count):
        counts += 1 << (8 * _nearest(memo.reach, memo.towers[tower]))
    for where in range(3):
        count = min((counts >> (8 * where + 8)) & 255, 3)
        slots[AT_TOWERS + where] = select(count, TOWER + count * 3 + where, EMPTY)


@inline
def _note_half_fit(memo: Memo, fit: int) -> None:
    layout = memo.layout
    first, second, x, y, _ = unpack(fit)
    number = min(first, second)
    end = x + (first == ANY)
    outward = select(first == ANY, 1, -1)
    along_run = stack_with(layout, number, 1, end, y - 1) | stack_with(layout, number, 1, end, y + 1)
    memo.end_opens[number] |= along_run | stack_with(layout, number, 1, end + outward, y)
    beyond = layout.columns[end - 2 * outward]
    is_ground = has_bit(beyond.masks.occupied, y) & (beyond.level[y] == 1)
    memo.beside_end[number] |= is_ground << (beyond.number[y] & 15)


@inline
def _go_through_columns(memo: Memo, slots: list[int]) -> None:
    """Note the long runs, and the numbers on ground cells that have room beside them."""
    layout = memo.layout
    exposed = 0
    runs = 0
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
        while starts and runs < RUNS_SHOWN:
            y, starts = lowest_bit(starts), without_lowest(starts)
            length = lowest_bit(~occupied >> y)
            low = min(column.number[y], column.number[y + length - 1])
            high = low + length - 1
            live = memo.reach.hand | memo.reach.market | memo.reach.unseen
            grows_down = low > 0 and SUIT[low - 1] & live != 0
            grows_up = high < layout.scoring.max_pip and SUIT[high + 1] & live != 0
            slots[AT_RUNS + runs] = RUN + ((length - 3) * 8 + low) * 4 + 2 * grows_down + grows_up
            runs += 1
    memo.exposed_numbers = exposed
