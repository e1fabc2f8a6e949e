"""Monte Carlo search: try the quick player's favourite moves in games made up from the seat's own view.

All candidates meet the same made-up games, and after each round the worse half is dropped.
"""

from collections.abc import Callable
from functools import cache
from math import inf
from typing import Any

from dominolab.sim.core.streams import branch, chance, random_word
from dominolab.sim.core.table import Mind, Table, margin
from dominolab.sim.native.bits import count_bits, has_bit, leading_zeros
from dominolab.sim.native.jit import inline, kernel, step
from dominolab.sim.native.pointers import call_for_int


@step
def _take_favourites(mind: Mind) -> int:
    """Move the best-rated distinct moves to `candidates`, with their ratings as a head start."""
    for taken in range(mind.search.breadth):
        best = 0
        for index in range(mind.listed):
            best = index if mind.ratings[index] > mind.ratings[best] else best
        if mind.ratings[best] == -inf:
            return taken
        mind.candidates[taken], mind.outcomes[taken] = mind.moves[best], mind.ratings[best] * mind.search.trust
        for index in range(mind.listed):
            if mind.moves[index] == mind.candidates[taken]:
                mind.ratings[index] = -inf
    return mind.search.breadth


@step
def _sort_candidates(mind: Mind, count: int) -> None:
    for last in range(1, count):
        for here in range(last, 0, -1):
            if mind.outcomes[here] > mind.outcomes[here - 1]:
                mind.outcomes[here], mind.outcomes[here - 1] = mind.outcomes[here - 1], mind.outcomes[here]
                mind.candidates[here], mind.candidates[here - 1] = mind.candidates[here - 1], mind.candidates[here]


@inline
def _plays_on(view: Table, world: Table, mind: Mind) -> bool:
    is_near = world.turn < view.turn + mind.search.horizon * view.players
    return is_near and not world.over and world.hands_dealt == view.hands_dealt


@inline
def _playout_move(view: Table, world: Table, mind: Mind, spare: Any) -> int:
    """A search that was sure how its opponents play would set traps that work against nobody else."""
    is_opponent = (world.seat - view.seat) % view.sides != 0
    is_plain = is_opponent and mind.search.doubt > 0 and chance(mind.stream, mind.search.doubt)
    return call_for_int(mind.search.plain_player if is_plain else mind.adviser, (world, mind, spare))


@inline
def _reward(view: Table, world: Table, mind: Mind, winners: int) -> float:
    share = has_bit(winners, view.seat) / count_bits(winners & (1 << view.sides) - 1) if world.over else 0.0
    return margin(world, view.seat) + share * mind.search.win_points


@cache
def compile_search(play: Any, sampler: Any) -> Callable[..., int]:
    @kernel
    def search(view: Table, mind: Mind, spare: Any) -> int:
        usual_slack, mind.slack = mind.slack, mind.search.slack
        favourite = call_for_int(mind.adviser, (view, mind, spare))
        mind.slack = usual_slack
        alive = _take_favourites(mind) if mind.listed > 1 else 1
        if alive == 1:
            return favourite
        world, key, left, worlds = spare.seen, random_word(mind.stream), mind.search.budget, 0
        alive = min(alive, left)
        while alive > 1:
            rounds_left = 64 - leading_zeros(alive - 1)
            for _ in range(min(max(left // (rounds_left * alive), 1), left // alive)):
                worlds, left = worlds + 1, left - alive
                for candidate in range(alive):
                    spare.stream.position, mind.stream.position = branch(key, 2 * worlds), branch(key, 2 * worlds + 1)
                    sampler.sample_world(view, spare)
                    is_legal = play.apply(spare, mind.candidates[candidate])
                    while is_legal and _plays_on(view, world, mind):
                        is_legal = play.apply(spare, _playout_move(view, world, mind, spare))
                    if not is_legal:
                        raise ValueError("a playout made an illegal move")
                    mind.outcomes[candidate] += _reward(view, world, mind, play.winners(world))
            _sort_candidates(mind, alive)
            alive = (alive + 1) // 2
        mind.stream.position = key
        return mind.candidates[0]

    return search
