"""The alpha-beta kernel that solves the rest of a game in which no tile is hidden.

A position's value is one number, for the seat being solved for: its side's win share first, and then its lead. Its side
picks the highest value and every other seat the lowest. With two sides that is perfect play by both.
"""

from collections.abc import Callable
from functools import cache

from dominolab.sim.core.compiled_game import Mechanics, Sampler
from dominolab.sim.core.moves import MoveList, bring_best_to
from dominolab.sim.core.referee import list_allowed, make_move
from dominolab.sim.core.results import WHOLE_WIN
from dominolab.sim.core.state import BaseState, BaseView, are_opponents, share_of_win
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.pointers import call_for_int, record_at_address
from dominolab.sim.native.record import Record, array
from dominolab.strategies.search.trials import total_lead

MAX_PLIES = 48
SHARE_UNIT = 1 << 40  # more than twice any lead
UNBOUNDED = 1 << 50
SORTED_MOVES = 4  # a cutoff nearly always comes from one of the first, so sorting the rest is not worth its time


class Solving(Record):
    code: int  # the address of the kernel, which calls itself
    seat: int  # values are from this seat's point of view
    alone: bool  # the other seats just make their first move, and a value is the seat's own score, more being better
    nodes_left: int  # below 0 the solver has given up, and its values mean nothing
    worlds: list[int] = array("i8", MAX_PLIES + 1)  # by ply: the address of a state
    lists: list[int] = array("i8", MAX_PLIES)  # by ply: the address of a MoveList
    killer_moves: list[int] = array("i8", MAX_PLIES)  # by ply: the move last found best, which is tried first


_list_at = record_at_address(MoveList)


@inline
def _final_value(solving: Solving, view: BaseView, winners: int) -> int:
    if solving.alone:
        return view.direction * view.scores[solving.seat]
    return round(share_of_win(view, solving.seat, winners) * WHOLE_WIN) * SHARE_UNIT + total_lead(view, solving.seat)


@cache
def compile_solver(
    game: Mechanics, sampler: Sampler
) -> Callable[[Solving, BaseState, BaseState, int, int, int, int], int]:
    @kernel
    def value_after(
        solving: Solving, before: BaseState, state: BaseState, move: int, ply: int, alpha: int, beta: int
    ) -> int:
        """The value after `move`, if it lies between `alpha` and `beta`; otherwise a bound at or beyond them."""
        view = state.seat_view
        sampler.copy_state(before, state)
        if not make_move(game, state, move):
            raise ValueError("the solver made an illegal move")
        solving.nodes_left -= 1
        if view.over:
            return _final_value(solving, view, game.winners(view))
        if view.hands_dealt > before.seat_view.hands_dealt or ply == MAX_PLIES:
            solving.nodes_left = -1
            return 0

        listed = _list_at(solving.lists[ply])
        is_ours = not are_opponents(view, solving.seat, view.seat)
        list_allowed(game, view, listed)
        if solving.alone and not is_ours:
            listed.count = 1
        for index in range(listed.count):
            reply = listed.moves[index]
            listed.values[index] = UNBOUNDED if reply == solving.killer_moves[ply] else game.points_of(view, reply)
        for index in range(listed.count):
            if index < SORTED_MOVES:
                bring_best_to(listed, index)
            reply = listed.moves[index]
            value = call_for_int(solving.code, (solving, state, solving.worlds[ply + 1], reply, ply + 1, alpha, beta))
            if is_ours and value > alpha:
                alpha = value
                solving.killer_moves[ply] = reply
            elif not is_ours and value < beta:
                beta = value
                solving.killer_moves[ply] = reply
            if alpha >= beta or solving.nodes_left < 0:
                break
        return alpha if is_ours else beta

    return value_after
