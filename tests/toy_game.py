"""A game with only the core. Each player is dealt three of the cards 1 to 12, and plays one a turn.

A card scores its number if it is higher than the card before it. The first card has to beat `bar`.
"""

import sys

from dominolab.sim.core.compiled_game import CompiledGame
from dominolab.sim.core.counts import PLAIN_POINTS
from dominolab.sim.core.defaults.mechanics import with_defaults
from dominolab.sim.core.game import Game
from dominolab.sim.core.state import BaseState, BaseView, add_points, next_seat, start_game
from dominolab.sim.core.streams import shuffle
from dominolab.sim.inputs.allowed import whole
from dominolab.sim.inputs.settings import Rules, setting, start_points_setting
from dominolab.sim.native.jit import step
from dominolab.sim.native.record import array

CARDS, HAND, PLAYED = 12, 3, 0


class Settings(Rules):
    bar: int = setting(0, "What the first card must beat", whole(0, CARDS))
    start_points: int | tuple[int, ...] = start_points_setting(3)


class View(BaseView):
    hand: list[int] = array("i1", HAND)
    to_beat: int


class State(BaseState):
    bar: int
    cards: list[int] = array("i1", CARDS)  # the hands by seat, then the cards that were not dealt
    seat_view: View


def configure(state, rules):
    state.bar = rules.bar


@step
def deal(state):
    start_game(state)
    for place in range(CARDS):
        state.cards[place] = place + 1
    shuffle(state.stream, state.cards, 0, CARDS)
    state.seat_view.to_beat = state.bar
    show_hand(state)


@step
def show_hand(state):
    for slot in range(HAND):
        state.seat_view.hand[slot] = state.cards[state.seat_view.seat * HAND + slot]


@step
def list_moves(view, moves):
    """A move is the number of a card."""
    count = 0
    for slot in range(HAND):
        if view.hand[slot] != PLAYED:
            moves[count] = view.hand[slot]
            count += 1
    return count


@step
def points_of(view, move):
    return move if move > view.to_beat else 0


@step
def apply(state, move):
    view = state.seat_view
    for slot in range(HAND):
        if view.hand[slot] == move and move != PLAYED:
            add_points(state, view.seat, PLAIN_POINTS, points_of(view, move))
            state.cards[view.seat * HAND + slot] = PLAYED
            view.to_beat = move
            view.turn += 1
            view.over = view.turn == HAND * view.players
            view.seat = next_seat(view, view.seat)
            show_hand(state)
            return True
    return False


HIGHER = Game(
    name="higher",
    title="Higher",
    rules=Settings,
    seats=range(2, 4),
    load_compiled=lambda: CompiledGame(Settings, State, View, with_defaults(sys.modules[__name__])),
)
