"""Euronimoes: a layout for each seat, the Market and the chips."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from dominolab.reports.boards.canvas import Canvas
from dominolab.reports.boards.dominoes import HALF, loose, lying
from dominolab.reports.boards.parts import points_by_place, rows_of, slots_holding
from dominolab.reports.boards.scene import (
    BoardRenderer,
    Box,
    Count,
    Mark,
    Placed,
    Scene,
    SceneBoard,
    Target,
    box_around,
)
from dominolab.reports.words.rules import euronimoes as rule_words
from dominolab.sim.core.observations import Step
from dominolab.sim.core.record_format import MoveWords
from dominolab.sim.games.euronimoes.notation import CHIPS, MoveKeys
from dominolab.sim.played.game import Moment

_COLUMNS, _ROWS = 4, 2  # characters to a cell
_FIRST_PLACES = Box(-HALF, -HALF, 4 * HALF, 4 * HALF)


def _draw(moment: Moment) -> Scene:
    off_board = moment.off_board()
    boards = [_board(moment.position.history, seat) for seat in range(moment.position.configured.seats)]
    chips = [Count("Chips", held, seat, token="chip") for seat, held in enumerate(off_board.counters[CHIPS])]
    return Scene(boards, rows_of(off_board, loose, "Pile"), chips)


def _board(history: Sequence[Step], seat: int) -> SceneBoard:
    plays = [step for step in history if step.flow.played]
    heights = Counter[tuple[int, int]]()
    layout = []
    for step in plays:
        if step.seat == seat:
            layout.append(_placed(step.words, seat, heights))
            heights.update(_cells(step.words))
    boxes = [placed.box for placed in layout]
    is_latest = bool(plays) and plays[-1].seat == seat
    return SceneBoard(
        layout,
        box_around([_FIRST_PLACES, *boxes]),
        room=box_around([_FIRST_PLACES.padded(HALF), *(box.padded(2 * HALF) for box in boxes)]),
        seat=seat,
        last=layout[-1] if is_latest else None,
        cell=HALF,
        marks=list(_marks(history)) if is_latest else [],
        as_text=partial(_drawing, layout),
    )


def _cells(words: MoveWords) -> list[tuple[int, int]]:
    return [(x, y) for x, y in cast(MoveKeys, words)["cells"]]


def _placed(words: MoveWords, seat: int, heights: Counter[tuple[int, int]]) -> Placed:
    first, second = _cells(words)
    return Placed(*lying(cast(MoveKeys, words)["tile"], first, second), seat, heights[first] + 1)


def _marks(history: Sequence[Step]) -> Iterator[Mark]:
    for spots, points in points_by_place(history).items():
        yield Mark(box_around(Box(x * HALF, y * HALF, HALF, HALF) for x, y in spots), points)


def _targets(moment: Moment, scene: Scene, moves: Sequence[int]) -> dict[int, Target]:
    position = moment.position
    seat = position.seat
    market_row, pile_row = len(scene.rows) - 2, len(scene.rows) - 1
    plays = (step for step in position.history if step.seat == seat and step.flow.played)
    heights = Counter(cell for step in plays for cell in _cells(step.words))
    targets = {}
    for move in moves:
        words = cast(MoveKeys, position.describe(move))
        if "tile" in words:
            slots = slots_holding(scene, seat, loose(tuple(words["tile"])))
            targets[move] = Target(seat, slots, board=seat, ghost=_placed(words, seat, heights), can_turn=True)
        elif isinstance(slot := words["take"], int):
            targets[move] = Target(market_row, (slot,))
        else:
            targets[move] = Target(pile_row, (0,))
    return targets


def _drawing(layout: Sequence[Placed]) -> list[str]:
    if not layout:
        return []
    canvas = Canvas()
    for placed in layout:
        _draw_tile(canvas, placed)
    left, top, width, height = (int(length) // HALF for length in box_around(placed.box for placed in layout))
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
    _draw,
    _targets,
    loose,
    page_legend="A stacked tile is darker at each level. Scores include the chips held. A place is x,y, with x along "
    "the top.",
    text_legend="Layouts are seen from above: 4^2 is a 4 on level 2. x runs across and y down.",
    rules_summary=rule_words.summary,
)
