"""Grids. Only the filled cells are stored, so a grid needs no edge, and is quick to copy.

A grid's memory is its number of filled cells, then a hash table that gives the address of a cell's entry, and then the
entries, in the order in which the cells were filled.
"""

from dominolab.sim.native.bits import widen
from dominolab.sim.native.faults import CodeFault
from dominolab.sim.native.jit import inline
from dominolab.sim.one_file.limits import FURTHEST_CELL, LARGEST_NUMBER
from dominolab.sim.one_file.storage.operations import operation
from dominolab.sim.one_file.storage.state import Area, View, layout_of, note_changing
from dominolab.sim.one_file.storage.tiles import NO_TILE
from dominolab.sim.one_file.storage.zones import place_of, take_out

# The words of an entry. KIND and PIECE are those of the top tile. PIECE tells one laid tile from another.
X, Y, NUMBER, HEIGHT, KIND, PIECE = range(6)
ENTRY_WORDS = 6
EMPTY = 0  # as the address of an entry
# The steps of the R2 sequence, as fractions of 2**32. They keep neighbouring cells apart in the hash table.
_X_STEP, _Y_STEP = 0xC13FA9A9, 0x91E10DA5


@inline
def _slot_for(view: View, area: Area, x: int, y: int) -> int:
    """The word of the hash table that leads to the cell's entry, or else the empty one that is to."""
    last = area.index_size - 1
    slot = (((x * _X_STEP + y * _Y_STEP) & 0xFFFFFFFF) * area.index_size) >> 32
    while True:
        entry = view.cells[area.start + 1 + slot]
        if entry == EMPTY or (view.cells[entry + X] == x and view.cells[entry + Y] == y):
            return area.start + 1 + slot
        slot = (slot + 1) & last


@operation
def find_entry(view: View, grid: int, x: int, y: int) -> int:
    return widen(view.cells[_slot_for(view, layout_of(view).areas[grid], x, y)])


@operation
def nth_entry(view: View, grid: int, number: int) -> int:
    area = layout_of(view).areas[grid]
    return area.start + 1 + area.index_size + number * ENTRY_WORDS


@operation
def read_entry(view: View, entry: int, word: int) -> int:
    if entry == EMPTY:
        raise CodeFault("that cell is empty. Test `if cell in grid` first, or use grid.get(cell, DEFAULT)")
    return widen(view.cells[entry + word])


@operation
def is_inside(view: View, grid: int, x: int, y: int) -> bool:
    area = layout_of(view).areas[grid]
    if area.width:
        return 0 <= x < area.width and 0 <= y < area.height
    return abs(x) <= FURTHEST_CELL and abs(y) <= FURTHEST_CELL


@inline
def _entry_to_fill(view: View, grid: int, x: int, y: int) -> int:
    note_changing(view)
    area = layout_of(view).areas[grid]
    slot = _slot_for(view, area, x, y)
    if view.cells[slot] == EMPTY:
        if not is_inside(view, grid, x, y):
            raise CodeFault("that cell is outside the grid")
        if view.cells[area.start] == area.room:
            raise CodeFault("the grid has more filled cells than the tiles could cover. Give it a width and a height")
        entry = nth_entry(view, grid, widen(view.cells[area.start]))
        view.cells[area.start] += 1
        view.cells[slot] = entry
        view.cells[entry + X] = x
        view.cells[entry + Y] = y
        view.cells[entry + HEIGHT] = 0
        view.cells[entry + KIND] = NO_TILE
        view.cells[entry + PIECE] = 0
    return widen(view.cells[slot])


@operation
def write_cell(view: View, grid: int, x: int, y: int, number: int) -> None:
    if abs(number) > LARGEST_NUMBER:
        raise CodeFault("a number on a grid may not go beyond a million")
    view.cells[_entry_to_fill(view, grid, x, y) + NUMBER] = number


@operation
def pick_up(view: View, zone: int, kind: int) -> int:
    """Take a tile from `zone` to lay it on a grid, and return a number that no other laid tile has."""
    take_out(view, zone, place_of(view, zone, kind), True)
    view.tiles_laid += 1
    return view.tiles_laid


@operation
def cover_cell(view: View, grid: int, x: int, y: int, number: int, kind: int, piece: int) -> None:
    entry = _entry_to_fill(view, grid, x, y)
    if view.cells[entry + PIECE] == piece:
        raise CodeFault("a tile cannot lie on the same cell twice")
    view.cells[entry + NUMBER] = number
    view.cells[entry + HEIGHT] += 1
    view.cells[entry + KIND] = kind
    view.cells[entry + PIECE] = piece


@operation
def empty_cell(view: View, grid: int, x: int, y: int) -> None:
    note_changing(view)
    area = layout_of(view).areas[grid]
    entry = find_entry(view, grid, x, y)
    if entry == EMPTY:
        raise CodeFault("that cell is empty already")
    view.cells[area.start] -= 1
    filled = widen(view.cells[area.start])
    for word in range(entry, nth_entry(view, grid, filled)):
        view.cells[word] = view.cells[word + ENTRY_WORDS]
    for slot in range(area.index_size):
        view.cells[area.start + 1 + slot] = EMPTY
    for number in range(filled):
        entry = nth_entry(view, grid, number)
        view.cells[_slot_for(view, area, view.cells[entry + X], view.cells[entry + Y])] = entry
