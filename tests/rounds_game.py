"""A game that has only the core and a `Sampler`, and a player for it that knows only points.

From one to six seats are dealt two of the cards 1 to 12, twice over. A turn has two moves: play a card, which scores
its number if it beats the card before; then leave it to be beaten, or turn it down for 1 point.
"""

import sys
from dataclasses import dataclass

from dominolab.sim.core.compiled_game import CompiledGame
from dominolab.sim.core.counts import PLAIN_POINTS
from dominolab.sim.core.defaults.mechanics import with_defaults
from dominolab.sim.core.game import Game
from dominolab.sim.core.player_pointers import CompiledPlayer
from dominolab.sim.core.state import BaseState, BaseView, add_points, next_seat, start_game
from dominolab.sim.core.streams import Stream, shuffle
from dominolab.sim.inputs.settings import Rules, start_points_setting
from dominolab.sim.native.jit import kernel, step
from dominolab.sim.native.pointers import copy_array, copy_record
from dominolab.sim.native.record import array
from dominolab.strategies.player import Rater

CARDS, LEAVE, TURN_DOWN = 12, 13, 14


class Settings(Rules):
    start_points: int | tuple[int, ...] = start_points_setting(6)


class View(BaseView):
    hand: int  # this and `played` are masks of cards
    played: int
    to_beat: int
    has_played: bool


class State(BaseState):
    cards: list[int] = array("i8", CARDS)
    hands: list[int] = array("i8", 6)
    seat_view: View


def configure(state, rules):
    pass


@step
def deal_round(state, known):
    """Give each seat as many cards as it should hold. The seat to move keeps those in `known`, if any."""
    view = state.seat_view
    count = 0
    for card in range(1, CARDS + 1):
        if not (view.played | known) >> card & 1:
            state.cards[count] = card
            count += 1
    shuffle(state.stream, state.cards, 0, count)
    turns = view.turn % (2 * view.players)
    for seat in range(view.players):
        if seat == view.seat and (known or view.has_played):
            state.hands[seat] = known
            continue
        state.hands[seat] = 0
        for _ in range(2 - turns // view.players - (seat < turns % view.players)):
            count -= 1
            state.hands[seat] |= 1 << state.cards[count]
    show_hand(state)


@step
def deal(state):
    start_game(state)
    state.seat_view.played = state.seat_view.to_beat = 0
    deal_round(state, 0)


@step
def show_hand(state):
    state.seat_view.hand = state.hands[state.seat_view.seat]


@step
def list_moves(view, moves):
    allowed = (1 << LEAVE | 1 << TURN_DOWN) if view.has_played else view.hand
    count = 0
    for move in range(TURN_DOWN + 1):
        moves[count] = move
        count += allowed >> move & 1
    return count


@step
def points_of(view, move):
    return move if view.to_beat < move <= CARDS else int(move == TURN_DOWN)


@step
def apply(state, move):
    view = state.seat_view
    add_points(state, view.seat, PLAIN_POINTS, points_of(view, move))
    view.has_played = move <= CARDS
    if view.has_played:
        state.hands[view.seat] ^= 1 << move
        view.played |= 1 << move
        view.to_beat = move
    else:
        view.to_beat *= move == LEAVE
        view.turn += 1
        view.seat = next_seat(view, view.seat)
        view.over = view.turn == 4 * view.players
        if view.turn == 2 * view.players:
            view.played = 0
            deal_round(state, 0)
    show_hand(state)
    return True


@step
def gather_clues(view, state):
    pass


@step
def sample_state(view, state):
    copy_record(state.seat_view, view)
    deal_round(state, view.hand)


deal_again = sample_state


@step
def copy_state(source, target):
    copy_record(target.seat_view, source.seat_view)
    copy_array(target.hands, source.hands)


@step
def nothing_hidden(view):
    return view.players == 1 or (view.turn + 1) % (2 * view.players) == 0


THIS = sys.modules[__name__]
ROUNDS = Game(
    name="rounds",
    title="Rounds",
    rules=Settings,
    seats=range(1, 7),
    load_compiled=lambda: CompiledGame(Settings, State, View, with_defaults(THIS), THIS),
)


@kernel
def rate_by_points(view, memory, stream, listed):
    listed.count = list_moves(view, listed.moves)
    for index in range(listed.count):
        listed.values[index] = points_of(view, listed.moves[index])
    return 0


@dataclass(frozen=True, kw_only=True)
class ByPoints(Rater):
    def evaluator(self, configured, slack=None):
        return CompiledPlayer.evaluator(rate_by_points, View, Stream.new())


BY_POINTS = ByPoints(name="points", game=ROUNDS)
