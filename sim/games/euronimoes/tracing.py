"""The `Tracer` of Euronimoes: its own columns of the table of turns."""

from dominolab.sim.core.dominoes import TILE_NAMES, TILE_OF
from dominolab.sim.core.results import ABSENT, TurnArray, TurnColumn
from dominolab.sim.games.euronimoes import play
from dominolab.sim.games.euronimoes.board import ORIGIN_X, unpack
from dominolab.sim.games.euronimoes.rules import EuronimoesRules
from dominolab.sim.games.euronimoes.state import State
from dominolab.sim.native.bits import select
from dominolab.sim.native.jit import inline

PILE, TAKE, TAKEN, TILE, FIRST, X, Y, DIRECTION, LEVEL, FIRST_SLOT = range(10)


def details(rules: EuronimoesRules, players: int) -> list[TurnColumn]:
    slots = range(len(rules.market_prices))
    return [
        TurnColumn("pile"),
        TurnColumn("take", ("pile", *(f"slot_{slot}" for slot in slots))),
        TurnColumn("taken", TILE_NAMES),
        TurnColumn("tile", TILE_NAMES),
        TurnColumn("first"),
        TurnColumn("x"),
        TurnColumn("y"),
        TurnColumn("direction", ("across", "down")),
        TurnColumn("level"),
        *(TurnColumn(f"market_{slot}", TILE_NAMES) for slot in slots),
        *(TurnColumn(f"chips_held_{seat}") for seat in range(players)),
    ]


@inline
def note_start(state: State, sheet: TurnArray, row: int) -> None:
    view = state.seat_view
    sheet[PILE, row] = view.pile_size
    sheet[TAKE, row] = ABSENT
    sheet[TAKEN, row] = ABSENT
    for slot in range(view.rules.slots):
        sheet[FIRST_SLOT + slot, row] = select(slot < view.market_size, view.market[slot], ABSENT)


@inline
def note_move(state: State, move: int, sheet: TurnArray, row: int) -> None:
    view = state.seat_view
    if view.taking:
        top = view.rules.tiles - view.pile_size
        sheet[TAKE, row] = move
        sheet[TAKEN, row] = state.deck[top] if move == play.PILE else view.market[move - 1]
    else:
        a, b, x, y, vertical = unpack(move)
        sheet[TILE, row] = TILE_OF[a, b]
        sheet[FIRST, row] = a
        sheet[DIRECTION, row] = vertical
        sheet[X, row], sheet[Y, row] = x - ORIGIN_X, y - view.layouts[view.seat].origin_y


@inline
def note_end(state: State, seat: int, sheet: TurnArray, row: int) -> None:
    view = state.seat_view
    layout = state.seat_view.layouts[seat]
    sheet[LEVEL, row] = layout.columns[sheet[X, row] + ORIGIN_X].level[sheet[Y, row] + layout.origin_y]
    for each in range(view.players):
        sheet[FIRST_SLOT + view.rules.slots + each, row] = view.chips[each]
