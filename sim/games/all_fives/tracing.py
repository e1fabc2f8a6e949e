"""The `Tracer` of All Fives: its own columns of the table of turns."""

from dominolab.sim.core.dominoes import TILE_NAMES
from dominolab.sim.core.results import ABSENT, TurnArray, TurnColumn
from dominolab.sim.games.all_fives.board import ARMS
from dominolab.sim.games.all_fives.play import DRAW, DREW, PASSED, PLAYED, is_placement, unpack
from dominolab.sim.games.all_fives.rules import AllFivesRules
from dominolab.sim.games.all_fives.state import State
from dominolab.sim.native.bits import select
from dominolab.sim.native.jit import inline

HAND, PILE, ACTION, TILE, ARM, DRAWN, END_COUNT, FIRST_ARM = range(8)


def details(rules: AllFivesRules, players: int) -> list[TurnColumn]:
    return [
        TurnColumn("hand", is_large=True),
        TurnColumn("pile"),
        TurnColumn("action", ("play", "draw", "pass")),
        TurnColumn("tile", TILE_NAMES),
        TurnColumn("arm", may_be_absent=True),
        TurnColumn("drawn", TILE_NAMES),
        TurnColumn("end_count"),
        *(TurnColumn(f"arm_{arm}_shows", may_be_absent=True) for arm in range(ARMS)),
    ]


@inline
def note_start(state: State, sheet: TurnArray, row: int) -> None:
    sheet[HAND, row] = state.seat_view.hands_dealt - 1
    sheet[PILE, row] = state.seat_view.boneyard


@inline
def note_move(state: State, move: int, sheet: TurnArray, row: int) -> None:
    view = state.seat_view
    tile, arm = unpack(move)
    is_play = is_placement(move)
    sheet[ACTION, row] = select(is_play, PLAYED, select(move == DRAW, DREW, PASSED))
    sheet[TILE, row] = select(is_play, tile, ABSENT)
    sheet[ARM, row] = select(is_play, arm, ABSENT)
    sheet[DRAWN, row] = select(move == DRAW, state.deck[view.rules.tiles - max(view.boneyard, 1)], ABSENT)


@inline
def note_end(state: State, seat: int, sheet: TurnArray, row: int) -> None:
    board = state.seat_view.board
    sheet[END_COUNT, row] = board.total
    for arm in range(ARMS):
        is_an_end = (board.takes[arm] | board.counted[arm]) != 0
        sheet[FIRST_ARM + arm, row] = select(is_an_end & (board.laid > 0), board.number[arm], ABSENT)
