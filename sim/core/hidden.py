"""Dealing the tiles that a seat cannot see. All orders of the deck that agree with what it saw are equally likely.

An *arrival* is a tile that entered a hand unseen. A hand's arrivals are numbered in order, from 0. A pass shows that no
tile then held fitted, so a tile that fitted can only be a later arrival. A tile that is played may have been any of
several arrivals, and which it was decides what the rest of the hand can be.

So a deal first picks an arrival for each tile that was played, and then a tile for each arrival that is still held.
Each pick is from a range that is fixed beforehand, as wide as any earlier picks could leave it. A pick beyond the
choices that are really left starts the deal again. Every deal then has the same chance: this is rejection sampling.
"""

from dominolab.sim.core.compiled_intervention import MAX_TILES
from dominolab.sim.core.counts import MAX_SEATS
from dominolab.sim.core.streams import Stream, below, shuffle
from dominolab.sim.native.bits import count_bits, has_bit
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import copy_array
from dominolab.sim.native.record import Record, array

MAX_PLACES = 63  # in all the hidden hands together, so that one word has a bit for each
MAX_ATTEMPTS = 50_000_000  # so that clues which contradict each other give an error, and not an endless loop


class Clues(Record):
    """What everyone has seen of one hand."""

    plays: int
    earliest: list[int] = array("u1", MAX_TILES)  # by tile: the first arrival that can be it
    play_earliest: list[int] = array("u1", MAX_TILES)  # by play: the first arrival that can have been its tile
    play_arrived: list[int] = array("u1", MAX_TILES)  # by play: how many tiles had arrived by then


class Place(Record):
    """Room for one tile in a hidden hand."""

    seat: int
    arrival: int  # in the deal that is being tried
    allowed: int  # how many tiles of the pool can ever lie here
    choices: int  # the most of those that the places filled before it can leave


class Hidden(Record):
    """The tiles that one seat cannot see, what is known of where they lie, and a random deal of them."""

    # The game sets these, and then calls `plan_deal`.
    tiles: int  # how many tiles are unseen
    drawable: int  # how many of them may yet be drawn from the pile
    pool: list[int] = array("i2", MAX_TILES)  # the unseen tiles
    held: list[int] = array("i8", MAX_SEATS)  # by seat: how many of them it holds
    clues: list[Clues] = array(Clues, MAX_SEATS)

    # `plan_deal` fills in these.
    in_hands: int  # how many of the unseen tiles are in hands
    places: list[Place] = array(Place, MAX_PLACES)  # by seat, oldest arrival first
    order: list[int] = array("i1", MAX_PLACES)  # in which the places are filled
    fits: list[int] = array("i8", MAX_TILES)  # by index in the pool: a mask of the places where that tile can lie
    play_choices: list[list[int]] = array("i1", MAX_SEATS, MAX_TILES)  # the most arrivals that a play can have been

    # Scratch space, and the result.
    arrivals: list[int] = array("u1", MAX_PLACES)
    picked: list[int] = array("i2", MAX_TILES)
    dealt: list[int] = array("i2", MAX_TILES)  # the hands by seat, then the pile from the bottom up


@inline
def add_hidden(hidden: Hidden, tile: int, copies: int) -> None:
    for _ in range(copies):
        hidden.pool[hidden.tiles] = tile
        hidden.tiles += 1


@inline
def note_lacking(clues: Clues, tile: int, held: int) -> None:
    """Record that none of the `held` tiles now in the hand is `tile`."""
    clues.earliest[tile] = clues.plays + held


@inline
def note_played(clues: Clues, tile: int, held: int) -> None:
    """Record that `tile` was played from a hand of `held` tiles, itself included."""
    clues.play_earliest[clues.plays] = clues.earliest[tile]
    clues.play_arrived[clues.plays] = clues.plays + held
    clues.plays += 1


@step
def plan_deal(hidden: Hidden, players: int) -> None:
    """Work out the range of every random pick. `deal_hidden` can then be called any number of times."""
    hidden.in_hands = 0
    for seat in range(players):
        if hidden.held[seat]:
            _follow_widest_history(hidden, seat)
            for slot in range(hidden.held[seat]):
                place = hidden.places[hidden.in_hands]
                place.seat = seat
                place.arrival = hidden.arrivals[slot]
                hidden.in_hands += 1
    _find_fits(hidden)
    _count_choices(hidden)


@inline
def _follow_widest_history(hidden: Hidden, seat: int) -> None:
    """Take each tile played to be the oldest arrival that it can be. That leaves the most choices for the others."""
    clues = hidden.clues[seat]
    held = 0
    for play in range(clues.plays):
        held = _receive(hidden, held, play, clues.play_arrived[play])
        oldest = _count_older(hidden, held, clues.play_earliest[play])
        hidden.play_choices[seat][play] = held - oldest
        held = _remove(hidden, held, oldest)
    _receive(hidden, held, clues.plays, clues.plays + hidden.held[seat])


