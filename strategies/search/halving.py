"""The `search` player's choice: play an evaluator's favourite moves out, and keep the one that does best.

All candidates are played out in the same samples, and after each round the worse half is dropped (sequential halving).
"""

from math import inf

from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.player_pointers import PlayerPointer, evaluate
from dominolab.sim.core.state import BaseView
from dominolab.sim.core.streams import Stream, branch, random_word
from dominolab.sim.native.bits import leading_zeros
from dominolab.sim.native.jit import inline, kernel, step
from dominolab.sim.native.pointers import call_for_int, clear
from dominolab.sim.native.record import Record, array
from dominolab.strategies.parts.choosing import best_listed
from dominolab.strategies.search.playouts import ENDLESS, Playout, play_out

MAX_CANDIDATES = 16


class Candidate(Record):
    move: int
    total: float  # the evaluator's value times `prior_playouts`, plus all its rewards
    playouts: int
    rewards: float


class Search(Record):
    evaluator: PlayerPointer  # proposes the candidates
    judge: PlayerPointer  # if it has code: an evaluator whose best value is the reward where a playout stops early
    playout: Playout
    budget: int
    breadth: int
    prior_playouts: float
    win_points: float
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
        candidate.total = listed.values[best] * searcher.prior_playouts
        searcher.order[taken] = taken
        for index in range(listed.count):
            if listed.moves[index] == candidate.move:
                listed.values[index] = -inf
    return searcher.breadth


@step
def _sort_candidates(searcher: Search, count: int) -> None:
    order = searcher.order
    for last in range(1, count):
        for here in range(last, 0, -1):
            if searcher.candidates[order[here]].total > searcher.candidates[order[here - 1]].total:
                order[here], order[here - 1] = order[here - 1], order[here]


@kernel
def search(view: BaseView, searcher: Search, stream: Stream) -> int:
    evaluate(searcher.evaluator, view, stream, searcher.listed)
    favourite = best_listed(searcher.listed, stream)
    searcher.count = _take_favourites(searcher)
    if searcher.count == 1:
        return favourite
    searcher.playout.has_clues = False
    key = random_word(stream)
    left = searcher.budget
    sample = 0
    alive = min(searcher.count, searcher.budget)
    while alive > 1:
        rounds_left = 64 - leading_zeros(alive - 1)
        for _ in range(min(max(left // (rounds_left * alive), 1), left // alive)):
            sample += 1
            left -= alive
            for place in range(alive):
                _try(view, searcher, searcher.candidates[searcher.order[place]], key, sample)
        _sort_candidates(searcher, alive)
        alive = (alive + 1) // 2
    stream.position = key
    return searcher.candidates[searcher.order[0]].move


@inline
def _try(view: BaseView, searcher: Search, candidate: Candidate, key: int, sample: int) -> None:
    searcher.playout.streams[0].position = branch(key, 2 * sample + 1)
    if play_out(searcher.playout, view, candidate.move, branch(key, 2 * sample)) == ENDLESS:
        raise ValueError("a playout did not end")
    reward = _reward(searcher)
    candidate.total += reward
    candidate.playouts += 1
    candidate.rewards += reward


@inline
def _reward(searcher: Search) -> float:
    """The value for the searcher of the position in which the last playout stopped."""
    playout = searcher.playout
    if not searcher.judge.code or playout.is_over:
        return playout.margin + playout.win_share * searcher.win_points
    call_for_int(searcher.judge.code, (playout.seat_view, searcher.judge.memory, playout.streams[0], searcher.listed))
    best = -inf
    for index in range(searcher.listed.count):
        best = max(best, searcher.listed.values[index])
    return best
