"""The kernel of a `Taught` player."""

from collections.abc import Callable
from functools import cache

from dominolab.sim.core.compiled_game import Mechanics, Sampler
from dominolab.sim.core.custom import note_gains
from dominolab.sim.core.moves import MoveList, without_score
from dominolab.sim.core.player_pointers import PlayerPointer, decide
from dominolab.sim.core.state import BaseView
from dominolab.sim.core.streams import Stream, branch
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.record import Record
from dominolab.strategies.search.decision_kinds import DecisionKind

ENDGAME, OPENING, LAYS_INSTEAD, LAYS_FOR_POINTS, LAYS_OTHERWISE, TAKES_FOR_POINTS, TAKES_OTHERWISE = map(
    int, DecisionKind
)


class Teaching(Record):
    strong: PlayerPointer
    weak: PlayerPointer
    taught_kind: int  # a DecisionKind
    strong_stream: Stream  # apart, so that a game in which that kind never arises is the weak player's own game
    listed: MoveList


@inline
def _scores_more(game: Mechanics, view: BaseView, listed: MoveList, move: int, other: int) -> bool:
    listed.count, listed.moves[0], listed.moves[1] = 2, move, other
    listed.values[0] = listed.values[1] = 0
    if view.custom:
        note_gains(view, listed)
    return game.points_of(view, move) + listed.values[0] > game.points_of(view, other) + listed.values[1]


@inline
def _kind(game: Mechanics, view: BaseView, listed: MoveList, weak: int, strong: int) -> int:
    if game.is_placement(weak) != game.is_placement(strong):
        return LAYS_INSTEAD
    is_for_points = _scores_more(game, view, listed, weak, strong)
    if not game.is_placement(weak):
        return TAKES_FOR_POINTS if is_for_points else TAKES_OTHERWISE
    return OPENING if view.turn == 0 else LAYS_FOR_POINTS if is_for_points else LAYS_OTHERWISE


@cache
def compile_taught(game: Mechanics, sampler: Sampler) -> Callable[[BaseView, Teaching, Stream], int]:
    @kernel
    def taught(view: BaseView, own: Teaching, stream: Stream) -> int:
        own.strong_stream.position = branch(stream.position, view.turn)
        strong = without_score(decide(own.strong, view, own.strong_stream))
        weak = without_score(decide(own.weak, view, stream))
        kind = ENDGAME if sampler.nothing_hidden(view) else _kind(game, view, own.listed, weak, strong)
        return strong if kind == own.taught_kind else weak

    return taught
