"""Playing given moves out to the end of the game, in worlds made up from the view of the seat to move.

World n is the same for every move: the same hidden tiles, the same later deals and the same random numbers for each
seat. So the difference between two moves is paired, and no result depends on which thread played it.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from dominolab.sim.core import streams
from dominolab.sim.core.counts import MAX_SEATS
from dominolab.sim.core.moves import MoveList, bare, bring_best_to
from dominolab.sim.core.parts import Mechanics, Sampler
from dominolab.sim.core.referee import make_move
from dominolab.sim.core.routines import Routine, decide, evaluate
from dominolab.sim.core.table import Table, World, are_opponents, share_of_win
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.record import Record, array

# The columns of the results. The horizon is where the quick player takes over: at the latest, the end of the hand.
WIN_SHARE, LEAD, LEAD_AT_HORIZON = range(3)
CAREFUL_MOVES, OPEN_MOVES, QUICK_MOVES = range(3, 6)  # before the horizon, with and without hidden tiles; and beyond it
COLUMNS = 6
FINISHED, ENDLESS = range(2)

Whole = NDArray[np.int64]
Real = NDArray[np.float64]


class Trial(Record):
    player: Routine
    quick_player: Routine  # moves beyond the horizon
    judge: Routine  # an evaluator whose best value is the mover's expected lead
    rounds: int  # if not 0, the horizon comes after so many, and the judge gives the lead there
    is_dealt: bool  # whether the hidden tiles already lie as they should, for a single task
    step_limit: int  # another thread may lower it, to stop the playouts
    seats: list[streams.Stream] = array(streams.Stream, MAX_SEATS)
    listed: MoveList


@inline
def total_lead(view: Table, seat: int) -> int:
    """The sum of a seat's leads over each of its opponents."""
    total = 0
    for other in range(view.players):
        total += (view.scores[seat] - view.scores[other]) * are_opponents(view, seat, other)
    return total * view.direction


@inline
def _lead(view: Table, seat: int) -> float:
    return total_lead(view, seat) / (view.players - view.players // view.sides)


@inline
def _notes_horizon(view: Table, world: Table, own: Trial, result: Real) -> bool:
    """Write the lead if the playout has reached the horizon, and say whether it has."""
    if world.over or world.hands_dealt > view.hands_dealt:
        result[LEAD_AT_HORIZON] = _lead(world, view.seat)
        return True
    if own.rounds == 0 or world.seat != view.seat or world.turn < view.turn + own.rounds * view.players:
        return False
    evaluate(own.judge, world, own.seats[world.seat], own.listed)
    bring_best_to(own.listed, 0)
    result[LEAD_AT_HORIZON] = own.listed.values[0]
    return True


@cache
def compile_trials(game: Mechanics, sampler: Sampler) -> Callable[[World, Trial, World, int, Whole, Real], int]:
    @kernel
    def play_out(start: World, own: Trial, state: World, key: int, tasks: Whole, results: Real) -> int:
        """Each task is a move and the number of a world. The results must start as zeros."""
        view, world = start.seen, state.seen
        for task in range(len(tasks)):
            move, world_key, result = tasks[task, 0], streams.branch(key, tasks[task, 1]), results[task]
            streams.start(state.stream, world_key, streams.DEAL, 0)
            for seat in range(view.players):
                streams.start(own.seats[seat], world_key, streams.STRATEGY, seat)
            if own.is_dealt:
                sampler.copy_world(start, state)
            else:
                sampler.sample_world(view, state)
            steps, is_beyond = 0, False
            while True:
                if not make_move(game, state, move):
                    raise ValueError("a playout made an illegal move")
                steps += 1
                is_beyond = is_beyond or _notes_horizon(view, world, own, result)
                if world.over:
                    break
                if steps >= own.step_limit:
                    return ENDLESS
                result[
                    QUICK_MOVES if is_beyond else OPEN_MOVES if sampler.nothing_hidden(world) else CAREFUL_MOVES
                ] += 1
                move = bare(decide(own.quick_player if is_beyond else own.player, world, own.seats[world.seat]))
            result[WIN_SHARE] = share_of_win(world, view.seat, game.winners(world))
            result[LEAD] = _lead(world, view.seat)
        return FINISHED

    return play_out
