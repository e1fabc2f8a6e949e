"""The evaluator that values a move at a weighted sum of its features."""

from collections.abc import Callable
from functools import cache

from dominolab.sim.core.compiled_game import Mechanics
from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.state import BaseView
from dominolab.sim.core.streams import Stream
from dominolab.sim.native.jit import kernel
from dominolab.sim.native.pointers import call_for_int
from dominolab.sim.native.record import Record, array
from dominolab.sim.native.sums import weigh
from dominolab.strategies.parts.compiled_features import Describer
from dominolab.strategies.parts.under_custom_rules import EVERY_MOVE

MAX_FEATURES = 48


class Weighing(Record):
    slack: int  # how many points worse than the best a move may be and still be rated, or EVERY_MOVE
    amend: int  # see `amending_code`
    weights: list[float] = array("f8", MAX_FEATURES)


@cache
def compile_weighted(game: Mechanics, describer: Describer) -> Callable[[BaseView, Weighing, Stream, MoveList], int]:
    @kernel
    def weighted(view: BaseView, weighing: Weighing, stream: Stream, listed: MoveList) -> int:
        context = describer.context_of(view)
        if weighing.slack == EVERY_MOVE:
            listed.count = game.list_moves(view, listed.moves)
            for index in range(listed.count):
                listed.moves[index] = game.scored(view, listed.moves[index])
        else:
            listed.count = describer.shortlist(view, context, weighing.slack, stream, listed.moves)
        if weighing.amend:
            call_for_int(weighing.amend, (view, listed, weighing.slack))
        if listed.count == 1:
            listed.values[0] = 0
            return 0
        for index in range(listed.count):
            features = describer.new_move()
            describer.describe(view, context, listed.moves[index], features)
            if weighing.amend:
                features.points += listed.values[index]
            listed.values[index] = weigh(features, weighing.weights)
        return 0

    return weighted
