"""Monte Carlo search: try an evaluator's favourite moves in games made up from the seat's own view.

All candidates meet the same made-up games, and after each round the worse half is dropped.
"""

from collections.abc import Callable
from functools import cache
from math import inf

from dominolab.sim.core.compiled_game import Mechanics, Sampler
from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.player_pointers import PlayerPointer, decide, evaluate
from dominolab.sim.core.referee import make_move
from dominolab.sim.core.state import BaseState, BaseView, are_opponents, margin, share_of_win
from dominolab.sim.core.streams import Stream, branch, chance, random_word
from dominolab.sim.native.bits import leading_zeros
from dominolab.sim.native.jit import inline, kernel, step
from dominolab.sim.native.pointers import call_for_int, clear
from dominolab.sim.native.record import Record, array
from dominolab.strategies.parts.choosing import best_listed

MAX_CANDIDATES = 16


class Candidate(Record):
    move: int
    standing: float  # its head start from the evaluator, plus all its rewards
    playouts: int
    rewards: float


class Search(Record):
    evaluator: PlayerPointer  # proposes the candidates
    player: PlayerPointer  # moves in the playouts
    plain_player: PlayerPointer  # moves for a doubted opponent
    judge: PlayerPointer  # if it has code: an evaluator whose best value is the reward where a playout stops early
    world: int  # the address of the state in which the playouts are made
    play_out: int  # the address of the game's kernel for one playout
    budget: int
    breadth: int
    horizon: int
    prior_playouts: float
    greedy_opponent_chance: float
    win_points: float
    has_clues: bool  # whether the world has gathered those of the present decision
    count: int
    order: list[int] = array("i8", MAX_CANDIDATES)  # the candidates, best first
    candidates: list[Candidate] = array(Candidate, MAX_CANDIDATES)
    listed: MoveList


@step
def _take_favourites(own: Search) -> int:
    """Make candidates of the best-valued distinct moves, with their values as a head start."""
    listed = own.listed
    for taken in range(own.breadth):
        best = 0
        for index in range(listed.count):
            best = index if listed.values[index] > listed.values[best] else best
        if listed.values[best] == -inf:
            return taken
        candidate = own.candidates[taken]
        clear(candidate)
        candidate.move, candidate.standing, own.order[taken] = (
            listed.moves[best],
            listed.values[best] * own.prior_playouts,
            taken,
        )
        for index in range(listed.count):
            if listed.moves[index] == candidate.move:
                listed.values[index] = -inf
    return own.breadth


@step
def _sort_candidates(own: Search, count: int) -> None:
    for last in range(1, count):
        for here in range(last, 0, -1):
            if own.candidates[own.order[here]].standing > own.candidates[own.order[here - 1]].standing:
                own.order[here], own.order[here - 1] = own.order[here - 1], own.order[here]


@kernel
def search(view: BaseView, own: Search, stream: Stream) -> int:
    evaluate(own.evaluator, view, stream, own.listed)
    favourite = best_listed(own.listed, stream)
    own.count = _take_favourites(own)
    if own.count == 1:
        return favourite
    own.has_clues = False
    key, left, worlds, alive = random_word(stream), own.budget, 0, min(own.count, own.budget)
    while alive > 1:
        rounds_left = 64 - leading_zeros(alive - 1)
        for _ in range(min(max(left // (rounds_left * alive), 1), left // alive)):
            worlds, left = worlds + 1, left - alive
            for place in range(alive):
                stream.position = branch(key, 2 * worlds + 1)
                candidate = own.candidates[own.order[place]]
                call_for_int(own.play_out, (view, own, stream, own.world, candidate, branch(key, 2 * worlds)))
        _sort_candidates(own, alive)
        alive = (alive + 1) // 2
    stream.position = key
    return own.candidates[own.order[0]].move


@cache
def compile_playout(
    game: Mechanics, sampler: Sampler
) -> Callable[[BaseView, Search, Stream, BaseState, Candidate, int], int]:
    @kernel
    def play_out(view: BaseView, own: Search, stream: Stream, state: BaseState, candidate: Candidate, deal: int) -> int:
        world, move = state.seat_view, candidate.move
        if not own.has_clues:
            sampler.gather_clues(view, state)
            own.has_clues = True
        state.stream.position = deal
        sampler.deal_again(view, state)
        while True:
            if not make_move(game, state, move):
                raise ValueError("a playout made an illegal move")
            if not _plays_on(view, world, own):
                break
            move = _playout_move(view, world, own, stream)
        reward = _reward(view, world, own, stream, game.winners(world))
        candidate.standing, candidate.playouts = candidate.standing + reward, candidate.playouts + 1
        candidate.rewards += reward
        return 0

    return play_out


@inline
def _plays_on(view: BaseView, world: BaseView, own: Search) -> bool:
    is_near = world.turn < view.turn + own.horizon * view.players
    if own.judge.code:  # it can only speak for the seat that is to move
        return not world.over and (is_near or world.seat != view.seat)
    return is_near and not world.over and world.hands_dealt == view.hands_dealt


@inline
def _playout_move(view: BaseView, world: BaseView, own: Search, stream: Stream) -> int:
    """A search that was sure how its opponents play would set traps that work against nobody else."""
    is_plain = (
        are_opponents(view, view.seat, world.seat)
        and own.greedy_opponent_chance > 0
        and chance(stream, own.greedy_opponent_chance)
    )
    return decide(own.plain_player if is_plain else own.player, world, stream)


@inline
def _reward(view: BaseView, world: BaseView, own: Search, stream: Stream, winners: int) -> float:
    if own.judge.code and not world.over:
        evaluate(own.judge, world, stream, own.listed)
        best = -inf
        for index in range(own.listed.count):
            best = max(best, own.listed.values[index])
        return best
    share = share_of_win(view, view.seat, winners) if world.over else 0.0
    return margin(world, view.seat) + share * own.win_points
