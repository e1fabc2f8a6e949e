"""The evaluator that asks a user's function about every allowed move."""

from collections.abc import Callable
from functools import cache
from math import isnan

from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.parts import Mechanics
from dominolab.sim.core.streams import Stream
from dominolab.sim.core.table import Table, margin
from dominolab.sim.native.jit import kernel
from dominolab.sim.native.pointers import call_for_float, call_for_int
from dominolab.sim.native.record import Record
from dominolab.strategies.parts.kit import Describer
from dominolab.strategies.parts.obeying import EVERY_MOVE


class Asking(Record):
    function: int
    amend: int  # see `amending_code`


@cache
def compile_asking(game: Mechanics, describer: Describer) -> Callable[[Table, Asking, Stream, MoveList], int]:
    @kernel
    def asking(view: Table, own: Asking, stream: Stream, listed: MoveList) -> int:
        # The user's function gets copies, so it can neither peek nor spoil the game.
        context, situation = describer.context_of(view), describer.new_situation()
        situation.players, situation.seat, situation.turn = view.players, view.seat, view.turn
        situation.lead = margin(view, view.seat)
        describer.situate(view, situation)
        if own.amend:
            call_for_int(own.amend, (view, listed, EVERY_MOVE))
        else:
            listed.count = game.list_moves(view, listed.moves)
            for index in range(listed.count):
                listed.moves[index], listed.values[index] = game.scored(view, listed.moves[index]), 0
        for index in range(listed.count):
            features = describer.new_move()
            describer.describe(view, context, listed.moves[index], features)
            features.points += listed.values[index]
            listed.values[index] = call_for_float(own.function, (features, situation))
            if isnan(listed.values[index]):
                raise ValueError("its rating is not a number, so it chooses no legal move")
        return 0

    return asking
