"""Playing given moves out to the end of the game, in worlds: whole states sampled from the mover's view.

World n is the same for every move: the same hidden tiles, the same later deals and the same random numbers for each
seat. So the difference between two moves is paired, and no result depends on which thread played it.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from dominolab.sim.core import streams
from dominolab.sim.core.compiled_game import Mechanics, Sampler
from dominolab.sim.core.counts import MAX_SEATS
from dominolab.sim.core.moves import without_score
from dominolab.sim.core.player_pointers import PlayerPointer, decide
from dominolab.sim.core.referee import make_move
from dominolab.sim.core.state import BaseState, share_of_win
from dominolab.sim.native.jit import kernel
from dominolab.sim.native.record import Record, array
from dominolab.strategies.parts.leads import mean_lead

# The columns of the results: the win share and lead at the end of the game, and the lead at the end of this hand.
WIN_SHARE, LEAD, HAND_LEAD = range(3)
# Then how many more moves were made: in this hand, with and without hidden tiles; and in the later hands of a match.
CAREFUL_MOVES, OPEN_MOVES, QUICK_MOVES = range(3, 6)
COLUMNS = 6
FINISHED, ENDLESS = range(2)

IntArray = NDArray[np.int64]
FloatArray = NDArray[np.float64]


class MoveTrial(Record):
    player: PlayerPointer
    quick_player: PlayerPointer  # moves in the later hands of a match
    step_limit: int  # another thread may lower it, to stop the playouts
    seats: list[streams.Stream] = array(streams.Stream, MAX_SEATS)


@cache
def compile_trials(
    game: Mechanics, sampler: Sampler
) -> Callable[[BaseState, MoveTrial, BaseState, int, IntArray, FloatArray], int]:
    @kernel
    def play_out(
        start: BaseState, trial: MoveTrial, state: BaseState, key: int, tasks: IntArray, results: FloatArray
    ) -> int:
        """Each task is a move and the number of a world. The results must start as zeros."""
        view = start.seat_view
        world = state.seat_view
        sampler.gather_clues(view, state)
        for task in range(len(tasks)):
            move = tasks[task, 0]
            result = results[task]
            world_key = streams.branch(key, tasks[task, 1])
            streams.start(state.stream, world_key, streams.DEAL, 0)
            for seat in range(view.players):
                streams.start(trial.seats[seat], world_key, streams.STRATEGY, seat)
            sampler.deal_again(view, state)
            steps = 0
            is_hand_over = False
            while True:
                if not make_move(game, state, move):
                    raise ValueError("a playout made an illegal move")
                steps += 1
                if not is_hand_over and (world.over or world.hands_dealt > view.hands_dealt):
                    is_hand_over = True
                    result[HAND_LEAD] = mean_lead(world, view.seat)
                if world.over:
                    break
                if steps >= trial.step_limit:
                    return ENDLESS
                if is_hand_over:
                    result[QUICK_MOVES] += 1
                else:
                    result[OPEN_MOVES if sampler.nothing_hidden(world) else CAREFUL_MOVES] += 1
                move = without_score(
                    decide(trial.quick_player if is_hand_over else trial.player, world, trial.seats[world.seat])
                )
            result[WIN_SHARE] = share_of_win(world, view.seat, game.winners(world))
            result[LEAD] = mean_lead(world, view.seat)
        return FINISHED

    return play_out
