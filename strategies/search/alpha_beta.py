"""The kernel that solves the rest of a game in which no tile is hidden.

A position's value is one number, for the seat that asks: its side's win share first, and then its lead. Its side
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
from dominolab.sim.native.pointers import call_for_int, finder
from dominolab.sim.native.record import Record, array
from dominolab.strategies.search.trials import total_lead

MAX_PLIES = 48
SHARE_UNIT = 1 << 40  # more than twice any lead
UNBOUNDED = 1 << 50
SORTED_MOVES = 4  # a cut nearly always comes from one of the first, so sorting the rest is not worth its time


class Solving(Record):
    code: int  # the address of the kernel, which calls itself
    seat: int  # that asks
    alone: bool  # the other seats just make their first move, and a value is the seat's own score, more being better
    nodes_left: int  # below 0 the solver has given up, and its values mean nothing
    worlds: list[int] = array("i8", MAX_PLIES + 1)  # by ply: the address of a state
    lists: list[int] = array("i8", MAX_PLIES)  # by ply: the address of a MoveList
    refutations: list[int] = array("i8", MAX_PLIES)  # by ply: the move that was last found best


_list_at = finder(MoveList)


@inline
def _final_value(own: Solving, view: BaseView, winners: int) -> int:
    if own.alone:
        return view.direction * view.scores[own.seat]
    return round(share_of_win(view, own.seat, winners) * WHOLE_WIN) * SHARE_UNIT + total_lead(view, own.seat)


@cache
def compile_solver(
    game: Mechanics, sampler: Sampler
) -> Callable[[Solving, BaseState, BaseState, int, int, int, int], int]:
    @kernel
    def value_after(
        own: Solving, before: BaseState, state: BaseState, move: int, ply: int, floor: int, ceiling: int
    ) -> int:
        """The value after a move, if it lies between the floor and the ceiling; else a bound beyond them."""
        view = state.seat_view
        sampler.copy_state(before, state)
        if not make_move(game, state, move):
            raise ValueError("the solver made an illegal move")
        own.nodes_left -= 1
        if view.over:
            return _final_value(own, view, game.winners(view))
        if view.hands_dealt > before.seat_view.hands_dealt or ply == MAX_PLIES:
            own.nodes_left = -1
            return 0

        listed, is_ours = _list_at(own.lists[ply]), not are_opponents(view, own.seat, view.seat)
        list_allowed(game, view, listed)
        if own.alone and not is_ours:
            listed.count = 1
        for index in range(listed.count):
            reply = listed.moves[index]
            listed.values[index] = UNBOUNDED if reply == own.refutations[ply] else game.points_of(view, reply)
        for index in range(listed.count):
            if index < SORTED_MOVES:
                bring_best_to(listed, index)
            reply = listed.moves[index]
            value = call_for_int(own.code, (own, state, own.worlds[ply + 1], reply, ply + 1, floor, ceiling))
            if is_ours and value > floor:
                floor, own.refutations[ply] = value, reply
            elif not is_ours and value < ceiling:
                ceiling, own.refutations[ply] = value, reply
            if floor >= ceiling or own.nodes_left < 0:
                break
        return floor if is_ours else ceiling

    return value_after
