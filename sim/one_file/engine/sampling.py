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
from dominolab.sim.one_file.storage.state import NO_AREA, NOBODY, State, View, copy_position, layout_of
from dominolab.sim.one_file.storage.zones import cell_of, first_clue, kind_in, unknown_to

_UNDEALT = (1 << 8) - 1  # as a kind of tile


class _Pool(Record):
    count: int
    copies: list[int] = array("u1", MOST_TILES)  # by kind
    kinds: list[int] = array("i2", MOST_TILES)


_new_pool = scratch_maker(_Pool)


@step
def guess(view: View, guessed: View, stream: Stream) -> None:
    """Fill `guessed` with a position that the seat to move cannot tell from `view`. It gets no list of offers."""
    copy_position(view, guessed)
    guessed.stream.position = random_word(stream)
    layout = layout_of(view)
    pool = _new_pool()
    _collect_unknown(guessed, pool)
    for seat in range(view.players):
        if seat != view.seat and has_bit(view.seats_with_clues, seat):
            _deal_by_clues(guessed, pool, seat, stream)
    for zone in range(layout.areas_used):
        area = layout.areas[zone]
        if area.room and not area.is_grid:
            for cell in range(area.start + 1, area.start + 1 + view.cells[area.start]):
                if kind_in(guessed.cells[cell]) == _UNDEALT:
                    _deal(guessed, cell, pool, below(stream, pool.count))
    for index in range(layout.numbers_used):
        if has_bit(view.numbers_unknown_to[index], view.seat):
            rules = layout.numbers[index]
            guessed.numbers[index] = rules.low + below(stream, rules.high - rules.low + 1)


@inline
def _collect_unknown(view: View, pool: _Pool) -> None:
    """Take up the tiles that the seat does not know. They are sorted, so that nothing is left of where they lay."""
    layout = layout_of(view)
    for kind in range(layout.kinds_of_tile):
        pool.copies[kind] = 0
    for zone in range(layout.areas_used):
        area = layout.areas[zone]
        if area.room and not area.is_grid:
            for cell in range(area.start + 1, area.start + 1 + view.cells[area.start]):
                if has_bit(unknown_to(view.cells[cell]), view.seat):
                    pool.copies[kind_in(view.cells[cell])] += 1
                    view.cells[cell] = cell_of(_UNDEALT, unknown_to(view.cells[cell]))
    pool.count = 0
    for kind in range(layout.kinds_of_tile):
        for _ in range(pool.copies[kind]):
            pool.kinds[pool.count] = kind
            pool.count += 1


@inline
def _deal(view: View, cell: int, pool: _Pool, index: int) -> None:
    view.cells[cell] = cell_of(pool.kinds[index], unknown_to(view.cells[cell]))
    pool.count -= 1
    pool.kinds[index] = pool.kinds[pool.count]


@inline
def _deal_by_clues(view: View, pool: _Pool, seat: int, stream: Stream) -> None:
    """Fill a hand, oldest tile first. If other hands have taken all that a place allows, it is left to take any."""
    layout = layout_of(view)
    hand = layout.areas[layout.hands + seat].start
    clues = first_clue(view, seat)
    older = 0
    for cell in range(hand + 1, hand + 1 + view.cells[hand]):
        if kind_in(view.cells[cell]) == _UNDEALT:
            allowed = 0
            for index in range(pool.count):
                allowed += view.cells[clues + pool.kinds[index]] <= older
            to_skip = below(stream, allowed)
            for index in range(pool.count if allowed else 0):
                to_skip -= view.cells[clues + pool.kinds[index]] <= older
                if to_skip < 0:
                    _deal(view, cell, pool, index)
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
        if area.room and not area.is_grid:
            for cell in range(area.start + 1, area.start + 1 + view.cells[area.start]):
                if has_bit(unknown_to(view.cells[cell]), seat):
                    if area.owner == NOBODY or has_bit(area.hidden_from, area.owner) or holder not in (NO_AREA, zone):
                        return False
                    holder = zone
    return True
