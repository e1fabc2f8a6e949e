"""Any game in one file: a row for each zone, a board for each grid, and its numbers by name."""

from collections.abc import Iterator, Sequence
from functools import partial
from inspect import getdoc
from itertools import groupby
from typing import cast

from dominolab.reports.boards.canvas import Canvas
from dominolab.reports.boards.cards import card
from dominolab.reports.boards.dominoes import HALF, domino, loose, lying
from dominolab.reports.boards.parts import slots_holding
from dominolab.reports.boards.scene import (
    UNSEEN,
    BoardRenderer,
    Box,
    Count,
    Placed,
    Scene,
    SceneBoard,
    Slot,
    Target,
    TilePicture,
    TileRow,
    box_around,
)
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.inputs.settings import show_value
from dominolab.sim.one_file import tile_sets
from dominolab.sim.one_file.contents import FilledCell, contents, filled_cells
from dominolab.sim.one_file.declarations import NOBODY, Grid, Number, Tiles
from dominolab.sim.one_file.domino import Domino
from dominolab.sim.one_file.fields import Field, FieldPart
from dominolab.sim.one_file.inventory import Inventory, inventory_of
from dominolab.sim.one_file.notation import view_after
from dominolab.sim.one_file.rules import OneFileRules
from dominolab.sim.one_file.storage.state import State, View
from dominolab.sim.played.game import Moment

_SMALLEST_BOARD = Box(-HALF, -HALF, 4 * HALF, 4 * HALF)
_COLUMNS = 5  # characters to a cell

Held = Sequence[tile_sets.Tile | None]


def _draw(moment: Moment) -> Scene:
    view = cast(View, moment.position.view)
    inventory = inventory_of(view)
    held = list(contents(view, moment.viewers))
    rows = [_row(inventory, *each[:2], cast(Held, each[2])) for each in held if isinstance(each[0].item, Tiles)]
    boards = [
        _board(view, field, part, cast(list[FilledCell], cells))
        for field, part, cells in held
        if isinstance(field.item, Grid)
    ]
    numbers = ((field, part, value) for field, part, value in held if isinstance(field.item, Number))
    counts = [
        Count(_name_of(field), " ".join(UNSEEN if value is None else str(value) for *_, value in group), seat)
        for (field, seat), group in groupby(numbers, lambda each: (each[0], _seat_of(each[1])))
    ]
    return Scene(boards, rows, counts, f"round {view.rounds_begun}" if view.rounds_begun > 1 else "")


def _seat_of(part: FieldPart) -> int | None:
    return part.owner if part.owner >= 0 else None


def _name_of(field: Field, part: FieldPart | None = None) -> str:
    name = field.name.replace("_", " ").strip().capitalize()
    return name if part is None or part.place is None else f"{name} {part.place + 1}"


# Zones


def _picture(inventory: Inventory, tile: tile_sets.Tile | None) -> TilePicture:
    if inventory.tile_set.shape[0] is Domino:
        return loose(cast(Domino | None, tile))
    return card(None if tile is None else tile_sets.faces_in(tile))


def _row(inventory: Inventory, field: Field, part: FieldPart, tiles: Held) -> TileRow:
    is_hand = field is inventory.definition.hands
    name = "" if is_hand else _name_of(field, part)
    is_partly_known = None in tiles and any(tile is not None for tile in tiles)
    if tiles and cast(Tiles, field.item).seen_by is NOBODY and not is_partly_known:
        return TileRow([Slot(_picture(inventory, None))], name, _seat_of(part), size=len(tiles))
    pictures = None if is_hand else _as_a_line(tiles)
    # The order of a hand would show which of its hidden tiles has just left it.
    in_order = sorted(tiles, key=lambda tile: tile is None) if is_hand else tiles
    pictures = pictures or [_picture(inventory, tile) for tile in in_order]
    return TileRow([Slot(picture) for picture in pictures], name, _seat_of(part))


def _as_a_line(tiles: Held) -> list[TilePicture] | None:
    """Dominoes turned so that their ends match, if they can be."""
    if not (tiles and all(isinstance(tile, Domino) for tile in tiles)):
        return None
    line = cast(Sequence[Domino], tiles)
    for end in line[0]:
        turned = []
        for tile in line:
            if end not in tile:
                break
            turned.append(domino(end, tile.other(end)))
            end = tile.other(end)
        else:
            return turned
    return None


# Grids


