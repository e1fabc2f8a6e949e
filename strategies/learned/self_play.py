"""Games of the network against itself, which leave samples of what it should have said, by TD(lambda).

A seat learns only from its own later values, since the others' rest on other knowledge.
"""

from collections.abc import Callable
from functools import cache
from math import inf

from dominolab.sim.core import streams
from dominolab.sim.core.compiled_game import Mechanics
from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.referee import make_move
from dominolab.sim.core.state import BaseState, BaseView, margin
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.pointers import call_for_int, copy_record
from dominolab.sim.native.record import Record, array
from dominolab.strategies.learned.valuing import Sample, Valuer, points_of_seat, share_after_hand

MAX_SAMPLES = 1 << 13
LONGEST_HAND = 1 << 11  # Trominii's, with 200 pieces and five seats that always pass, is 1,200 moves
MAX_HANDS = 30  # of a match; the later ones would teach nothing new
NOISE_STEPS = 1 << 12


class Practice(Record):
    seed: int
    index: int  # the game being played
    stop: int
    hands_played: int  # of that game
    noise: float  # the most that is added to a value, so that other moves get tried
    td_lambda: float  # lambda: how much of a target comes from what followed, not from the next value
    stream: streams.Stream
    count: int
    seats: list[int] = array("i1", MAX_SAMPLES)
    samples: list[Sample] = array(Sample, MAX_SAMPLES)
    listed: MoveList


@cache
def compile_practice(game: Mechanics) -> Callable[[Practice, Valuer, BaseState], int]:
    @kernel
    def practise(own: Practice, valuer: Valuer, state: BaseState) -> int:
        """Play games until `own.stop`, or until the samples need to be taken away."""
        view, own.count = state.seat_view, 0
        while own.index < own.stop and own.count + LONGEST_HAND <= MAX_SAMPLES:
            if own.hands_played == 0:
                key = streams.game_key(own.seed, own.index)
                streams.start(state.stream, key, streams.DEAL, 0)
                streams.start(own.stream, key, streams.STRATEGY, 0)
                game.deal(state)
            first, own.hands_played = own.count, own.hands_played + 1
            while not view.over and view.hands_dealt == own.hands_played:
                if not make_move(game, state, _choose_and_note(own, valuer, view)):
                    raise ValueError("the network chose an illegal move")
            for seat in range(view.players):
                _set_targets(own, first, view, seat, share_after_hand(view, seat, game.winners(view)))
            if view.over or own.hands_played == MAX_HANDS:
                own.index, own.hands_played = own.index + 1, 0
        return 0

    return practise


@inline
def _choose_and_note(own: Practice, valuer: Valuer, view: BaseView) -> int:
    listed, chosen, best, top = own.listed, 0, 0, -inf
    call_for_int(valuer.rate, (view, valuer, valuer.memo, own.stream, listed))
    for index in range(listed.count):
        tempting = listed.values[index] + own.noise * streams.below(own.stream, NOISE_STEPS) / NOISE_STEPS
        chosen, top = (index, tempting) if tempting > top else (chosen, top)
        best = index if listed.values[index] > listed.values[best] else best
    sample = own.samples[own.count]
    copy_record(sample, valuer.samples[chosen])
    # Earlier moves are to be judged by the best move here, not by the one that was tried.
    sample.final_lead, sample.win_chance = valuer.samples[best].final_lead, valuer.samples[best].win_chance
    sample.final_points = valuer.samples[best].final_points
    own.seats[own.count], own.count = view.seat, own.count + 1
    return listed.moves[chosen]


@inline
def _set_targets(own: Practice, first: int, view: BaseView, seat: int, share: float) -> None:
    final_lead, win_chance, final_points = float(margin(view, seat)), share, float(points_of_seat(view, seat))
    for index in range(own.count - 1, first - 1, -1):
        if own.seats[index] == seat:
            sample = own.samples[index]
            said_lead, said_chance, said_points = sample.final_lead, sample.win_chance, sample.final_points
            sample.final_lead, sample.win_chance, sample.final_points = final_lead, win_chance, final_points
            final_lead = own.td_lambda * final_lead + (1 - own.td_lambda) * said_lead
            win_chance = own.td_lambda * win_chance + (1 - own.td_lambda) * said_chance
            final_points = own.td_lambda * final_points + (1 - own.td_lambda) * said_points
