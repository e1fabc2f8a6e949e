"""Monte Carlo search: try an evaluator's favourite moves in games sampled from the seat's own view.

All candidates are played out in the same sampled games, and after each round the worse half is dropped (sequential
halving).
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
    standing: float  # the evaluator's value times `prior_playouts`, plus all its rewards
    playouts: int
    rewards: float


class Search(Record):
    evaluator: PlayerPointer  # proposes the candidates
    player: PlayerPointer  # moves in the playouts
    greedy_player: PlayerPointer  # moves for an opponent, with the chance `greedy_opponent_chance`
    judge: PlayerPointer  # if it has code: an evaluator whose best value is the reward where a playout stops early
    world: int  # the address of the state in which the playouts are made
    play_out: int  # the address of the game's kernel for one playout
    budget: int
    breadth: int
    horizon: int
    prior_playouts: float
    greedy_opponent_chance: float
    win_points: float
    has_clues: bool  # whether `world` already holds the clues to the hidden tiles for this decision
    count: int
    order: list[int] = array("i8", MAX_CANDIDATES)  # the candidates, best first
    candidates: list[Candidate] = array(Candidate, MAX_CANDIDATES)
    listed: MoveList


@step
def _take_favourites(searcher: Search) -> int:
    """Make candidates of up to `breadth` distinct moves with the best values, and give their number."""
    listed = searcher.listed
    for taken in range(searcher.breadth):
        best = 0
        for index in range(listed.count):
            best = index if listed.values[index] > listed.values[best] else best
        if listed.values[best] == -inf:
            return taken
        candidate = searcher.candidates[taken]
        clear(candidate)
        candidate.move = listed.moves[best]
        candidate.standing = listed.values[best] * searcher.prior_playouts
        searcher.order[taken] = taken
        for index in range(listed.count):
            if listed.moves[index] == candidate.move:
                listed.values[index] = -inf
    return searcher.breadth


@step
def _sort_candidates(searcher: Search, count: int) -> None:
    for last in range(1, count):
        for here in range(last, 0, -1):
            if (
                searcher.candidates[searcher.order[here]].standing
                > searcher.candidates[searcher.order[here - 1]].standing
            ):
                searcher.order[here], searcher.order[here - 1] = searcher.order[here - 1], searcher.order[here]


@kernel
def search(view: BaseView, searcher: Search, stream: Stream) -> int:
    evaluate(searcher.evaluator, view, stream, searcher.listed)
    favourite = best_listed(searcher.listed, stream)
    searcher.count = _take_favourites(searcher)
    if searcher.count == 1:
        return favourite
    searcher.has_clues = False
    key = random_word(stream)
    left = searcher.budget
    worlds = 0
    alive = min(searcher.count, searcher.budget)
    while alive > 1:
        rounds_left = 64 - leading_zeros(alive - 1)
        for _ in range(min(max(left // (rounds_left * alive), 1), left // alive)):
            worlds += 1
            left -= alive
            for place in range(alive):
                stream.position = branch(key, 2 * worlds + 1)
                candidate = searcher.candidates[searcher.order[place]]
                call_for_int(
                    searcher.play_out, (view, searcher, stream, searcher.world, candidate, branch(key, 2 * worlds))
                )
        _sort_candidates(searcher, alive)
        alive = (alive + 1) // 2
    stream.position = key
    return searcher.candidates[searcher.order[0]].move


@cache
def compile_playout(
    game: Mechanics, sampler: Sampler
) -> Callable[[BaseView, Search, Stream, BaseState, Candidate, int], int]:
    @kernel
    def play_out(
        view: BaseView, searcher: Search, stream: Stream, state: BaseState, candidate: Candidate, deal: int
    ) -> int:
        world = state.seat_view
        move = candidate.move
        if not searcher.has_clues:
            sampler.gather_clues(view, state)
            searcher.has_clues = True
        state.stream.position = deal
        sampler.deal_again(view, state)
        while True:
            if not make_move(game, state, move):
                raise ValueError("a playout made an illegal move")
            if not _plays_on(view, world, searcher):
                break
            move = _playout_move(view, world, searcher, stream)
        reward = _reward(view, world, searcher, stream, game.winners(world))
        candidate.standing += reward
        candidate.playouts += 1
        candidate.rewards += reward
        return 0

    return play_out


@inline
def _plays_on(view: BaseView, world: BaseView, searcher: Search) -> bool:
    is_near = world.turn < view.turn + searcher.horizon * view.players
    if searcher.judge.code:  # the judge values positions for the seat to move, so stop only on the searcher's turn
        return not world.over and (is_near or world.seat != view.seat)
    return is_near and not world.over and world.hands_dealt == view.hands_dealt


@inline
def _playout_move(view: BaseView, world: BaseView, searcher: Search, stream: Stream) -> int:
    """The next move of a playout, in which an opponent sometimes moves as greedy would.

    A search that was sure how its opponents play would choose moves that work only against that one strategy.
    """
    is_greedy = (
        are_opponents(view, view.seat, world.seat)
        and searcher.greedy_opponent_chance > 0
        and chance(stream, searcher.greedy_opponent_chance)
    )
    return decide(searcher.greedy_player if is_greedy else searcher.player, world, stream)


@inline
def _reward(view: BaseView, world: BaseView, searcher: Search, stream: Stream, winners: int) -> float:
    if searcher.judge.code and not world.over:
        evaluate(searcher.judge, world, stream, searcher.listed)
        best = -inf
        for index in range(searcher.listed.count):
            best = max(best, searcher.listed.values[index])
        return best
    share = share_of_win(view, view.seat, winners) if world.over else 0.0
    return margin(world, view.seat) + share * searcher.win_points
