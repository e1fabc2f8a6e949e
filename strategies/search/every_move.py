"""The solver's guide to the alpha-beta search: every move, in the order that is likeliest to cut the search short."""

from collections.abc import Callable
from functools import cache
from math import inf

from dominolab.sim.core.compiled_game import Mechanics
from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.referee import list_allowed
from dominolab.sim.core.state import BaseView
from dominolab.sim.native.jit import kernel
from dominolab.strategies.parts.alpha_beta import Tree, is_ours


@cache
def compile_guide(game: Mechanics) -> Callable[[BaseView, Tree, int, float, MoveList], int]:
    @kernel
    def every_move(view: BaseView, tree: Tree, ply: int, cutoff: float, listed: MoveList) -> int:
        list_allowed(game, view, listed)
        if tree.alone and not is_ours(tree, view):
            listed.count = 1  # another seat's choice makes no difference
        for index in range(listed.count):
            move = listed.moves[index]
            listed.values[index] = inf if move == tree.killer_moves[ply] else game.points_of(view, move)
        return listed.count

    return every_move
