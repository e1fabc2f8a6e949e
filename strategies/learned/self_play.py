"""Games of the network against itself, which yield training samples with TD(lambda) targets.

A seat's targets come only from its own later values, since the other seats value positions with other knowledge.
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

MAX_SAMPLES = 1 << 14
LONGEST_HAND = 1 << 13  # in moves. A game in one file is stopped before that
MAX_HANDS = 30  # of a match; the later ones would teach nothing new
NOISE_STEPS = 1 << 12


class Practice(Record):
    seed: int
    index: int  # the game being played
    stop: int
    hands_played: int  # of that game
    noise: float  # the most that is added to a value, so that other moves get tried
    td_lambda: float  # how much of a target comes from what followed, not from the next value
    stream: streams.Stream
    count: int
    seats: list[int] = array("i1", MAX_SAMPLES)
    samples: list[Sample] = array(Sample, MAX_SAMPLES)
    listed: MoveList


@cache
def compile_practice(game: Mechanics) -> Callable[[Practice, Valuer, BaseState], int]:
    @kernel
    def practise(practice: Practice, valuer: Valuer, state: BaseState) -> int:
        """Play games up to the index `practice.stop`, or until `samples` may have no room for another hand."""
        view = state.seat_view
        practice.count = 0
        while practice.index < practice.stop and practice.count + LONGEST_HAND <= MAX_SAMPLES:
            if practice.hands_played == 0:
                key = streams.game_key(practice.seed, practice.index)
                streams.start(state.stream, key, streams.DEAL, 0)
                streams.start(practice.stream, key, streams.STRATEGY, 0)
                game.deal(state)
            first = practice.count
            practice.hands_played += 1
            while not view.over and view.hands_dealt == practice.hands_played:
                if not make_move(game, state, _choose_and_note(practice, valuer, view)):
                    raise ValueError("the network chose an illegal move")
            for seat in range(view.players):
                _set_targets(practice, first, view, seat, share_after_hand(view, seat, game.winners(view)))
            if view.over or practice.hands_played == MAX_HANDS:
                practice.index += 1
                practice.hands_played = 0
        return 0

    return practise


@inline
def _choose_and_note(practice: Practice, valuer: Valuer, view: BaseView) -> int:
    listed = practice.listed
    chosen = 0
    best = 0
    top = -inf
    call_for_int(valuer.rate, (view, valuer, valuer.memo, practice.stream, listed))
    for index in range(listed.count):
        noisy_value = listed.values[index] + practice.noise * streams.below(practice.stream, NOISE_STEPS) / NOISE_STEPS
        chosen, top = (index, noisy_value) if noisy_value > top else (chosen, top)
        best = index if listed.values[index] > listed.values[best] else best
    sample = practice.samples[practice.count]
    copy_record(sample, valuer.samples[chosen])
    # Earlier moves are to be judged by the best move here, not by the one that was tried.
    sample.final_lead = valuer.samples[best].final_lead
    sample.win_chance = valuer.samples[best].win_chance
    sample.final_points = valuer.samples[best].final_points
    practice.seats[practice.count] = view.seat
    practice.count += 1
    return listed.moves[chosen]


@inline
def _set_targets(practice: Practice, first: int, view: BaseView, seat: int, share: float) -> None:
    final_lead = float(margin(view, seat))
    win_chance = share
    final_points = float(points_of_seat(view, seat))
    for index in range(practice.count - 1, first - 1, -1):
        if practice.seats[index] == seat:
            sample = practice.samples[index]
            predicted_lead = sample.final_lead
            predicted_chance = sample.win_chance
            predicted_points = sample.final_points
            sample.final_lead, sample.win_chance, sample.final_points = final_lead, win_chance, final_points
            final_lead = practice.td_lambda * final_lead + (1 - practice.td_lambda) * predicted_lead
            win_chance = practice.td_lambda * win_chance + (1 - practice.td_lambda) * predicted_chance
            final_points = practice.td_lambda * final_points + (1 - practice.td_lambda) * predicted_points
