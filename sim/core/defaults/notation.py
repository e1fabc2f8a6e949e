"""The default `RecordNotation`. It knows a move by its number and lists no tiles, so a record needs its seed."""

from collections.abc import Mapping
from typing import cast

from typing_extensions import TypedDict

from dominolab.sim.core.observations import Faces, OffBoard, Reason, TilesMoved
from dominolab.sim.core.record_format import Deal, MoveWords
from dominolab.sim.core.state import BaseState, BaseView
from dominolab.sim.errors import InputError


class MoveKeys(TypedDict, total=False):
    move_numbers: list[int]


move_keys = MoveKeys


def describe_deal(state: BaseState) -> Deal:
    return {"hands": [[] for _ in range(state.seat_view.players)], "pile": []}


def describe_move(view: BaseView, move: int) -> MoveWords:
    return {"move_numbers": [move]}


def empty_turn() -> MoveWords:
    return {}


def moves_in(turn: MoveWords) -> list[MoveWords]:
    if not turn.get("move_numbers"):
        raise InputError('A turn needs a list of "move_numbers".')
    return [{"move_numbers": [move]} for move in cast(MoveKeys, turn)["move_numbers"]]


def move_number(view: BaseView, words: MoveWords) -> int:
    return cast(MoveKeys, words)["move_numbers"][0]


def name_move(view: BaseView, move: int) -> str:
    return f"make move {move}"


def names_for_others(state: BaseState, move: int) -> Mapping[int, str]:
    return {}


def why_illegal(view: BaseView, move: int) -> str:
    return f"The rules do not allow move {move} here."


def flow(state: BaseState, move: int) -> TilesMoved:
    return TilesMoved()


def reasons(view: BaseView, seat: int, words: MoveWords) -> list[Reason]:
    return []


def off_board(state: BaseState) -> OffBoard:
    return OffBoard([[] for _ in range(state.seat_view.players)], pile=0)


def exposed(view: BaseView, seat: int) -> list[Faces]:
    return []
