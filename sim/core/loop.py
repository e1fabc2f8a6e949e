"""The game loop, compiled once for each game."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from dominolab.sim.core import streams
from dominolab.sim.core.compiled_game import Mechanics
from dominolab.sim.core.compiled_intervention import NONE, CompiledIntervention
from dominolab.sim.core.counts import MAX_COUNTS, MAX_SEATS
from dominolab.sim.core.interventions import NOT_YET
from dominolab.sim.core.moves import without_score
from dominolab.sim.core.player_pointers import PlayerPointer, decide
from dominolab.sim.core.referee import make_move
from dominolab.sim.core.results import COMMON_COLUMNS, WHOLE_WIN
from dominolab.sim.core.state import BaseState, best_seats
from dominolab.sim.native.bits import count_bits, has_bit
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.record import Record, array

MAX_STEPS = 1 << 20
FINISHED, ILLEGAL_MOVE, ENDLESS = range(3)

TURNS, TIE, HALF_TIME_LEAD, COMEBACK = range(len(COMMON_COLUMNS))
FIRST_SCORE = len(COMMON_COLUMNS)

Numbers = NDArray[np.int32]


class SeatedPlayer(Record):
    player: PlayerPointer
    blunder: PlayerPointer  # chooses instead, with probability `noise`
    noise: float
    stream: streams.Stream


class Batch(Record):
    """All that the loop needs besides the state: the seed, the players, and which games to play."""

    seed: int
    attempt: int  # another attempt keeps the deal and gives the strategies other random numbers
    index: int  # the game being played
    steps: int  # how many moves the last game had
    step_limit: int  # another thread may lower it, to stop the loop
    intervention: CompiledIntervention
    counts_kept: int
    kept: list[int] = array("i8", MAX_COUNTS)  # the places in `state.counts` that are copied to the results
    seats: list[SeatedPlayer] = array(SeatedPlayer, MAX_SEATS)


@inline
def start_streams(batch: Batch, state: BaseState) -> int:
    """Seed the random streams of the deal and of each seat for game `batch.index`, and return that game's key."""
    key = streams.game_key(batch.seed, batch.index)
    streams.start(state.stream, key, streams.DEAL, 0)
    for seat in range(state.seat_view.players):
        streams.start(batch.seats[seat].stream, key, streams.STRATEGY + batch.attempt, seat)
    return key


@inline
def next_move(batch: Batch, state: BaseState) -> int:
    seat = batch.seats[state.seat_view.seat]
    blunders = seat.noise > 0 and streams.chance(seat.stream, seat.noise)
    return without_score(decide(seat.blunder if blunders else seat.player, state.seat_view, seat.stream))


@cache
def compile_loop(game: Mechanics) -> Callable[[Batch, BaseState, Numbers, Numbers, Numbers, int], int]:
    @kernel
    def play_games(
        batch: Batch, state: BaseState, moves: Numbers, history: Numbers, results: Numbers, games: int
    ) -> int:
        """Play `games` games from `batch.index` on, writing a column of `results` for each, and return a status.

        The last game's moves are left in `moves`. `history` is scratch space for the scores before each turn.
        """
        view = state.seat_view
        for column in range(games):
            key = start_streams(batch, state)
            game.deal(state)
            steps = case = turns_noted = 0
            if batch.intervention.kind != NONE:
                streams.start(batch.intervention.stream, key, streams.INTERVENTION, 0)
                case = NOT_YET
            while not view.over:
                if case == NOT_YET:
                    case = game.intervene(state, batch.intervention)
                if view.turn == turns_noted:  # a turn may have several moves
                    for seat in range(MAX_SEATS):
                        history[view.turn * MAX_SEATS + seat] = view.scores[seat]
                    turns_noted += 1
                move = next_move(batch, state)
                if not make_move(game, state, move):
                    return ILLEGAL_MOVE
                moves[steps] = move
                steps += 1
                if steps >= batch.step_limit:
                    return ENDLESS
            _write_result(batch, state, game.winners(view), history, results, column)
            if batch.intervention.kind != NONE:
                results[len(results) - 1, column] = case
            batch.steps = steps
            batch.index += 1
        return FINISHED

    return play_games


@inline
def _write_result(
    batch: Batch, state: BaseState, winners: int, history: Numbers, results: Numbers, column: int
) -> None:
    view = state.seat_view
    players = state.seat_view.players
    # Half time is the end of a round, so that every seat has had as many turns.
    half_time = view.turn // (2 * players) * players * MAX_SEATS
    leader = runner_up = winner = -(1 << 30)
    share = WHOLE_WIN // max(count_bits(winners), 1)  # a side that plays alone may not win
    for seat in range(players):
        results[FIRST_SCORE + seat, column] = view.scores[seat]
        results[FIRST_SCORE + players + seat, column] = share * has_bit(winners, seat)
    for side in range(view.sides):
        standing = view.direction * history[half_time + side]
        leader, runner_up = max(leader, standing), max(runner_up, min(leader, standing))
        winner = max(winner, standing if has_bit(winners, side) else winner)
    results[TURNS, column] = view.turn
    results[TIE, column] = count_bits(best_seats(view) & ((1 << view.sides) - 1)) > 1
    results[HALF_TIME_LEAD, column] = leader - runner_up if view.sides > 1 else 0
    results[COMEBACK, column] = leader - winner if view.sides > 1 else 0
    for count in range(batch.counts_kept):
        results[FIRST_SCORE + 2 * players + count, column] = state.counts[batch.kept[count]]
