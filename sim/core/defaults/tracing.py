"""The default `Tracer`. Its one column is the number of the turn's last move."""

from dominolab.sim.core.results import TurnArray, TurnColumn
from dominolab.sim.core.state import BaseState
from dominolab.sim.inputs.settings import Rules
from dominolab.sim.native.jit import inline


def details(rules: Rules, players: int) -> list[TurnColumn]:
    return [TurnColumn("move", is_large=True)]


@inline
def note_start(state: BaseState, sheet: TurnArray, row: int) -> None:
    pass


@inline
def note_move(state: BaseState, move: int, sheet: TurnArray, row: int) -> None:
    sheet[0, row] = move


@inline
def note_end(state: BaseState, seat: int, sheet: TurnArray, row: int) -> None:
    pass
