"""`random` and `greedy` for any game, from its list of legal moves. A `PlayerSupport` brings faster ones."""

from collections.abc import Callable
from functools import cache

from dominolab.sim.core.compiled_game import Mechanics
from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.state import BaseView
from dominolab.sim.core.streams import Stream, below
from dominolab.sim.native.jit import kernel
from dominolab.strategies.parts.choosing import best_listed


@cache
def default_random(game: Mechanics) -> Callable[[BaseView, MoveList, Stream], int]:
    @kernel
    def random(view: BaseView, listed: MoveList, stream: Stream) -> int:
        count = game.list_moves(view, listed.moves)
        return listed.moves[below(stream, count)]

    return random


@cache
def default_greedy(game: Mechanics) -> Callable[[BaseView, MoveList, Stream], int]:
    @kernel
    def greedy(view: BaseView, listed: MoveList, stream: Stream) -> int:
        listed.count = game.list_moves(view, listed.moves)
        for index in range(listed.count):
            listed.values[index] = game.points_of(view, listed.moves[index])
        return best_listed(listed, stream)

    return greedy
