"""The `Sampler` of games in one file: a copy of the position, with all that a seat does not know dealt again.

The dealer in core/hidden.py knows only hands and one pile, and it starts again whenever a deal breaks a clue, which
takes ever longer as hands and clues grow. This one deals to any zones in one pass, the most restricted tiles first. Its
deals agree with the clues, but are only roughly equally likely.
"""

from dominolab.sim.core.streams import Stream, below, random_word
from dominolab.sim.native.bits import has_bit
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import scratch_maker
from dominolab.sim.native.record import Record, array
from dominolab.sim.one_file.limits import MOST_TILES
from dominolab.sim.one_file.storage.state import NO_AREA, NO_OWNER, State, View, copy_position, layout_of
from dominolab.sim.one_file.storage.zones import (
    KIND_BITS,
    LAST_POOL,
    cells_of,
    first_clue,
    kind_in,
    pool_of,
    unknown_to,
    with_kind,
)

_UNDEALT = (1 << KIND_BITS) - 1  # as a kind of tile
NO_POOL = -1


class _Stock(Record):
    """The tiles of one pool that are still to be dealt."""

    count: int
    copies: list[int] = array("u1", MOST_TILES)  # by kind
    kinds: list[int] = array("i2", MOST_TILES)


_new_stock = scratch_maker(_Stock)


@step
def guess(view: View, guessed: View, stream: Stream) -> None:
    """Fill `guessed` with a position that the seat to move cannot tell from `view`. It gets no list of offers."""
    copy_position(view, guessed)
    guessed.is_guess = True
    guessed.stream.position = random_word(stream)
    deal_unknown(guessed, 1 << view.seat, stream)
    layout = layout_of(view)
    for index in range(layout.numbers_used):
        if has_bit(view.numbers_unknown_to[index], view.seat):
            rules = layout.numbers[index]
            guessed.numbers[index] = rules.low + below(stream, rules.high - rules.low + 1)


@step
def deal_unknown(view: View, seats: int, stream: Stream) -> None:
    """Deal again, each within its pool, the tiles that none of the seats in the mask `seats` knows."""
    stock = _new_stock()
    pool = _next_pool(view, seats, NO_POOL)
    while pool != NO_POOL:
        _take_up(view, seats, pool, stock)
        for seat in range(view.players):
            if has_bit(view.seats_with_clues, seat):
                _deal_by_clues(view, stock, seat, stream)
        for zone in range(layout_of(view).areas_used):
            for cell in cells_of(view, zone):
                if kind_in(view.cells[cell]) == _UNDEALT:
                    _deal(view, cell, stock, below(stream, stock.count))
        pool = _next_pool(view, seats, pool)


@inline
def _next_pool(view: View, seats: int, last: int) -> int:
    """The lowest pool above `last` that has a tile to be dealt again."""
    lowest = LAST_POOL + 1
    for zone in range(layout_of(view).areas_used):
        for cell in cells_of(view, zone):
            if unknown_to(view.cells[cell]) & seats == seats and pool_of(view.cells[cell]) > last:
                lowest = min(lowest, pool_of(view.cells[cell]))
    return NO_POOL if lowest > LAST_POOL else lowest


@inline
def _take_up(view: View, seats: int, pool: int, stock: _Stock) -> None:
    """The tiles are sorted, so that nothing is left of where they lay."""
    layout = layout_of(view)
    for kind in range(layout.kinds_of_tile):
        stock.copies[kind] = 0
    for zone in range(layout.areas_used):
        for cell in cells_of(view, zone):
            if unknown_to(view.cells[cell]) & seats == seats and pool_of(view.cells[cell]) == pool:
                stock.copies[kind_in(view.cells[cell])] += 1
                view.cells[cell] = with_kind(view.cells[cell], _UNDEALT)
    stock.count = 0
    for kind in range(layout.kinds_of_tile):
        for _ in range(stock.copies[kind]):
            stock.kinds[stock.count] = kind
            stock.count += 1


@inline
def _deal(view: View, cell: int, stock: _Stock, index: int) -> None:
    view.cells[cell] = with_kind(view.cells[cell], stock.kinds[index])
    stock.count -= 1
    stock.kinds[index] = stock.kinds[stock.count]


@inline
def _deal_by_clues(view: View, stock: _Stock, seat: int, stream: Stream) -> None:
    """Fill a hand, oldest tile first. If other hands have taken all that a place allows, it is left to take any."""
    clues = first_clue(view, seat)
    older = 0
    for cell in cells_of(view, layout_of(view).hands + seat):
        if kind_in(view.cells[cell]) == _UNDEALT:
            allowed = 0
            for index in range(stock.count):
                allowed += view.cells[clues + stock.kinds[index]] <= older
            to_skip = below(stream, allowed)
            for index in range(stock.count if allowed else 0):
                to_skip -= view.cells[clues + stock.kinds[index]] <= older
                if to_skip < 0:
                    _deal(view, cell, stock, index)
                    break
        older += unknown_to(view.cells[cell]) != 0


@inline
def copy_offers(source: View, target: View) -> None:
    for index in range(source.offered):
        target.offers[index] = source.offers[index]


@step
def sample_state(view: View, state: State) -> None:
    gather_clues(view, state)
    deal_again(view, state)


@inline
def gather_clues(view: View, state: State) -> None:
    """`deal_again` does all the work. This only marks the deals as too many to be listed."""
    state.hidden.drawable = MOST_TILES


@step
def deal_again(view: View, state: State) -> None:
    guess(view, state.seat_view, state.stream)
    copy_offers(view, state.seat_view)


@inline
def place_hidden(state: State) -> None:
    raise ValueError("the deals of a game in one file are never listed")


@step
def copy_state(source: State, target: State) -> None:
    copy_position(source.seat_view, target.seat_view)
    copy_offers(source.seat_view, target.seat_view)


@step
def nothing_hidden(view: View) -> bool:
    """Also false while the game may yet shuffle or roll. Tiles are as good as seen if they can only be in one hand."""
    layout = layout_of(view)
    if layout.has_later_chance:
        return False
    for index in range(layout.numbers_used):
        if view.numbers_unknown_to[index]:
            return False
    can_all = True
    for seat in range(view.players):
        can_all = can_all and _can_place_every_tile(view, seat)
    return can_all


@inline
def _can_place_every_tile(view: View, seat: int) -> bool:
    layout = layout_of(view)
    holder = NO_AREA
    for zone in range(layout.areas_used):
        area = layout.areas[zone]
        for cell in cells_of(view, zone):
            if has_bit(unknown_to(view.cells[cell]), seat):
                if area.owner == NO_OWNER or has_bit(area.hidden_from, area.owner) or holder not in (NO_AREA, zone):
                    return False
                holder = zone
    return True
