"""Exact alpha-beta search of a state in which no tile is hidden. It serves the solver, and `expert`'s last moves.

A value is the lead at the end, plus `win_points` times the share of the win. The search is made for one seat's side,
and every other seat plays against that side, so the two camps' values add up to `win_points`. With two sides that is
perfect play by both. The seats may move in any order, and several times running.
"""

import mmap
from collections.abc import Callable
from functools import cache
from math import inf

import numpy as np
from numpy.typing import NDArray

from dominolab.sim.core.compiled_game import Mechanics, Sampler
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.moves import MoveList, bring_best_to
from dominolab.sim.core.referee import list_allowed, make_move
from dominolab.sim.core.state import BaseState, BaseView, are_opponents, share_of_win
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.pointers import (
    REAL_NUMBER,
    WHOLE_NUMBER,
    bytes_of,
    call_for_int,
    entry_point,
    record_at_address,
)
from dominolab.sim.native.record import CACHE_LINE, Record, array
from dominolab.strategies.parts.leads import total_lead

MAX_PLIES = 50
SORTED_MOVES = 4  # a cutoff nearly always comes from one of the first, so sorting the rest is not worth its time


class Tree(Record):
    """A search's settings, scratch space and answer. A *ply* counts the moves from the root, which is ply 0."""

    code: int  # the address of the kernel, which calls itself
    seat: int  # the search is made for this seat's side
    win_points: float
    ends_with_hand: bool  # if a match goes on after this hand, value it as an even chance instead of giving up
    alone: bool  # no seat can affect another, so a value is just the seat's own score, more being better
    nodes_left: int  # below 0 the search has given up
    value: float  # the answer
    plies: int  # how many of each of the following there are
    states: list[int] = array("i8", MAX_PLIES)  # by ply: the address of a state
    lists: list[int] = array("i8", MAX_PLIES)  # by ply: the address of a MoveList
    killer_moves: list[int] = array("i8", MAX_PLIES)  # by ply: the move last found best, which is tried first


SearchMove = Callable[[Tree, BaseState, BaseState, int, int, float, float], int]

_list_at = record_at_address(MoveList)


def set_up_tree(tree: Tree, configured: ConfiguredGame, plies: int) -> object:
    """Make `tree` ready for lines of fewer than `plies` moves. Gives the memory that must be kept alive with it."""
    game = configured.game.compiled
    states = _copies(configured.new_state(is_sampled=True), plies)
    lists = _copies(MoveList.new(), plies)
    tree.plies = plies
    tree.states[:plies] = [row.ctypes.data for row in states]
    tree.lists[:plies] = [row.ctypes.data for row in lists]
    records = Tree.dtype, game.state.dtype, game.state.dtype
    numbers = WHOLE_NUMBER, WHOLE_NUMBER, REAL_NUMBER, REAL_NUMBER
    tree.code = entry_point(compile_search(game.mechanics, configured.game.sampler), *records, *numbers)
    return states, lists


def _copies(record: Record, count: int) -> NDArray[np.uint8]:
    """A row of bytes for each copy. A search uses little of them, and the system supplies only the pages written to."""
    original = bytes_of(record)
    row_bytes = len(original) + -len(original) % CACHE_LINE
    rows = np.frombuffer(mmap.mmap(-1, count * row_bytes), np.uint8).reshape(count, row_bytes)
    filled = np.flatnonzero(original)
    rows[:, filled] = original[filled]
    return rows


@inline
def search_move(tree: Tree, state: BaseState, move: int, ply: int, alpha: float, beta: float) -> bool:
    """Search a move of `state`, which is at `ply`. Returns whether its value, `tree.value`, can be known."""
    return call_for_int(tree.code, (tree, state, tree.states[ply + 1], move, ply + 1, alpha, beta)) != 0


@cache
def compile_search(game: Mechanics, sampler: Sampler) -> SearchMove:
    @kernel
    def search(tree: Tree, before: BaseState, state: BaseState, move: int, ply: int, alpha: float, beta: float) -> int:
        """Make `move` in `state`, a copy of `before` that is then at `ply`. Returns whether its value can be known.

        If so, `tree.value` is its value for the camp that makes it, or else a bound at or beyond `alpha` or `beta`.
        """
        view = state.seat_view
        sampler.copy_state(before, state)
        state.stream.position = 0
        if not make_move(game, state, move):
            raise ValueError("a search made an illegal move")
        tree.nodes_left -= 1

        if view.hands_dealt != before.seat_view.hands_dealt:
            if not tree.ends_with_hand:
                return 0
        elif state.stream.position != 0:
            return 0  # the move shuffled or drew lots, and this is only one of the ways in which that can fall
        was_ours = _is_ours(tree, before.seat_view)
        if view.over or view.hands_dealt != before.seat_view.hands_dealt:
            value = _final_value(tree, view, game.winners(view))
            tree.value = value if was_ours else tree.win_points - value
            return 1
        if ply + 1 == tree.plies or tree.nodes_left < 0:
            return 0

        camp_changes = _is_ours(tree, view) != was_ours
        if camp_changes:
            alpha, beta = tree.win_points - beta, tree.win_points - alpha
        best = _best_value(game, tree, state, ply, alpha, beta)
        tree.value = tree.win_points - best if camp_changes else best
        return int(best > -inf)

    return search


@inline
def _best_value(game: Mechanics, tree: Tree, state: BaseState, ply: int, alpha: float, beta: float) -> float:
    """The value of `state` for the seat to move, or -inf if it cannot be known."""
    view = state.seat_view
    listed = _list_at(tree.lists[ply])
    list_allowed(game, view, listed)
    if tree.alone and not _is_ours(tree, view):
        listed.count = 1  # another seat's choice makes no difference
    for index in range(listed.count):
        move = listed.moves[index]
        listed.values[index] = inf if move == tree.killer_moves[ply] else game.points_of(view, move)
    best = -inf
    for index in range(listed.count):
        if index < SORTED_MOVES:
            bring_best_to(listed, index)
        if not search_move(tree, state, listed.moves[index], ply, alpha, beta):
            return -inf
        best = max(best, tree.value)
        if best > alpha:
            alpha = best
            tree.killer_moves[ply] = listed.moves[index]
        if best >= beta:
            break
    return best


@inline
def _is_ours(tree: Tree, view: BaseView) -> bool:
    """Whether the seat to move is on the side for which the search is made."""
    return not are_opponents(view, tree.seat, view.seat)


@inline
def _final_value(tree: Tree, view: BaseView, winners: int) -> float:
    """The value of a finished hand for the side of `tree.seat`."""
    if tree.alone:
        return view.direction * view.scores[tree.seat]
    share = share_of_win(view, tree.seat, winners) if view.over else 1 / view.sides
    return total_lead(view, tree.seat) + share * tree.win_points
