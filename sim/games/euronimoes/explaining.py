"""Why a placement scored what it did, and why one is not allowed. Cells are (x, y) from the layout's first tile."""

from collections.abc import Sequence

from dominolab.sim.core.observations import Reason
from dominolab.sim.games.euronimoes.board import ORIGIN_X, Layout
from dominolab.sim.games.euronimoes.legality import touching_rows
from dominolab.sim.games.euronimoes.scoring import run_ends, runs_and_bombs
from dominolab.sim.games.euronimoes.state import View
from dominolab.sim.native.jit import kernel

Cells = Sequence[Sequence[int]]


@kernel
def _run_made(view: View, seat: int, x: int, top: int, bottom: int) -> tuple[int, int, int, int]:
    """After rows `top` to `bottom` of column `x` are filled: their run's (first row, last row, points, bombs made)."""
    layout = view.layouts[seat]
    column = layout.columns[x]
    low, high = min(column.number[top], column.number[bottom]), max(column.number[top], column.number[bottom])
    first, last = run_ends(column.masks, top, bottom)
    points, bombs = runs_and_bombs(layout.scoring, column, top, bottom, low, high)
    return first, last, points, bombs


@kernel
def _touching_rows(view: View, x: int, vertical: int) -> int:
    return touching_rows(view.layouts[view.seat], x, vertical)


def _level_at(layout: Layout, x: int, y: int) -> int:
    column = layout.columns[x + ORIGIN_X]
    row = y + layout.origin_y
    return int(column.level[row]) if (column.masks.occupied >> row) & 1 else 0


def placement_reasons(view: View, seat: int, cells: Cells) -> list[Reason]:
    layout = view.layouts[seat]
    (x, y), (last_x, last_y) = cells
    if (level := _level_at(layout, x, y)) > 1:
        points = -level * int(layout.scoring.level_points)
        return [Reason("levels", f"level {level}", points, ((x, y), (last_x, last_y)))]
    return [reason for column in range(x, last_x + 1) for reason in _run_reasons(view, seat, column, y, last_y)]


def _run_reasons(view: View, seat: int, x: int, top: int, bottom: int) -> list[Reason]:
    layout = view.layouts[seat]
    origin = int(layout.origin_y)
    numbers = layout.columns[x + ORIGIN_X].number
    first, last, points, bombs = _run_made(view, seat, x + ORIGIN_X, top + origin, bottom + origin)
    spots = tuple((x, row - origin) for row in range(first, last + 1))
    low, high = sorted((numbers[first], numbers[last]))
    if len(spots) >= layout.scoring.bomb_length:
        return [
            Reason(
                "bombs", "bomb" if bombs > 0 else "two bombs joined", -bombs * int(layout.scoring.bomb_points), spots
            ),
            Reason("runs", "runs absorbed by the bomb", points, spots),
        ]
    neighbours = (first < top + origin) + (last > bottom + origin)
    new = f"lone {low}" if low == high else f"new run {low} to {high}"
    return [
        Reason("runs", (new, f"run now starts at {low}", f"runs joined, {low} to {high}")[neighbours], points, spots)
    ]


def why_misplaced(view: View, tile: Sequence[int], cells: Cells) -> str:
    layout = view.layouts[view.seat]
    x, y = cells[0]
    is_vertical = cells[0][0] == cells[1][0]
    levels = {_level_at(layout, *cell) for cell in cells}
    if not layout.laid and (x, y) != (0, 0):
        return "A layout's first tile has its left or upper half at 0,0."
    if len(levels) > 1:
        return "The two cells are not of the same height."
    if max(levels) >= layout.max_level:
        return f"No tile may lie above level {layout.max_level}."
    if max(levels):
        return "A tile on top must lie across two tiles, with each half on an equal number."
    if not (_touching_rows(view, x + ORIGIN_X, int(is_vertical)) >> int(y + layout.origin_y)) & 1:
        return "The tile would share no edge with the layout."
    if is_vertical and abs(tile[0] - tile[1]) != 1:
        return "A tile down a column needs consecutive numbers."
    return "Each column must be made of runs, which go up by one at every step, or down by one."
