"""The `Tracer` of games in one file: for each kind of move, how often a turn has it, and the last one's arguments."""

from typing import TYPE_CHECKING

from dominolab.sim.core.results import ABSENT, TurnArray, TurnColumn
from dominolab.sim.native.jit import inline
from dominolab.sim.one_file.storage.offers import arguments_of, kind_of_move
from dominolab.sim.one_file.storage.state import State, layout_of

if TYPE_CHECKING:
    from dominolab.sim.one_file.rules import OneFileRules


def details(rules: "OneFileRules", players: int) -> list[TurnColumn]:
    inventory = rules.inventory(players)
    columns = []
    for name, declared in inventory.definition.moves.items():
        columns.append(TurnColumn(f"{name}_moves"))
        for argument, values in declared.arguments.items():
            if isinstance(values, range) and values.start == 0:
                columns.append(TurnColumn(f"{name}_{argument}", may_be_absent=True, is_large=True))
            else:  # a number is a label too if it might be ABSENT
                labels = tuple(inventory.words_for(values))
                columns.append(TurnColumn(f"{name}_{argument}", labels, is_large=len(labels) >= 1 << 15))
    return columns


@inline
def note_start(state: State, sheet: TurnArray, row: int) -> None:
    layout = layout_of(state.seat_view)
    column = 0
    for kind in range(layout.kinds_of_move):
        sheet[column, row] = 0
        for place in range(layout.moves[kind].count):
            sheet[column + 1 + place, row] = ABSENT
        column += 1 + layout.moves[kind].count


@inline
def note_move(state: State, move: int, sheet: TurnArray, row: int) -> None:
    view = state.seat_view
    layout = layout_of(view)
    kind = kind_of_move(view, move)
    column = 0
    for earlier in range(kind):
        column += 1 + layout.moves[earlier].count
    sheet[column, row] += 1
    arguments = arguments_of(view, kind, move)
    for place in range(layout.moves[kind].count):
        sheet[column + 1 + place, row] = arguments[place] - layout.moves[kind].arguments[place].low


@inline
def note_end(state: State, seat: int, sheet: TurnArray, row: int) -> None:
    pass
