"""The two players that rate moves and make the best: by a weighted sum of features, and by a user's function."""

from collections.abc import Callable
from functools import cache
from math import inf, isnan
from typing import Any

from dominolab.sim.core.streams import below
from dominolab.sim.core.table import Mind, Table, margin
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.pointers import call_for_float
from dominolab.strategies.weighted.facts import Situation, weigh


@inline
def _note_rating(mind: Mind, index: int, rating: float, best: float, tied: int) -> tuple[float, int]:
    """Gives the best rating so far, and the number of moves in `mind.tied` that have it."""
    tied *= rating <= best
    mind.ratings[index], mind.tied[tied] = rating, mind.moves[index]
    return max(best, rating), tied + (rating >= best)


@inline
def _any_tied(mind: Mind, tied: int) -> int:
    return mind.tied[0 if tied == 1 else below(mind.stream, tied)]


@cache
def compile_weighted(play: Any, features: Any) -> Callable[..., int]:
    @kernel
    def weighted(view: Table, mind: Mind, spare: Any) -> int:
        context = features.context_of(view)
        mind.listed = features.shortlist(view, context, mind) if mind.shortlists else play.list_moves(view, mind.moves)
        if mind.listed == 1:
            return mind.moves[0]
        best, tied = -inf, 0
        for index in range(mind.listed):
            move = features.new_move()
            features.describe(view, context, mind.moves[index], move)
            best, tied = _note_rating(mind, index, weigh(move, mind.weights), best, tied)
        return _any_tied(mind, tied)

    return weighted


@inline
def _situate(view: Table, situation: Situation) -> None:
    situation.players, situation.seat, situation.turn = view.players, view.seat, view.turn
    situation.lead = margin(view, view.seat)


@cache
def compile_advised(play: Any, features: Any) -> tuple[Callable[..., int], Callable[..., None]]:
    """The player that asks a user's function about every legal move, and a way to see what it was last asked."""

    @kernel
    def advised(view: Table, mind: Mind, spare: Any) -> int:
        # The user's function gets copies, so it can neither peek nor spoil the game.
        context, situation = features.context_of(view), features.new_situation()
        _situate(view, situation)
        features.situate(view, situation)
        mind.listed = play.list_moves(view, mind.moves)
        best, tied = -inf, 0
        for index in range(mind.listed):
            mind.considering, move = mind.moves[index], features.new_move()
            features.describe(view, context, mind.considering, move)
            rating = call_for_float(mind.adviser, (move, situation))
            if isnan(rating):
                raise ValueError("its rating is not a number, so it chooses no legal move")
            best, tied = _note_rating(mind, index, rating, best, tied)
        return _any_tied(mind, tied)

    @kernel
    def last_question(view: Table, mind: Mind, move: Any, situation: Any) -> None:
        _situate(view, situation)
        features.situate(view, situation)
        features.describe(view, features.context_of(view), mind.considering, move)

    return advised, last_question
