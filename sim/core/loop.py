"""The game loop, compiled once for each game.

A game's `play` module supplies `State` (whose field `seen` is the view), `deal`, `intervene`, `apply` and `winners`.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from dominolab.sim.core import streams
from dominolab.sim.core.interventions import NOT_YET
from dominolab.sim.core.plan import NONE, Plan
from dominolab.sim.core.results import COMMON_COLUMNS, WHOLE_WIN
from dominolab.sim.core.table import MAX_COUNTS, MAX_SEATS, Mind, Table, best_seats
from dominolab.sim.native.bits import count_bits, has_bit
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.pointers import call_for_int
from dominolab.sim.native.record import Record, array

MAX_STEPS = 1 << 20
FINISHED, ILLEGAL_MOVE, ENDLESS = range(3)

TURNS, TIE, HALF_TIME_LEAD, COMEBACK = range(len(COMMON_COLUMNS))
FIRST_SCORE = len(COMMON_COLUMNS)


class Batch(Record):
    seed: int
    attempt: int  # another attempt keeps the deal and gives the strategies other random numbers
    index: int  # the game being played
    steps: int
    plan: Plan
    counts_kept: int
    kept: list[int] = array("i8", MAX_COUNTS)
    minds: list[Mind] = array(Mind, MAX_SEATS)


@cache
def compile_loop(game: Any) -> Callable[..., int]:
    @kernel
    def play_games(batch: Batch, state: Any, spare: Any, moves: Any, history: Any, results: Any, games: int) -> int:
        """Play games from `batch.index` on into the columns of `results`. The last one's moves stay in `moves`."""
        view = state.seen
        for column in range(games):
            key = streams.game_key(batch.seed, batch.index)
            streams.start(state.stream, key, streams.DEAL, 0)
            for seat in range(view.players):
                streams.start(batch.minds[seat].stream, key, streams.STRATEGY + batch.attempt, seat)
            game.deal(state)
            steps = case = turns_noted = 0
            if batch.plan.kind != NONE:
                streams.start(batch.plan.stream, key, streams.INTERVENTION, 0)
                case = NOT_YET
            while not view.over:
                if case == NOT_YET:
                    case = game.intervene(state, batch.plan)
                if view.turn == turns_noted:  # a turn may have several moves
                    for seat in range(MAX_SEATS):
                        history[view.turn * MAX_SEATS + seat] = view.scores[seat]
                    turns_noted += 1
                mind = batch.minds[view.seat]
                slips = mind.noise > 0 and streams.chance(mind.stream, mind.noise)
                move = call_for_int(mind.blunder if slips else mind.decide, (view, mind, spare))
                if not game.apply(state, move):
                    return ILLEGAL_MOVE
                moves[steps] = move
                steps += 1
                if steps == MAX_STEPS:
                    return ENDLESS
            _write_result(batch, view, game.winners(view), history, results, column)
            if batch.plan.kind != NONE:
                results[len(results) - 1, column] = case
            batch.steps = steps
            batch.index += 1
        return FINISHED

    return play_games


@inline
def _write_result(batch: Batch, view: Table, winners: int, history: Any, results: Any, column: int) -> None:
    players = view.players
    # Half time is the end of a round, so that every seat has had as many turns.
    half_time = view.turn // (2 * players) * players * MAX_SEATS
    leader = runner_up = winner = -(1 << 30)
    share = WHOLE_WIN // count_bits(winners)
    for seat in range(players):
        results[FIRST_SCORE + seat, column] = view.scores[seat]
        results[FIRST_SCORE + players + seat, column] = share * has_bit(winners, seat)
    for side in range(view.sides):
        standing = view.direction * history[half_time + side]
        leader, runner_up = max(leader, standing), max(runner_up, min(leader, standing))
        winner = max(winner, standing if has_bit(winners, side) else winner)
    results[TURNS, column] = view.turn
    results[TIE, column] = count_bits(best_seats(view) & (1 << view.sides) - 1) > 1
    results[HALF_TIME_LEAD, column] = leader - runner_up
    results[COMEBACK, column] = leader - winner
    for count in range(batch.counts_kept):
        results[FIRST_SCORE + 2 * players + count, column] = view.counts[batch.kept[count]]
