"""What a position of a game in one file holds, as plain values."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from dominolab.sim.native.pointers import in_python
from dominolab.sim.one_file.declarations import Grid, Number, Tiles
from dominolab.sim.one_file.fields import Field, FieldPart
from dominolab.sim.one_file.inventory import inventory_of
from dominolab.sim.one_file.storage import grids, zones
from dominolab.sim.one_file.storage.state import View
from dominolab.sim.one_file.storage.tiles import NO_TILE
from dominolab.sim.one_file.tile_sets import Tile


class FilledCell(NamedTuple):
    x: int
    y: int
    number: int
    height: int
    tile: Tile | None  # on top
    piece: int  # the same for the cells that one tile covers


Content = int | None | list[Tile | None] | list[FilledCell]  # None is a number or a tile that is hidden


def contents(view: View, viewers: Collection[int] = ()) -> Iterator[tuple[Field, FieldPart, Content]]:
    """Every number, zone and grid, without what any of the seats `viewers` does not know."""
    inventory = inventory_of(view)
    for field in inventory.definition.fields.values():
        for part in inventory.parts_of(field):
            if isinstance(field.item, Number):
                is_hidden = int(view.numbers_unknown_to[part.at]) & _mask(viewers)
                yield field, part, None if is_hidden else int(view.numbers[part.at])
            elif isinstance(field.item, Tiles):
                yield field, part, tiles_in(view, part.at, viewers)
            elif isinstance(field.item, Grid):
                yield field, part, filled_cells(view, part.at)


def tiles_in(view: View, zone: int, viewers: Collection[int] = ()) -> list[Tile | None]:
    inventory = inventory_of(view)
    start = inventory.layout.areas[zone].start
    kind_in = in_python(zones.kind_in)
    unknown_to = in_python(zones.unknown_to)
    cells = map(int, view.cells[start + 1 : start + 1 + view.cells[start]])
    return [None if unknown_to(cell) & _mask(viewers) else inventory.tiles[kind_in(cell)] for cell in cells]


def filled_cells(view: View, grid: int) -> list[FilledCell]:
    filled = []
    for place in range(zones.size_of(view, grid)):
        entry = grids.nth_entry(view, grid, place)
        x, y, number, height, kind, piece = map(int, view.cells[entry : entry + grids.ENTRY_WORDS])
        tile = None if kind == NO_TILE else inventory_of(view).tiles[kind]
        filled.append(FilledCell(x, y, number, height, tile, piece))
    return filled


def _mask(seats: Collection[int]) -> int:
    return sum(1 << seat for seat in set(seats))
