"""The zones and grids that a game's code works with. They behave alike in plain Python and compiled.

They give tiles as the game declared them: as whole numbers, tuples or named tuples. So each type of tile gets classes
of its own.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from dominolab.sim.native.containers import Container, container, jitable
from dominolab.sim.native.faults import CodeFault
from dominolab.sim.one_file.limits import MOST_FACES
from dominolab.sim.one_file.storage import grids, zones
from dominolab.sim.one_file.storage.number_lists import place_among, whole
from dominolab.sim.one_file.storage.numbers import read_fixed
from dominolab.sim.one_file.storage.state import View
from dominolab.sim.one_file.storage.tiles import NO_TILE, Faces, faces_of, find_kind, kind_of
from dominolab.sim.one_file.storage.turns import PLAYERS, read_progress

Tile = Any  # its type is the game's own, which only Numba learns
Cell = tuple[int, int]


class TileClasses(NamedTuple):
    to_kind: Callable[[View, Tile], int]
    to_tile: Callable[[View, int], Tile]
    zone: type
    zone_list: type
    grid: type
    grid_list: type


@cache
def classes_for(tile_type: type, faces: int) -> TileClasses:
    """`tile_type` is int, tuple or a named tuple, and each of its tiles has this many `faces`."""
    to_faces, from_faces = _conversions(tile_type, faces)

    @jitable
    def to_kind(view: View, tile: Tile) -> int:
        return kind_of(view, to_faces(tile))

    @jitable
    def to_tile(view: View, kind: int) -> Tile:
        return from_faces(faces_of(view, kind))

    zone = _zone_class(from_faces((0, 0, 0, 0)), to_faces, to_kind, to_tile)
    grid = _grid_class(faces, to_faces, to_tile)
    return TileClasses(to_kind, to_tile, zone, _list_class(zone), grid, _list_class(grid))


def _conversions(tile_type: type, count: int) -> tuple[Callable[[Tile], Faces], Callable[[Faces], Tile]]:
    padding = (0,) * (MOST_FACES - count)
    if tile_type is int:
        return jitable(lambda tile: (whole(tile), 0, 0, 0)), jitable(lambda faces: faces[0])
    to_faces = jitable(lambda tile: tile[:] + padding)
    if tile_type is tuple:
        return to_faces, jitable(lambda faces: faces[:count])
    return to_faces, jitable(lambda faces: tile_type(*faces[:count]))


def _zone_class(
    example: Tile,
    to_faces: Callable[[Tile], Faces],
    to_kind: Callable[[View, Tile], int],
    to_tile: Callable[[View, int], Tile],
) -> type:
    @container
    @dataclass(frozen=True)
    class Zone(Container[Tile]):
        item_type = example

        _view: View
        _zone: int

        def __len__(self) -> int:
            return zones.size_of(self._view, self._zone)

        def _item(self, place: int) -> Tile:
            return to_tile(self._view, zones.read_tile(self._view, self._zone, place))

        def __getitem__(self, index: int) -> Tile:
            return self._item(place_among(len(self), index))

        def __contains__(self, tile: Tile) -> bool:
            kind = find_kind(self._view, to_faces(tile))
            return kind != NO_TILE and zones.find_tile(self._view, self._zone, kind) != zones.NOT_THERE

        def shuffle(self) -> None:
            zones.shuffle_zone(self._view, self._zone)

        def deal(self, to: Any, count: int = 1) -> None:
            zones.deal_tiles(self._view, self._zone, to._zone, whole(count))

        def move(self, tile: Tile, to: Any, front: bool = False) -> None:
            zones.move_tile(self._view, self._zone, to_kind(self._view, tile), to._zone, bool(front))

        def move_at(self, index: int, to: Any, front: bool = False) -> None:
            zones.move_picked(self._view, self._zone, place_among(len(self), index), to._zone, bool(front))

        def move_all(self, to: Any) -> None:
            for _ in range(len(self)):
                zones.move_from_place(self._view, self._zone, 0, to._zone, False)

        def show(self, seat: int) -> None:
            zones.show_zone(self._view, self._zone, place_among(read_progress(self._view, PLAYERS), seat))

        def __repr__(self) -> str:
            return repr(list(self))

    return Zone


def _grid_class(faces: int, to_faces: Callable[[Tile], Faces], to_tile: Callable[[View, int], Tile]) -> type:
    @container
    @dataclass(frozen=True)
    class Grid(Container[Cell]):
        item_type = (0, 0)

        _view: View
        _grid: int

        def __len__(self) -> int:
            return zones.size_of(self._view, self._grid)

        def _item(self, place: int) -> Cell:
            entry = grids.nth_entry(self._view, self._grid, place)
            return grids.read_entry(self._view, entry, grids.X), grids.read_entry(self._view, entry, grids.Y)

        def _entry(self, cell: Cell) -> int:
            x, y = cell
            return grids.find_entry(self._view, self._grid, whole(x), whole(y))

        def __contains__(self, cell: Cell) -> bool:
            return self._entry(cell) != grids.EMPTY

        def __getitem__(self, cell: Cell) -> int:
            return grids.read_entry(self._view, self._entry(cell), grids.NUMBER)

        def __setitem__(self, cell: Cell, number: int) -> None:
            x, y = cell
            grids.write_cell(self._view, self._grid, whole(x), whole(y), whole(number))

        def get(self, cell: Cell, default: int) -> int:
            entry = self._entry(cell)
            return default if entry == grids.EMPTY else grids.read_entry(self._view, entry, grids.NUMBER)

        def remove(self, cell: Cell) -> None:
            x, y = cell
            grids.empty_cell(self._view, self._grid, whole(x), whole(y))

        def is_inside(self, cell: Cell) -> bool:
            x, y = cell
            return grids.is_inside(self._view, self._grid, whole(x), whole(y))

        def lay(self, tile: Tile, source: Any, *cells: Cell) -> None:
            if not 1 <= len(cells) <= faces:
                raise CodeFault("a tile lies on at least one cell, and on no more cells than it has numbers")
            numbers = to_faces(tile)
            kind = kind_of(self._view, numbers)
            piece = grids.pick_up(self._view, source._zone, kind)
            for place in range(len(cells)):
                x, y = cells[place]
                grids.cover_cell(self._view, self._grid, whole(x), whole(y), numbers[place], kind, piece)

        def height(self, cell: Cell) -> int:
            entry = self._entry(cell)
            return 0 if entry == grids.EMPTY else grids.read_entry(self._view, entry, grids.HEIGHT)

        def tile_at(self, cell: Cell) -> Tile:
            kind = grids.read_entry(self._view, self._entry(cell), grids.KIND)
            if kind == NO_TILE:
                raise CodeFault("that cell holds a number, but no tile")
            return to_tile(self._view, kind)

        def is_one_tile(self, cell: Cell, other: Cell) -> bool:
            if self.height(cell) == 0 or self.height(other) == 0:
                return False
            piece = grids.read_entry(self._view, self._entry(cell), grids.PIECE)
            return piece == grids.read_entry(self._view, self._entry(other), grids.PIECE)

        def __repr__(self) -> str:
            return repr({cell: self[cell] for cell in self})

    return Grid


def _list_class(area_class: type) -> type:
    """A list of zones, or of grids."""

    @container
    @dataclass(frozen=True)
    class Areas(Container[Any]):
        item_type = area_class

        _view: View
        _first: int
        _length_at: int  # the index of the number that holds its length

        def __len__(self) -> int:
            return read_fixed(self._view, self._length_at)

        def _item(self, place: int) -> Any:
            return area_class(self._view, self._first + place)

        def __getitem__(self, index: int) -> Any:
            return self._item(place_among(len(self), index))

        def __repr__(self) -> str:
            return repr(list(self))

    return Areas
