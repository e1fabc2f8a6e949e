"""Laying a tile, and keeping the masks of its layout up to date."""

from dominolab.sim.core.dominoes import NUMBERS
from dominolab.sim.games.euronimoes.board import (
    FIRST_ROW,
    LAST_ROW,
    ROWS,
    Layout,
    LayoutColumn,
    masks_at,
    showing,
)
from dominolab.sim.games.euronimoes.scoring import run_ends, runs_and_bombs
from dominolab.sim.native.bits import bit_at, has_bit, with_bit
from dominolab.sim.native.jit import inline, step


@inline
def place(layout: Layout, a: int, b: int, x: int, y: int, vertical: int) -> tuple[int, int, int]:
    """Make a legal placement, and return (the change in the runs' points, the bombs made, the tile's level)."""
    runs = bombs = 0
    layout.laid += 1
    last_x, last_y = x + 1 - vertical, y + vertical
    level = layout.columns[x].level[y] + 1 if has_bit(masks_at(layout, x).occupied, y) else 1
    for cell_x, cell_y, number in ((x, y, a), (last_x, last_y, b)):
        column = layout.columns[cell_x]
        column.level[cell_y] = level
        column.top_tile[cell_y] = layout.laid
        column.masks.changed |= 1 << cell_y
        if level == 1:
            more_points, more_bombs = runs_and_bombs(layout.scoring, column, cell_y, cell_y, number, number)
            runs = runs + more_points
            bombs = bombs + more_bombs
            _lay_number(column, cell_y, number)
    if level < layout.max_level:
        _link_cell(layout, x, y)
        _link_cell(layout, last_x, last_y)
    else:
        _unlink_cell(layout, x, y)
        _unlink_cell(layout, last_x, last_y)
    layout.left, layout.right = min(layout.left, x), max(layout.right, last_x)
    layout.top, layout.bottom = min(layout.top, y), max(layout.bottom, last_y)
    layout.changed_from, layout.changed_to = min(layout.changed_from, x), max(layout.changed_to, last_x)
    if layout.top < FIRST_ROW or layout.bottom > LAST_ROW:
        _centre_rows(layout)
    return runs, bombs, level


@inline
def _lay_number(column: LayoutColumn, y: int, number: int) -> None:
    masks = column.masks
    cell = 1 << y
    smaller, larger = showing(masks, number - 1), showing(masks, number + 1)
    above, below = cell >> 1, cell << 1
    rising = (smaller & above) | (larger & below)
    falling = (larger & above) | (smaller & below)
    masks.rising |= rising | cell if rising else 0
    masks.falling |= falling | cell if falling else 0
    masks.occupied |= cell
    masks.shows[number + 1] |= cell
    column.number[y] = number
    first, last = run_ends(masks, y, y)
    masks.changed |= (1 << (first - 1)) | (1 << (last + 1))


@inline
def _link_cell(layout: Layout, x: int, y: int) -> None:
    """Update the stacking masks for the four pairs of cells that include (x, y)."""
    column = layout.columns[x]
    left = layout.columns[x - 1]
    right = layout.columns[x + 1]
    masks = column.masks
    masks.stack_across = with_bit(masks.stack_across, y, _can_carry(column, y, right, y))
    left.masks.stack_across = with_bit(left.masks.stack_across, y, _can_carry(column, y, left, y))
    above_and_below = _can_carry(column, y, column, y - 1) | (_can_carry(column, y, column, y + 1) << 1)
    masks.stack_down = (masks.stack_down & ~(3 << (y - 1))) | (above_and_below << (y - 1))


@step
def _unlink_cell(layout: Layout, x: int, y: int) -> None:
    masks_at(layout, x).stack_across &= ~(1 << y)
    masks_at(layout, x - 1).stack_across &= ~(1 << y)
    masks_at(layout, x).stack_down &= ~(3 << (y - 1))


@inline
def _can_carry(column: LayoutColumn, y: int, other: LayoutColumn, other_y: int) -> int:
    level = column.level[y] == other.level[other_y]
    two_tiles = column.top_tile[y] != other.top_tile[other_y]
    return bit_at(other.masks.occupied, other_y) & level & two_tiles


@step
def _centre_rows(layout: Layout) -> None:
    """Shift the whole layout, a row at a time, to the middle of its 64 rows, so that it has room to grow."""
    while not 0 <= FIRST_ROW + LAST_ROW - layout.top - layout.bottom <= 1:
        down = 1 if layout.top + layout.bottom < FIRST_ROW + LAST_ROW else -1
        for x in range(layout.left, layout.right + 1):
            _shift_column(layout.columns[x], down)
        layout.top = layout.top + down
        layout.bottom = layout.bottom + down
        layout.origin_y = layout.origin_y + down
    layout.fit_count = 0
    layout.changed_from = layout.left
    layout.changed_to = layout.right


@step
def _shift_column(column: LayoutColumn, down: int) -> None:
    masks = column.masks
    lower = max(down, 0)
    higher = max(-down, 0)
    masks.occupied = masks.occupied << lower >> higher
    masks.changed = -1
    masks.rising, masks.falling = masks.rising << lower >> higher, masks.falling << lower >> higher
    masks.stack_across, masks.stack_down = masks.stack_across << lower >> higher, masks.stack_down << lower >> higher
    for slot in range(NUMBERS + 2):
        masks.shows[slot] = masks.shows[slot] << lower >> higher
    for count in range(ROWS - 1):
        y = ROWS - 1 - count if down > 0 else count
        column.number[y] = column.number[y - down]
        column.level[y] = column.level[y - down]
        column.top_tile[y] = column.top_tile[y - down]