def _board(view: View, field: Field, part: FieldPart, cells: Sequence[FilledCell]) -> SceneBoard:
    area = inventory_of(view).layout.areas[part.at]
    seat = _seat_of(part)
    by_piece = dict(_pieces(cells, seat))
    placed = sorted((each for pieces in by_piece.values() for each in pieces), key=lambda each: each.level)
    whole = Box(0, 0, int(area.width) * HALF, int(area.height) * HALF) if area.width else _SMALLEST_BOARD
    box = box_around([whole, *(each.box for each in placed)])
    return SceneBoard(
        placed,
        box,
        room=None if area.width else box.padded(2 * HALF),
        seat=seat,
        name=_name_of(field, part),
        last=by_piece.get(int(view.tiles_laid) or -1, [None])[0],
        cell=HALF,
        as_text=partial(_drawing, cells),
    )


def _pieces(cells: Sequence[FilledCell], seat: int | None) -> Iterator[tuple[int, list[Placed]]]:
    """The pictures of what can be seen of each laid tile. Cells that hold only a number come under 0."""
    for piece, group in groupby(sorted(cells, key=lambda cell: cell.piece), lambda cell: cell.piece):
        first, *others = seen = list(group)
        level = max(first.height, 1)
        if piece and len(others) == 1 and abs(first.x - others[0].x) + abs(first.y - others[0].y) == 1:
            numbers = [cell.number for cell in seen]
            if min(numbers) >= 0:
                yield piece, [Placed(*lying(numbers, first[:2], others[0][:2]), seat, level)]
                continue
        yield (
            piece,
            [Placed(card(_shown(cell), is_square=True), cell.x * HALF, cell.y * HALF, seat, level) for cell in seen],
        )


def _shown(cell: FilledCell) -> tuple[int, ...]:
    """A card shows all its numbers. A domino lies on two cells, and shows one on each."""
    return (cell.number,) if cell.tile is None or isinstance(cell.tile, Domino) else tile_sets.faces_in(cell.tile)


def _drawing(cells: Sequence[FilledCell]) -> list[str]:
    if not cells:
        return []
    canvas = Canvas()
    left = min(cell.x for cell in cells)
    top = min(cell.y for cell in cells)
    for cell in cells:
        canvas.write(cell.x * _COLUMNS, cell.y, f"{cell.number:3}" + (f"^{cell.height}" if cell.height > 1 else ""))
        canvas.write(cell.x * _COLUMNS, top - 2, f"{cell.x:3}")
        canvas.write((left - 1) * _COLUMNS, cell.y, f"{cell.y:3}:")
    return canvas.lines()


# Playing


def _targets(moment: Moment, scene: Scene, moves: Sequence[int]) -> dict[int, Target]:
    """A move with a tile from the hand starts from that tile. If it lays it on a grid, it has a ghost there."""
    position = moment.position
    state = cast(State, position.state)
    inventory = inventory_of(state.seat_view)
    fields = inventory.definition.fields.values()
    grids = [part for field in fields if isinstance(field.item, Grid) for part in inventory.parts_of(field)]
    hand = next((place for place, row in enumerate(scene.rows) if (row.name, row.seat) == ("", position.seat)), None)
    targets = {}
    for move in moves if hand is not None else ():
        if faces := position.flow(move).played:
            tile = next(each for each in inventory.tiles if tile_sets.faces_in(each) == faces)
            target = Target(hand, slots_holding(scene, cast(int, hand), _picture(inventory, tile)))
            targets[move] = _with_ghost(target, state, move, tile, grids) if grids else target
    return targets


def _with_ghost(target: Target, state: State, move: int, tile: tile_sets.Tile, grids: Sequence[FieldPart]) -> Target:
    after = view_after(state, move)
    piece = int(state.seat_view.tiles_laid) + 1
    for board, part in enumerate(grids):
        cells = [cell for cell in filled_cells(after, part.at) if (cell.piece, cell.tile) == (piece, tile)]
        for _, (ghost, *_) in _pieces(cells, _seat_of(part)):
            return target._replace(board=board, ghost=ghost, can_turn=len(cells) > 1)
    return target


def _rules_summary(configured: ConfiguredGame) -> list[str]:
    """The docstrings of the game and its parents, the oldest first, and then its settings."""
    rules = cast(OneFileRules, configured.rules)
    family = (each for each in reversed(rules.definition.game.__mro__) if "_written_at" in vars(each) and each.__doc__)
    paragraphs = [" ".join(text.split()) for each in family for text in (getdoc(each) or "").split("\n\n")]
    settings = rules.definition.settings.items()
    return paragraphs + [f"{each.about or name}: {show_value(getattr(rules, name))}." for name, each in settings]


_LEGEND = "This picture is made from the names in the game's file."

RENDERER = BoardRenderer(
    _draw,
    _targets,
    page_legend=f"{_LEGEND} A place on any grid is x,y, with x along the top.",
    text_legend=f"{_LEGEND} On any grid, x runs across and y down, and 4^2 is a 4 on level 2.",
    rules_summary=_rules_summary,
)
