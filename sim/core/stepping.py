"""The kernels through which Python takes a game one move at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from dominolab.sim.core import streams
from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.parts import Mechanics, Sampler
from dominolab.sim.core.referee import list_allowed, move_in_hand
from dominolab.sim.core.table import World
from dominolab.sim.native.jit import kernel
from dominolab.sim.native.pointers import copy_record


@dataclass(frozen=True)
class Kernels:
    deal: Callable[[World, int, int], None]
    lay_out: Callable[[World], None]
    show_hand: Callable[[World], None]
    list_moves: Callable[[World, MoveList, bool], int]
    move: Callable[[World, int], bool]
    next_hand: Callable[[World], None]
    winners: Callable[[World], int]
    copy: Callable[[World, World], None]
    sample: Callable[[World, World, int], None]
    nothing_hidden: Callable[[World], bool]


@cache
def kernels_for(game: Mechanics, sampler: Sampler) -> Kernels:
    @kernel
    def deal(state: World, seed: int, index: int) -> None:
        streams.start(state.stream, streams.game_key(seed, index), streams.DEAL, 0)
        game.deal(state)

    @kernel
    def lay_out(state: World) -> None:
        game.lay_out(state)

    @kernel
    def show_hand(state: World) -> None:
        game.show_hand(state)

    @kernel
    def list_moves(state: World, listed: MoveList, under_custom_rules: bool) -> int:
        """Gives the number of placements among them."""
        if under_custom_rules:
            list_allowed(game, state.seen, listed)
        else:
            listed.count = game.list_moves(state.seen, listed.moves)
        placements = 0
        for index in range(listed.count):
            placements += game.is_placement(listed.moves[index])
        return placements

    @kernel
    def move(state: World, chosen: int) -> bool:
        return move_in_hand(game, state, chosen)

    @kernel
    def next_hand(state: World) -> None:
        game.next_hand(state)

    @kernel
    def winners(state: World) -> int:
        return game.winners(state.seen)

    @kernel
    def sample(source: World, target: World, seed: int) -> None:
        streams.start(target.stream, seed, streams.DEAL, 0)
        sampler.sample_world(source.seen, target)

    @kernel
    def nothing_hidden(state: World) -> bool:
        return sampler.nothing_hidden(state.seen)

    return Kernels(deal, lay_out, show_hand, list_moves, move, next_hand, winners, _copy, sample, nothing_hidden)


@kernel
def _copy(source: World, target: World) -> None:
    copy_record(target, source)
