"""Choosing a move, given any evaluator's values."""

from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.player_pointers import Compiled, PlayerPointer, evaluate
from dominolab.sim.core.state import BaseView
from dominolab.sim.core.streams import Stream, below
from dominolab.sim.native.bits import select
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.record import Record


class Chooser(Record):
    evaluator: PlayerPointer
    listed: MoveList


@inline
def best_listed(listed: MoveList, stream: Stream) -> int:
    """The move with the highest value. Ties are broken uniformly."""
    best, place, tied = listed.values[0], 0, 1
    for index in range(1, listed.count):
        value = listed.values[index]
        place, tied = select(value > best, index, place), select(value > best, 1, tied + (value == best))
        best = max(best, value)
    if tied > 1:
        for _ in range(below(stream, tied)):
            place += 1
            while listed.values[place] != best:
                place += 1
    return listed.moves[place]


@kernel
def choose_best(view: BaseView, own: Chooser, stream: Stream) -> int:
    evaluate(own.evaluator, view, stream, own.listed)
    return best_listed(own.listed, stream)


def chooser(evaluator: Compiled, view: type[BaseView]) -> Compiled:
    """A decider that makes the move that an evaluator values most."""
    own = Chooser.new()
    return Compiled.decider(choose_best, view, own, evaluator.link(own.evaluator))
