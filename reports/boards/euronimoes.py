"""Euronimoes: a layout for each seat."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import cast

from dominolab.reports.boards.canvas import Canvas
from dominolab.reports.boards.dominoes import HALF, loose, lying
from dominolab.reports.boards.scene import (
    Board,
    BoardRenderer,
    Box,
    DetailsByTurn,
    Label,
    Mark,
    Placed,
    box_around,
    points_by_place,
)
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.observations import Step
from dominolab.sim.games.euronimoes.notation import MoveKeys

_COLUMNS, _ROWS = 4, 2  # characters to a cell
_MARGIN = 30  # holds the axes
_EMPTY_TABLE = Box(0, 0, 2 * HALF, 2 * HALF)


def _boards(steps: Sequence[Step], details: DetailsByTurn, configured: ConfiguredGame) -> list[Board]:
    """The layouts, all to one scale."""
    plays = [[step for step in steps if step.seat == seat and step.flow.played] for seat in range(configured.seats)]
    layouts = [list(_placed(seat_plays)) for seat_plays in plays]
    boxes = [box_around(layout) if layout else _EMPTY_TABLE for layout in layouts]
    width, height = (max(max(lengths), 4 * HALF) for lengths in list(zip(*boxes, strict=True))[2:])
    return [
        Board(
            layout,
            box.grown_to(width, height).padded(_MARGIN),
            _drawing(layout),
            owner=seat,
            axes=_axes(box),
            marks=[mark for step in plays[seat] for mark in _marks(step)],
        )
        for seat, (layout, box) in enumerate(zip(layouts, boxes, strict=True))
    ]


def _placed(plays: Sequence[Step]) -> Iterator[Placed]:
    heights: Counter[tuple[int, int]] = Counter()
    for step in plays:
        words = cast(MoveKeys, step.words)
        first, second = ((x, y) for x, y in words["cells"])
        heights.update([first, second])
        yield Placed(*lying(words["tile"], first, second), step.seat, step.turn, heights[first])


def _axes(box: Box) -> list[Label]:
    left, top, width, height = (int(length) // HALF for length in box)
    across = (Label((x + 0.5) * HALF, box.y - 20, str(x)) for x in range(left, left + width))
    return [*across, *(Label(box.x - 16, (y + 0.5) * HALF, str(y)) for y in range(top, top + height))]


def _marks(step: Step) -> Iterator[Mark]:
    for spots, points in points_by_place(step).items():
        left, top = min(spots)
        right, bottom = max(spots)
        ring = Box(left * HALF, top * HALF, (right - left + 1) * HALF, (bottom - top + 1) * HALF)
        badge = Label(ring.x + ring.width / 2, ring.y + ring.height + 6, points)
        yield Mark(step.turn, step.seat, ring, badge)


def _drawing(layout: Sequence[Placed]) -> list[str]:
    canvas = Canvas()
    for placed in layout:
        _draw_tile(canvas, placed)
    left, top, width, height = (int(length) // HALF for length in box_around(layout))
    for x in range(left, left + width):
        canvas.write(x * _COLUMNS, top * _ROWS - 1, f"{x:3}")
    for y in range(top, top + height):
        canvas.write(left * _COLUMNS - 4, y * _ROWS + 1, f"{y:3}")
    return canvas.lines()


def _draw_tile(canvas: Canvas, placed: Placed) -> None:
    level = placed.level
    first, second = (f"{number}^{level}" if level > 1 else f" {number} " for number in placed.tile.name.split("-"))
    if placed.tile.width > placed.tile.height:
        rows = ["+---+---+", f"|{first} {second}|", "+---+---+"]
    else:
        rows = ["+---+", f"|{first}|", "+   +", f"|{second}|", "+---+"]
    for offset, row in enumerate(rows):
        canvas.write(int(placed.x) // HALF * _COLUMNS, int(placed.y) // HALF * _ROWS + offset, row)


RENDERER = BoardRenderer(
    loose,
    _boards,
    pile_name="Pile",
    page_legend="A stacked tile is darker, and its badge gives its level. Scores include the chips held. A place is "
    "x,y, with x along the top.",
    text_legend="Layouts are seen from above: 4^2 is a 4 on level 2. x runs across and y down.",
)