@inline
def _try_history(hidden: Hidden, seat: int, stream: Stream) -> bool:
    """Pick an arrival for each tile that `seat` played, leaving the rest in `arrivals`. False rejects the deal."""
    clues = hidden.clues[seat]
    held = 0
    for play in range(clues.plays):
        held = _receive(hidden, held, play, clues.play_arrived[play])
        pick = _count_older(hidden, held, clues.play_earliest[play]) + below(stream, hidden.play_choices[seat][play])
        if pick >= held:
            return False
        held = _remove(hidden, held, pick)
    _receive(hidden, held, clues.plays, clues.plays + hidden.held[seat])
    return True


@inline
def _receive(hidden: Hidden, held: int, played: int, arrived: int) -> int:
    """Add the arrivals that are neither held nor played yet to `hidden.arrivals`, and return the hand's new size."""
    for slot in range(held, arrived - played):
        hidden.arrivals[slot] = played + slot
    return arrived - played


@inline
def _count_older(hidden: Hidden, held: int, arrival: int) -> int:
    older = 0
    for slot in range(held):
        older += hidden.arrivals[slot] < arrival
    return older


@inline
def _remove(hidden: Hidden, held: int, removed: int) -> int:
    for slot in range(removed, held - 1):
        hidden.arrivals[slot] = hidden.arrivals[slot + 1]
    return held - 1


@inline
def _can_hold(hidden: Hidden, place: Place, tile: int) -> bool:
    return place.arrival >= hidden.clues[place.seat].earliest[tile]


@inline
def _find_fits(hidden: Hidden) -> None:
    """Work out which places each tile can lie in, and the order in which to fill the places.

    Those that allow the fewest tiles go first, so that others do not use those tiles up.
    """
    for index in range(hidden.tiles):
        hidden.fits[index] = 0
    for number in range(hidden.in_hands):
        place = hidden.places[number]
        place.allowed = 0
        for index in range(hidden.tiles):
            can_hold = int(_can_hold(hidden, place, hidden.pool[index]))
            hidden.fits[index] |= can_hold << number
            place.allowed += can_hold
        rank = number
        while rank and hidden.places[hidden.order[rank - 1]].allowed > place.allowed:
            hidden.order[rank] = hidden.order[rank - 1]
            rank -= 1
        hidden.order[rank] = number


@inline
def _count_choices(hidden: Hidden) -> None:
    """Set each place's `choices`: the most tiles that can be left for it when it is filled.

    Each earlier place uses up one of its tiles, unless that place takes a tile that this one cannot hold.
    """
    earlier = 0
    for rank in range(hidden.in_hands):
        number = hidden.order[rank]
        other_tiles = 0
        takers = 0  # a mask of the earlier places that can take one of those
        for index in range(hidden.tiles):
            if not has_bit(hidden.fits[index], number) and hidden.fits[index] & earlier:
                other_tiles += 1
                takers |= hidden.fits[index] & earlier
        place = hidden.places[number]
        place.choices = place.allowed - rank + min(other_tiles, count_bits(takers))
        earlier |= 1 << number


@inline
def shuffle_hidden(hidden: Hidden, stream: Stream) -> None:
    """A quicker `deal_hidden`, for when no hand has shown that it lacks anything."""
    copy_array(hidden.dealt, hidden.pool)
    shuffle(stream, hidden.dealt, 0, hidden.tiles)


@step
def deal_hidden(hidden: Hidden, stream: Stream) -> None:
    for _ in range(MAX_ATTEMPTS):
        if _try_histories(hidden, stream) and _try_filling(hidden, stream):
            shuffle(stream, hidden.picked, hidden.in_hands, hidden.tiles)
            copy_array(hidden.dealt, hidden.picked)
            for rank in range(hidden.in_hands):
                hidden.dealt[hidden.order[rank]] = hidden.picked[rank]
            return
    raise ValueError("no deal of the hidden tiles agrees with the moves that were made")


@inline
def _try_histories(hidden: Hidden, stream: Stream) -> bool:
    first = 0
    for seat in range(MAX_SEATS):
        held = hidden.held[seat]
        # Which arrivals were played does not matter if the hand holds all the hidden tiles, or never lacked any.
        if 0 < held < hidden.tiles and _lacked_any(hidden, seat):
            if not _try_history(hidden, seat, stream):
                return False
            for slot in range(held):
                hidden.places[first + slot].arrival = hidden.arrivals[slot]
        first += held
    return True


@inline
def _lacked_any(hidden: Hidden, seat: int) -> bool:
    lacked = False
    for index in range(hidden.tiles):
        lacked |= hidden.clues[seat].earliest[hidden.pool[index]] > 0
    return lacked


@inline
def _try_filling(hidden: Hidden, stream: Stream) -> bool:
    picked = hidden.picked
    copy_array(picked, hidden.pool)
    for rank in range(hidden.in_hands):
        place = hidden.places[hidden.order[rank]]
        to_skip = below(stream, place.choices)
        source = rank
        while source < hidden.tiles:
            to_skip -= _can_hold(hidden, place, picked[source])
            if to_skip < 0:
                break
            source += 1
        if source == hidden.tiles:
            return False
        picked[rank], picked[source] = picked[source], picked[rank]
    return True
