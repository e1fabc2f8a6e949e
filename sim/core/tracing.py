"""A second game loop, which records every turn. It is separate so that ordinary runs are not slowed by it."""

from collections.abc import Callable
from functools import cache

from dominolab.sim.core.compiled_game import Mechanics, Tracer
from dominolab.sim.core.counts import MAX_COUNTS
from dominolab.sim.core.loop import ENDLESS, FINISHED, ILLEGAL_MOVE, Batch, next_move, start_streams
from dominolab.sim.core.referee import move_in_hand
from dominolab.sim.core.results import TURN_COLUMNS, TurnArray
from dominolab.sim.core.state import BaseState
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.record import Record, array

FULL = ENDLESS + 1

INDEX, TURN, SEAT, POINTS = range(len(TURN_COLUMNS))
FIRST_SCORE = len(TURN_COLUMNS)


class Trace(Record):
    turns: int  # the turns of finished games that the sheets hold so far
    counts_kept: int
    kept: list[int] = array("i8", MAX_COUNTS)  # the places in `state.counts` that are copied to each turn


@cache
def compile_tracing(
    game: Mechanics, tracer: Tracer
) -> Callable[[Batch, BaseState, Trace, TurnArray, TurnArray, int], int]:
    @kernel
    def trace_games(
        batch: Batch, state: BaseState, trace: Trace, common: TurnArray, details: TurnArray, stop: int
    ) -> int:
        """Play games `batch.index` to `stop` - 1, and return a status. After FULL, call again with longer sheets.

        `common` gets the columns that all games have, and `details` those of this game's tracer.
        """
        view = state.seat_view
        while batch.index < stop:
            start_streams(batch, state)
            game.deal(state)
            row = trace.turns
            while not view.over:
                if row == common.shape[1]:
                    return FULL
                seat = view.seat
                turn = view.turn
                score_before = view.scores[seat]
                tracer.note_start(state, details, row)
                while view.turn == turn:  # a turn may have several moves
                    move = next_move(batch, state)
                    tracer.note_move(state, move, details, row)
                    if not move_in_hand(game, state, move):
                        return ILLEGAL_MOVE
                tracer.note_end(state, seat, details, row)
                common[INDEX, row] = batch.index
                common[TURN, row] = turn
                common[SEAT, row] = seat
                common[POINTS, row] = view.scores[seat] - score_before
                _note_totals(state, trace, common, row)
                row += 1
                if view.turn >= batch.step_limit:
                    return ENDLESS
                if view.over:
                    game.next_hand(state)
            trace.turns = row
            batch.index += 1
        return FINISHED

    return trace_games


@inline
def _note_totals(state: BaseState, trace: Trace, common: TurnArray, row: int) -> None:
    players = state.seat_view.players
    for seat in range(players):
        common[FIRST_SCORE + seat, row] = state.seat_view.scores[seat]
    for count in range(trace.counts_kept):
        common[FIRST_SCORE + players + count, row] = state.counts[trace.kept[count]]
