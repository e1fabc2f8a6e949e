"""The base records of every game's state and view, and helpers for scores and seats.

The view holds the rules and what the seat to move may know, and is all that a player gets. The rest of the state holds
the statistics and the hidden tiles.
"""

from typing import TYPE_CHECKING

from dominolab.sim.core.counts import MAX_COUNTS, MAX_SEATS, START_POINTS
from dominolab.sim.core.hidden import Hidden
from dominolab.sim.core.streams import Stream
from dominolab.sim.native.bits import count_bits, has_bit, low_bits
from dominolab.sim.native.jit import inline
from dominolab.sim.native.pointers import clear
from dominolab.sim.native.record import Record, array


class BaseView(Record):
    """The fields that every game's view starts with. A view holds only what the seat to move may know."""

    players: int
    sides: int  # seats that are equal modulo this are partners
    direction: int  # +1 if the highest score wins, -1 if the lowest
    custom: int  # the address of the `RuleBook`, or 0 without custom rules
    seat: int
    turn: int  # turns finished
    over: bool
    hands_dealt: int
    scores: list[int] = array("i4", MAX_SEATS)
    custom_scores: list[int] = array("i4", MAX_SEATS)  # the part of each score that custom rules gave in this hand
    banned: list[int] = array("i1", MAX_SEATS)  # by seat: a mask of the game's `bans` that apply to it


class BaseState(Record):
    """The fields that every game's state starts with."""

    stream: Stream  # deals the tiles
    is_sampled: bool  # a player sampled it from a view, so nobody reads its statistics
    start_points: list[int] = array("i4", MAX_SEATS)
    counts: list[int] = array("i4", MAX_COUNTS)  # the statistics: see counts.py

    if TYPE_CHECKING:  # each game's state ends with these, and has its own kind of view
        hidden: Hidden
        seat_view: BaseView


@inline
def start_game(state: BaseState) -> None:
    view = state.seat_view
    view.seat = view.turn = 0
    view.hands_dealt = 1
    view.over = False
    clear(view.banned)
    clear(view.custom_scores)
    clear(state.counts)
    for seat in range(MAX_SEATS):
        view.scores[seat] = state.counts[START_POINTS + seat] = state.start_points[seat]


@inline
def add_points(state: BaseState, seat: int, part: int, points: int) -> None:
    """Give `points` to `seat` and any partners. `part` is the place in `counts` of their part of the score."""
    view = state.seat_view
    view.scores[seat] += points
    state.counts[part + seat] += points
    if view.sides < view.players:
        for partner in range(seat % view.sides, view.players, view.sides):
            if partner != seat:
                view.scores[partner] += points
                state.counts[part + partner] += points


@inline
def next_seat(view: BaseView, seat: int) -> int:
    return seat + 1 if seat + 1 < view.players else 0


@inline
def are_opponents(view: BaseView, seat: int, other: int) -> bool:
    return other != seat and (view.sides == view.players or abs(other - seat) % view.sides != 0)


@inline
def best_seats(view: BaseView) -> int:
    """A mask of the seats with the best score."""
    best = view.direction * view.scores[0]
    for seat in range(1, view.players):
        best = max(best, view.direction * view.scores[seat])
    seats = 0
    for seat in range(view.players):
        seats |= (view.direction * view.scores[seat] == best) << seat
    return seats


@inline
def margin(view: BaseView, seat: int) -> int:
    """How many points a seat is ahead of its best opponent. With no opponent, ahead of 0."""
    rival = -(1 << 30) if view.sides > 1 else 0
    for other in range(view.players):
        if are_opponents(view, seat, other):
            rival = max(rival, view.direction * view.scores[other])
    return view.direction * view.scores[seat] - rival


@inline
def margin_without_custom_points(view: BaseView, seat: int) -> int:
    """What `margin` would be if custom rules had given no points in this hand."""
    rival = -(1 << 30)
    for other in range(view.players):
        if are_opponents(view, seat, other):
            rival = max(rival, view.direction * (view.scores[other] - view.custom_scores[other]))
    return view.direction * (view.scores[seat] - view.custom_scores[seat]) - rival


@inline
def share_of_win(view: BaseView, seat: int, winners: int) -> float:
    """The share of the win that goes to the side of `seat`. `winners` is the mask of the winning seats."""
    return has_bit(winners, seat) / max(count_bits(winners & low_bits(view.sides)), 1)
