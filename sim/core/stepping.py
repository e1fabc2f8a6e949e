"""The kernels through which Python takes a game one move at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from dominolab.sim.core import streams
from dominolab.sim.core.compiled_game import Mechanics, Sampler
from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.referee import list_allowed, move_in_hand
from dominolab.sim.core.state import BaseState
from dominolab.sim.native.jit import kernel
from dominolab.sim.native.pointers import copy_record


@dataclass(frozen=True)
class Kernels:
    deal: Callable[[BaseState, int, int], None]
    lay_out: Callable[[BaseState], None]
    show_hand: Callable[[BaseState], None]
    list_moves: Callable[[BaseState, MoveList, bool], int]
    move: Callable[[BaseState, int], bool]
    next_hand: Callable[[BaseState], None]
    winners: Callable[[BaseState], int]
    copy: Callable[[BaseState, BaseState], None]


@dataclass(frozen=True)
class SamplingKernels:
    sample: Callable[[BaseState, BaseState, int], None]
    nothing_hidden: Callable[[BaseState], bool]


@cache
def kernels_for(game: Mechanics) -> Kernels:
    @kernel
    def deal(state: BaseState, seed: int, index: int) -> None:
        streams.start(state.stream, streams.game_key(seed, index), streams.DEAL, 0)
        game.deal(state)

    @kernel
    def lay_out(state: BaseState) -> None:
        game.lay_out(state)

    @kernel
    def show_hand(state: BaseState) -> None:
        game.show_hand(state)

    @kernel
    def list_moves(state: BaseState, listed: MoveList, under_custom_rules: bool) -> int:
        """Fill `listed` with the legal moves, and return how many of them place a tile."""
        if under_custom_rules:
            list_allowed(game, state.seat_view, listed)
        else:
            listed.count = game.list_moves(state.seat_view, listed.moves)
        placements = 0
        for index in range(listed.count):
            placements += game.is_placement(listed.moves[index])
        return placements

    @kernel
    def move(state: BaseState, chosen: int) -> bool:
        return move_in_hand(game, state, chosen)

    @kernel
    def next_hand(state: BaseState) -> None:
        game.next_hand(state)

    @kernel
    def winners(state: BaseState) -> int:
        return game.winners(state.seat_view)

    return Kernels(deal, lay_out, show_hand, list_moves, move, next_hand, winners, _copy)


@cache
def sampling_kernels_for(sampler: Sampler) -> SamplingKernels:
    @kernel
    def sample(source: BaseState, target: BaseState, seed: int) -> None:
        streams.start(target.stream, seed, streams.DEAL, 0)
        sampler.sample_state(source.seat_view, target)

    @kernel
    def nothing_hidden(state: BaseState) -> bool:
        return sampler.nothing_hidden(state.seat_view)

    return SamplingKernels(sample, nothing_hidden)


@kernel
def _copy(source: BaseState, target: BaseState) -> None:
    copy_record(target, source)
