"""Listing every way in which the hidden tiles can lie, when the clues leave only a few."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, groupby, islice, permutations
from math import comb

from dominolab.sim.core.compiled_game import Sampler
from dominolab.sim.core.hidden import Hidden
from dominolab.sim.core.state import BaseState
from dominolab.sim.native.jit import kernel
from dominolab.sim.position import Position

MOST_DEALS = 120
MOST_DRAWABLE = 5  # more tiles than this have too many orders
MOST_HANDS_TRIED = 1000  # for one seat

Layout = dict[int, int]  # the tile at each place of the hidden hands


class _TooManyError(Exception):
    pass


def possible_deals(position: Position) -> list[Position] | None:
    """A copy of the position for each deal that the seat to move cannot rule out, or None if there are many.

    Tiles that can never be drawn count as one heap, in no order. The starter rule is not used to rule a deal out.
    """
    sampled = position.sampled(0)  # which also gathers the clues
    if position.nothing_hidden():
        return [sampled]
    hidden = sampled.state.hidden
    if hidden.drawable > MOST_DRAWABLE:
        return None
    try:
        orders = list(islice(_orders(hidden), MOST_DEALS + 1))
    except _TooManyError:
        return None
    return [_dealt(sampled, order) for order in orders] if len(orders) <= MOST_DEALS else None


def _orders(hidden: Hidden) -> Iterator[list[int]]:
    """Each order of the hidden tiles that makes a different deal: hands by seat, then the pile from the bottom up."""
    pool = list(map(int, hidden.pool[: hidden.tiles]))
    fits = dict(zip(pool, map(int, hidden.fits), strict=False))
    hands = [list(places) for _, places in groupby(range(hidden.in_hands), lambda place: hidden.places[place].seat)]
    hands.sort(key=lambda places: hidden.places[places[-1]].allowed)
    for layout in _layouts(Counter(pool), hands, fits):
        pile = Counter(pool) - Counter(layout.values())
        for top in dict.fromkeys(permutations(pile.elements(), int(hidden.drawable))):
            yield [*(layout[place] for place in sorted(layout)), *(pile - Counter(top)).elements(), *top]


def _layouts(pool: Counter[int], hands: Sequence[Sequence[int]], fits: Mapping[int, int]) -> Iterator[Layout]:
    """Each way to fill `hands` with tiles from `pool`.

    A hand is a list of places, oldest first. `fits` has a mask, for each tile, of the places where it can lie.
    """
    if not hands:
        yield {}
        return
    places = hands[0]
    room = {tile: sum((fits[tile] >> place) & 1 for place in places) for tile in pool}
    # A tile that fits a place fits every newer one, so the oldest places must go to the tiles with the most room.
    tiles = sorted((tile for tile in pool.elements() if room[tile]), key=lambda tile: -room[tile])
    if comb(len(tiles), len(places)) > MOST_HANDS_TRIED:
        raise _TooManyError
    for hand in dict.fromkeys(combinations(tiles, len(places))):
        layout = dict(zip(places, hand, strict=True))
        if all((fits[tile] >> place) & 1 for place, tile in layout.items()):
            for others in _layouts(pool - Counter(hand), hands[1:], fits):
                yield layout | others


def _dealt(sampled: Position, order: list[int]) -> Position:
    deal = sampled.copy()
    deal.state.hidden.dealt[: len(order)] = order
    _compile_placing(deal.configured.game.sampler)(deal.state)
    return deal


@cache
def _compile_placing(sampler: Sampler) -> Callable[[BaseState], None]:
    @kernel
    def place(state: BaseState) -> None:
        sampler.place_hidden(state)

    return place
