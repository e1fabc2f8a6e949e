"""The `RecordNotation` of games in one file. A move is written in the words of its @move line."""

from collections.abc import Collection, Mapping
from typing import cast

from typing_extensions import TypedDict

from dominolab.sim.core.observations import Faces, OffBoard, Reason, TilesMoved
from dominolab.sim.core.record_format import Deal, MoveWords
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.native.faults import blaming_users_code
from dominolab.sim.native.pointers import bytes_of
from dominolab.sim.one_file.contents import FilledCell, contents, tiles_in
from dominolab.sim.one_file.declarations import NOBODY, TILE, Tiles
from dominolab.sim.one_file.engine.calling import run_from_python
from dominolab.sim.one_file.inventory import inventory_of
from dominolab.sim.one_file.storage.offers import arguments_of, kind_of_move
from dominolab.sim.one_file.storage.state import State, View
from dominolab.sim.one_file.storage.turns import MAKE_MOVE
from dominolab.sim.one_file.tile_sets import faces_in, spelled


class MoveKeys(TypedDict, total=False):
    moves: list[str]


move_keys = MoveKeys


def offers_in(view: View) -> list[int]:
    return list(map(int, view.offers[: view.offered]))


def name_move(view: View, move: int, is_secret: bool = False) -> str:
    inventory = inventory_of(view)
    kind = kind_of_move(view, move)
    declared = list(inventory.definition.moves.values())[kind]
    words = {}
    for (name, values), number in zip(declared.arguments.items(), arguments_of(view, kind, move), strict=False):
        if is_secret:
            words[name] = "a tile" if values is TILE else "(secret)"
        elif values is TILE:
            words[name] = spelled(inventory.tiles[number])
        else:
            words[name] = values[number] if isinstance(values, tuple) else str(number)
    return declared.words.format_map(words)


def view_after(state: State, move: int) -> View:
    """A copy of the view once the game's code has made a legal move. It has no list of offers."""
    view = state.seat_view
    after = State.new()
    bytes_of(after)[:] = bytes_of(state)
    with blaming_users_code(lambda: f"(seat {view.seat}, turn {view.turn + 1})"):
        run_from_python(after.seat_view, MAKE_MOVE, move, 0)
    return after.seat_view


def names_for_others(state: State, move: int) -> Mapping[int, str]:
    view = state.seat_view
    if move not in offers_in(view):
        return {}
    after = view_after(state, move)
    played = flow(state, move).played
    has_left_hand = played and _hand(after, view.seat).count(played) < _hand(view, view.seat).count(played)

    def sees_all(seat: int) -> bool:
        if has_left_hand and after.rounds_begun == view.rounds_begun and played not in _tiles_known_to(after, seat):
            return False
        return not after.secret_from >> seat & 1

    others = (seat for seat in range(view.players) if seat != view.seat and not sees_all(seat))
    return dict.fromkeys(others, name_move(view, move, is_secret=True))


def _tiles_known_to(view: View, seat: int) -> set[Faces]:
    held = (each for _, _, content in contents(view, [seat]) if isinstance(content, list) for each in content)
    tiles = (each.tile if isinstance(each, FilledCell) else each for each in held)
    return {faces_in(tile) for tile in tiles if tile is not None}


def describe_move(view: View, move: int) -> MoveWords:
    return {"moves": [name_move(view, move)]}


def empty_turn() -> MoveWords:
    return {}


def moves_in(turn: MoveWords) -> list[MoveWords]:
    if not turn.get("moves"):
        raise InputError('A turn needs a list of "moves".')
    return [{"moves": [name]} for name in cast(MoveKeys, turn)["moves"]]


def move_number(view: View, words: MoveWords) -> int:
    name = cast(MoveKeys, words)["moves"][0]
    for move in offers_in(view):
        if name_move(view, move) == name:
            return move
    raise InputError(f"{quoted(name)} is not a legal move here. The game's file may have changed since it was played.")


def why_illegal(view: View, move: int) -> str:
    return "The rules do not offer that move here."


def flow(state: State, move: int) -> TilesMoved:
    view = state.seat_view
    inventory = inventory_of(view)
    if move not in offers_in(view):
        return TilesMoved()
    kind = kind_of_move(view, move)
    values = list(inventory.definition.moves.values())[kind].arguments.values()
    named = (
        inventory.tiles[each] for it, each in zip(values, arguments_of(view, kind, move), strict=False) if it is TILE
    )
    return TilesMoved(played=next((tile for tile in map(faces_in, named) if tile in _hand(view, view.seat)), None))


def reasons(view: View, seat: int, words: MoveWords) -> list[Reason]:
    return []


def describe_deal(state: State) -> Deal:
    """Only for people to read. A record is replayed from its seed."""
    view = state.seat_view
    hands = [[list(tile) for tile in _hand(view, seat)] for seat in range(view.players)]
    return {"hands": hands, "pile": [list(tile) for tile in _pile(view)]}


def off_board(state: State) -> OffBoard:
    view = state.seat_view
    return OffBoard([_hand(view, seat) for seat in range(view.players)], len(_pile(view)))


def exposed(view: View, seat: int) -> list[Faces]:
    return _hand(view, seat, viewers=range(view.players))


def _hand(view: View, seat: int, viewers: Collection[int] = ()) -> list[Faces]:
    hands = inventory_of(view).definition.hands
    return _known(view, hands.first + seat, viewers) if hands else []


def _pile(view: View) -> list[Faces]:
    """The first zone that nobody sees, from the top down."""
    for field in inventory_of(view).definition.fields.values():
        if isinstance(field.item, Tiles) and field.is_single and field.item.seen_by is NOBODY:
            return _known(view, field.first)[::-1]
    return []


def _known(view: View, zone: int, viewers: Collection[int] = ()) -> list[Faces]:
    return [faces_in(tile) for tile in tiles_in(view, zone, viewers) if tile is not None]
