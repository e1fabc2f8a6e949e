"""The evaluator that asks a user's function about every allowed move."""

from collections.abc import Callable
from functools import cache

from dominolab.sim.core.compiled_game import Mechanics
from dominolab.sim.core.custom import Parameters
from dominolab.sim.core.moves import MoveList, without_score
from dominolab.sim.core.state import BaseView
from dominolab.sim.core.streams import Stream
from dominolab.sim.native.jit import kernel
from dominolab.sim.native.pointers import call_for_int
from dominolab.sim.native.record import Record
from dominolab.strategies.parts.compiled_features import Describer
from dominolab.strategies.parts.under_custom_rules import EVERY_MOVE


class Asking(Record):
    function: int  # the address of the user's compiled function; see `entry_address` in compiling.py
    amend: int  # see `amending_code`
    parameters: Parameters  # a strategy has none, but is called as a rule is


@cache
def compile_asking(game: Mechanics, describer: Describer) -> Callable[[BaseView, Asking, Stream, MoveList], int]:
    @kernel
    def asking(view: BaseView, call: Asking, stream: Stream, listed: MoveList) -> int:
        # This brings Euronimoes' cached fits up to date. Their order decides later ties, and so a seed's games.
        describer.context_of(view)
        if call.amend:
            call_for_int(call.amend, (view, listed, EVERY_MOVE))
        else:
            listed.count = game.list_moves(view, listed.moves)
        for index in range(listed.count):
            listed.moves[index] = without_score(listed.moves[index])
            listed.values[index] = listed.values[index] if call.amend else 0
        return call_for_int(call.function, (view, listed, call.parameters))

    return asking
