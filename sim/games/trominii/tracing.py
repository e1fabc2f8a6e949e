"""The `Tracer` of Trominii: its own columns of the table of turns."""

from dominolab.sim.core.results import ABSENT, TurnArray, TurnColumn
from dominolab.sim.core.spelling import spelled
from dominolab.sim.games.trominii.board import square_and_side
from dominolab.sim.games.trominii.play import is_placement, unpack
from dominolab.sim.games.trominii.rules import TrominiiRules
from dominolab.sim.games.trominii.state import State
from dominolab.sim.native.bits import select
from dominolab.sim.native.jit import inline

PILE, ACTION, PIECE, X, Y, SIDE, DRAWN = range(7)


def details(rules: TrominiiRules, players: int) -> list[TurnColumn]:
    pieces = tuple(map(spelled, rules.distinct_pieces()))
    return [
        TurnColumn("pile"),
        TurnColumn("action", ("play", "pass")),
        TurnColumn("piece", pieces),
        TurnColumn("x", may_be_absent=True),
        TurnColumn("y", may_be_absent=True),
        TurnColumn("side", tuple("NESW")),
        TurnColumn("drawn", pieces),
    ]


@inline
def note_start(state: State, sheet: TurnArray, row: int) -> None:
    sheet[PILE, row] = state.seat_view.bag_size


@inline
def note_move(state: State, move: int, sheet: TurnArray, row: int) -> None:
    view = state.seat_view
    kind, cell = unpack(move)
    is_play = is_placement(move)
    x, y, side = square_and_side(cell)
    sheet[ACTION, row] = not is_play
    sheet[PIECE, row] = select(is_play, kind, ABSENT)
    sheet[X, row], sheet[Y, row] = select(is_play, x, ABSENT), select(is_play, y, ABSENT)
    sheet[SIDE, row] = select(is_play, side, ABSENT)
    sheet[DRAWN, row] = state.deck[view.rules.pieces - view.bag_size] if is_play and view.bag_size else ABSENT


@inline
def note_end(state: State, seat: int, sheet: TurnArray, row: int) -> None:
    """Do nothing, since `note_move` has filled every column."""
