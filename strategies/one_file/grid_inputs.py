"""The inputs for a grid: the numbers in each row of three cells, and on a grid with an edge, in each cell."""

from dominolab.sim.core.streams import branch
from dominolab.sim.native.jit import inline, step
from dominolab.sim.one_file.storage.grids import EMPTY, HEIGHT, NUMBER, PIECE, X, Y, find_entry, nth_entry
from dominolab.sim.one_file.storage.state import NO_OWNER, View, layout_of
from dominolab.strategies.one_file.numbering import PATTERN, PATTERNS
from dominolab.strategies.one_file.slots import put

NO_NUMBER = 31


@step
def put_grids(view: View, seat: int, are_others: bool, slots: list[int], filled: int) -> int:
    """Those of the other seats if `are_others`, and else the seat's own and the shared ones."""
    layout = layout_of(view)
    for grid in range(layout.areas_used):
        area = layout.areas[grid]
        if area.room and area.is_grid and (area.owner not in (seat, NO_OWNER)) == are_others:
            # The numbers on a shared grid may stand for the seats, so each seat gets inputs of its own for those.
            name = grid * 8 + seat if area.owner == NO_OWNER else (grid - area.owner) * 8 + 6 + are_others
            for place in range(view.cells[area.start] - 1, -1, -1):
                filled = _put_cell(view, grid, nth_entry(view, grid, place), name, slots, filled)
    return filled


@inline
def _put_cell(view: View, grid: int, entry: int, name: int, slots: list[int], filled: int) -> int:
    x = view.cells[entry + X]
    y = view.cells[entry + Y]
    if layout_of(view).areas[grid].width:
        filled = _put_pattern(name, ((x * 1024 + y) * 32 + _number_at(view, entry)) * 3, slots, filled)
    for step_x in range(2):
        step_y = 1 - step_x
        before = find_entry(view, grid, x - step_x, y - step_y)
        after = find_entry(view, grid, x + step_x, y + step_y)
        if after != EMPTY and before != EMPTY:
            pattern = _pair(view, entry, after) * 32 + NO_NUMBER - 1  # the ends of a row say more than its middle
        else:
            pattern = _pair(view, entry, after) * 32 + _number_at(view, before)
        filled = _put_pattern(name, pattern * 3 + 1 + step_x, slots, filled)
    return filled


@inline
def _pair(view: View, entry: int, other: int) -> int:
    """The two numbers, and whether they are on two tiles of one height."""
    are_level = other != EMPTY and view.cells[entry + HEIGHT] == view.cells[other + HEIGHT]
    are_apart = are_level and view.cells[entry + PIECE] != view.cells[other + PIECE]
    return (_number_at(view, entry) * 32 + _number_at(view, other)) * 2 + are_apart


@inline
def _number_at(view: View, entry: int) -> int:
    return NO_NUMBER if entry == EMPTY else view.cells[entry + NUMBER] % (NO_NUMBER - 1)


@inline
def _put_pattern(name: int, pattern: int, slots: list[int], filled: int) -> int:
    return put(slots, filled, PATTERN + (branch(name, pattern) & 0xFFFFFF) * PATTERNS // 0x1000000)
