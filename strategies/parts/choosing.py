"""Choosing a move, given any evaluator's values."""

from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.player_pointers import CompiledPlayer, PlayerPointer, evaluate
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
    best = listed.values[0]
    place = 0
    tied = 1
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
def choose_best(view: BaseView, choosing: Chooser, stream: Stream) -> int:
    evaluate(choosing.evaluator, view, stream, choosing.listed)
    return best_listed(choosing.listed, stream)


def chooser(evaluator: CompiledPlayer, view: type[BaseView]) -> CompiledPlayer:
    """A decider that makes the move that an evaluator values most."""
    choosing = Chooser.new()
    return CompiledPlayer.decider(choose_best, view, choosing, evaluator.link(choosing.evaluator))
