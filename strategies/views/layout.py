"""The runs and cells of a Euronimoes layout, read off its bitboards for users' functions."""

from typing import Annotated, NamedTuple

from dominolab.sim.games.euronimoes.board import ORIGIN_X, Layout, unpack
from dominolab.sim.games.euronimoes.scoring import run_ends
from dominolab.sim.native.bits import has_bit, lowest_bit, widen, without_lowest
from dominolab.sim.native.facade import helper, with_properties
from dominolab.strategies.views.tile import NO_NUMBER


@with_properties
class Run(NamedTuple):
    """An unbroken stretch of a column."""

    x: Annotated[int, "Its column"]
    y: Annotated[int, "The row of its top cell"]
    length: Annotated[int, "Its cells"]
    low: Annotated[int, "Its lowest number"]
    high: Annotated[int, "Its highest number"]
    is_rising: Annotated[bool, "Whether its numbers grow on the way down"]
    is_bomb: Annotated[bool, "Whether it is a bomb"]
    score: Annotated[int, "What it adds to the score: its lowest number, or a bomb's negative points"]


@with_properties
class Cell(NamedTuple):
    """A square of a layout. The first tile starts at (0, 0)."""

    x: Annotated[int, "Its column, growing to the right"]
    y: Annotated[int, "Its row, growing downward"]
    number: Annotated[int, "The number that it shows; -1 if it is empty"]
    level: Annotated[int, "Tiles piled on it: 1 for the ground, and 0 if it is empty"]


NO_CELL = Cell(0, 0, NO_NUMBER, 0)


@helper
def _run(layout: Layout, column: int, row: int, at_top: int, at_bottom: int) -> Run:
    low = min(at_top, at_bottom)
    high = max(at_top, at_bottom)
    is_bomb = high - low + 1 >= layout.scoring.bomb_length
    score = -layout.scoring.bomb_points if is_bomb else low
    return Run(column - ORIGIN_X, row - layout.origin_y, high - low + 1, low, high, at_top < at_bottom, is_bomb, score)


@helper
def runs_of(layout: Layout) -> list[Run]:
    runs = []
    for x in range(layout.left, layout.right + 1):
        column = layout.columns[x]
        occupied = layout.columns[x].masks.occupied
        tops, bottoms = occupied & ~(occupied << 1), occupied & ~(occupied >> 1)
        while tops:
            top, bottom = lowest_bit(tops), lowest_bit(bottoms)
            runs.append(_run(layout, x, top, widen(column.number[top]), widen(column.number[bottom])))
            tops, bottoms = without_lowest(tops), without_lowest(bottoms)
    return runs


@helper
def run_through(layout: Layout, move: int, half: int) -> Run:
    """The run that one half of a placement on the ground would be part of."""
    a, b, x, y, vertical = unpack(move)
    column = layout.columns[x + half]
    top, bottom = run_ends(column.masks, y, y + vertical)
    at_top = widen(column.number[top]) if top < y else b if half else a
    at_bottom = widen(column.number[bottom]) if bottom > y + vertical else b if half or vertical else a
    return _run(layout, x + half, top, at_top, at_bottom)


@helper
def runs_met(layout: Layout, move: int) -> list[Run]:
    """The runs that end just above, or start just below, a placement on the ground."""
    _, _, x, y, vertical = unpack(move)
    runs = []
    for place in range(x, x + 2 - vertical):
        column = layout.columns[place]
        top, bottom = run_ends(column.masks, y, y + vertical)
        for first, last in ((top, y - 1), (y + vertical + 1, bottom)):
            if first <= last:
                runs.append(_run(layout, place, first, widen(column.number[first]), widen(column.number[last])))
    return runs


@helper
def cells_of(layout: Layout) -> list[Cell]:
    cells = []
    for x in range(layout.left, layout.right + 1):
        column = layout.columns[x]
        rows = layout.columns[x].masks.occupied
        while rows:
            y, rows = lowest_bit(rows), without_lowest(rows)
            cells.append(Cell(x - ORIGIN_X, y - layout.origin_y, widen(column.number[y]), widen(column.level[y])))
    return cells


@helper
def cell_at(layout: Layout, x: int, y: int) -> Cell:
    column, row = x + ORIGIN_X, y + layout.origin_y
    is_inside = layout.left <= column <= layout.right and layout.top <= row <= layout.bottom
    if is_inside and has_bit(layout.columns[column].masks.occupied, row):
        return Cell(x, y, widen(layout.columns[column].number[row]), widen(layout.columns[column].level[row]))
    return Cell(x, y, NO_NUMBER, 0)


@helper
def level_after(layout: Layout, move: int) -> int:
    _, _, x, y, _ = unpack(move)
    return layout.columns[x].level[y] + 1 if has_bit(layout.columns[x].masks.occupied, y) else 1
