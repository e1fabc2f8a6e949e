"""Dealing the tiles that a seat cannot see, in a way that agrees with all that it has seen.

A pass shows that a hand lacked certain tiles. Tiles drawn later may be anything, so a hand is a row of places,
oldest first, and `barred[seat, tile]` says how many of the oldest cannot be that tile.
"""

from dominolab.sim.core.counts import MAX_SEATS
from dominolab.sim.core.plan import MAX_TILES
from dominolab.sim.core.streams import Stream, below, shuffle
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.record import Record, array

EXACT_ATTEMPTS = 200


class Hidden(Record):
    tiles: int
    pool: list[int] = array("i2", MAX_TILES)  # after `deal_hidden`: the hands by seat, then the pile
    needs: list[int] = array("i8", MAX_SEATS)
    barred: list[list[int]] = array("i1", MAX_SEATS, MAX_TILES)


@inline
def add_hidden(hidden: Hidden, tile: int, copies: int) -> None:
    for _ in range(copies):
        hidden.pool[hidden.tiles] = tile
        hidden.tiles += 1


@step
def note_played(barred: list[int], kinds: int, tile: int) -> None:
    """A played tile leaves the oldest place that could have held it, which rules out no possible hand.

    It may really have come from a newer place, so hands with a tile that only those can hold come up too often.
    """
    place = barred[tile]
    for other in range(kinds):
        barred[other] -= barred[other] > place


@step
def deal_hidden(hidden: Hidden, stream: Stream) -> None:
    """Put the pool in an order drawn uniformly from those that break no bar.

    If such orders are too rare to be found by chance, a random one is mended instead.
    """
    for _ in range(EXACT_ATTEMPTS):
        if _try_deal(hidden, stream):
            return
    shuffle(stream, hidden.pool, 0, hidden.tiles)
    while _mend(hidden, stream):
        pass


@step
def _try_deal(hidden: Hidden, stream: Stream) -> bool:
    pool, position = hidden.pool, 0
    for seat in range(MAX_SEATS):
        for place in range(hidden.needs[seat]):
            allowed = 0
            for anywhere in range(hidden.tiles):
                allowed += hidden.barred[seat][pool[anywhere]] <= place
            # The range must not depend on earlier picks, or some deals would be likelier than others.
            pick = below(stream, min(allowed - place, hidden.tiles - position))
            source = position
            while source < hidden.tiles:
                pick -= hidden.barred[seat][pool[source]] <= place
                if pick < 0:
                    break
                source += 1
            if source == hidden.tiles:
                return False
            pool[position], pool[source] = pool[source], pool[position]
            position += 1
    shuffle(stream, pool, position, hidden.tiles)
    return True


@step
def _mend(hidden: Hidden, stream: Stream) -> bool:
    """Swap each barred tile for a random allowed one. Says whether there was any."""
    pool, position, mended = hidden.pool, 0, False
    for seat in range(MAX_SEATS):
        for place in range(hidden.needs[seat]):
            while hidden.barred[seat][pool[position]] > place:
                other = below(stream, hidden.tiles)
                if hidden.barred[seat][pool[other]] <= place:
                    pool[position], pool[other] = pool[other], pool[position]
                    mended = True
            position += 1
    return mended
