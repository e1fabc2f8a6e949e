"""A game of Trominii: triangles on a table of squares, each cut by its diagonals into four cells."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple, cast

from dominolab.reports.boards.canvas import Canvas
from dominolab.reports.boards.parts import points_by_place, rows_of, slots_holding
from dominolab.reports.boards.scene import (
    UNSEEN,
    BoardRenderer,
    Box,
    Label,
    Mark,
    Placed,
    Scene,
    SceneBoard,
    Target,
    TilePicture,
)
from dominolab.reports.words.rules import trominii as rule_words
from dominolab.sim.core.faces import Face
from dominolab.sim.core.observations import Faces, Step
from dominolab.sim.core.record_format import MoveWords
from dominolab.sim.games.trominii.notation import MoveKeys
from dominolab.sim.games.trominii.pieces import WILD_FACE
from dominolab.sim.played.game import Moment

_SQUARE = 80
_HALF = _SQUARE // 2
_COLUMNS, _ROWS = 4, 2  # characters to half a square

# From a square's centre to the middle of the side on which each of its cells rests.
_OUTWARD = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
_LEAST_SCALE = 0.6  # keeps the numbers 10 pixels high
_RING = 84  # takes in the numbers round a junction


class _Play(NamedTuple):
    piece: Faces
    x: int
    y: int
    side: str


def _loose(piece: Faces | None) -> TilePicture:
    return _triangle(piece) if piece else _triangle((0, 0, 0))._replace(key="back3", name=UNSEEN)


def _corners(side: str) -> list[tuple[int, int]]:
    """A cell's corners, clockwise from its right angle, in half squares from the square's centre."""
    x, y = _OUTWARD[side]
    return [(0, 0), (x + y, y - x), (x - y, y + x)]


def _top_left(side: str) -> tuple[int, int]:
    xs, ys = zip(*_corners(side), strict=True)
    return min(xs), min(ys)


@cache
def _triangle(piece: tuple[Face, ...], side: str = "S") -> TilePicture:
    """A piece in one of a square's cells. In a rack it stands on its long side."""
    left, top = _top_left(side)
    out_x, out_y = _OUTWARD[side]

    def point(outward: float, clockwise: float) -> tuple[float, float]:
        x = outward * out_x - clockwise * out_y
        y = outward * out_y + clockwise * out_x
        return x - left * _HALF, y - top * _HALF

    # The outline stays a little inside the cell, so that neighbours keep their own colours.
    outline = [point(1.5, 0), point(_HALF - 1, 2.5 - _HALF), point(_HALF - 1, _HALF - 2.5)]
    numbers = [point(16, 0), point(30, -17), point(30, 17)]
    return TilePicture(
        key=side + "".join(map(str, piece)),
        name="-".join(map(str, piece)),
        width=_HALF if out_x else _SQUARE,
        height=_SQUARE if out_x else _HALF,
        outline="M" + "L".join(f"{x:g} {y:g}" for x, y in outline) + "z",
        labels=tuple(Label(x, y, str(face)) for (x, y), face in zip(numbers, piece, strict=True) if face != 0),
        middle=point(25, 0),
    )


def _play(words: MoveWords) -> _Play | None:
    """None for a pass."""
    given = cast(MoveKeys, words)
    if not (given["piece"] and given["cell"]):
        return None
    x, y, side = given["cell"]
    return _Play(tuple(given["piece"]), int(x), int(y), str(side))


def _placed(play: _Play, seat: int) -> Placed:
    left, top = _top_left(play.side)
    return Placed(
        _triangle(play.piece, play.side), (2 * play.x + 1 + left) * _HALF, (2 * play.y + 1 + top) * _HALF, seat
    )


def _draw(moment: Moment) -> Scene:
    """Shows the part of the table that the game has used."""
    history = moment.position.history
    seats_and_plays = [(step.seat, play) for step in history if (play := _play(step.words))]
    plays = [play for _, play in seats_and_plays]
    placed = [_placed(play, seat) for seat, play in seats_and_plays]
    size = dict(moment.position.configured.rules)["table"]
    columns = _stretch([play.x for play in plays], size)
    rows = _stretch([play.y for play in plays], size)
    board = SceneBoard(
        placed,
        _box(columns, rows),
        room=_box(_widened(columns, size), _widened(rows, size)),
        last=placed[-1] if placed else None,
        cell=_SQUARE,
        marks=list(_marks(history)),
        least_scale=_LEAST_SCALE,
        as_text=partial(_drawing, plays, columns, rows),
    )
    return Scene([board], rows_of(moment.off_board(), _loose, "Bag"))


def _stretch(used: Sequence[int], size: int) -> range:
    """The columns or rows to show: at least the middle three."""
    return range(min([*used, size // 2 - 1]), max([*used, size // 2 + 1]) + 1)


def _widened(squares: range, size: int) -> range:
    return range(max(squares.start - 1, 0), min(squares.stop + 1, size))


def _box(columns: range, rows: range) -> Box:
    return Box(columns[0] * _SQUARE, rows[0] * _SQUARE, len(columns) * _SQUARE, len(rows) * _SQUARE)


def _marks(history: Sequence[Step]) -> Iterator[Mark]:
    for ((x, y),), points in points_by_place(history).items():
        junction = Box(x * _SQUARE + _HALF, y * _SQUARE + _HALF, 0, 0)
        yield Mark(junction.grown_to(_RING, _RING), points, is_round=True)


def _targets(moment: Moment, scene: Scene, moves: Sequence[int]) -> dict[int, Target]:
    seat = moment.position.seat
    return {
        move: Target(seat, slots_holding(scene, seat, _loose(play.piece)), ghost=_placed(play, seat))
        for move in moves
        if (play := _play(moment.position.describe(move)))
    }


def _ending(first: Moment, last: Moment) -> str:
    return "Nobody can play." if last.position.counts()["jammed"] else ""


def _drawing(plays: Sequence[_Play], columns: range, rows: range) -> list[str]:
    if not plays:
        return []
    canvas = Canvas()
    junctions: dict[tuple[int, int], Face] = {}
    for piece, x, y, side in plays:
        centre_x, centre_y = (2 * x + 1) * _COLUMNS, (2 * y + 1) * _ROWS
        _draw_cell(canvas, centre_x, centre_y, side, "w" if WILD_FACE in piece else "#")
        for (right, down), face in zip(_corners(side), piece, strict=True):
            junction = centre_x + right * _COLUMNS, centre_y + down * _ROWS
            if junctions.get(junction, WILD_FACE) == WILD_FACE:
                junctions[junction] = face
    for junction, face in junctions.items():
        canvas.write(*junction, str(face))
    for x in columns:
        canvas.write((2 * x + 1) * _COLUMNS - 2, 2 * rows[0] * _ROWS - 1, f"x={x}")
    for y in rows:
        canvas.write(2 * columns[0] * _COLUMNS - 6, (2 * y + 1) * _ROWS, f"y={y}")
    return canvas.lines()


def _draw_cell(canvas: Canvas, centre_x: int, centre_y: int, side: str, filling: str) -> None:
    out_x, out_y = _OUTWARD[side]
    canvas.write(centre_x + out_x * _COLUMNS // 2, centre_y + out_y * _ROWS // 2, filling)
    for right, down in _corners(side)[1:]:
        canvas.write(centre_x + right * _COLUMNS // 2, centre_y + down * _ROWS // 2, "\\" if right == down else "/")
    if out_y:
        canvas.write(centre_x - _COLUMNS + 1, centre_y + out_y * _ROWS, "-" * (2 * _COLUMNS - 1))
    else:
        for y in range(centre_y - _ROWS + 1, centre_y + _ROWS):
            canvas.write(centre_x + out_x * _COLUMNS, y, "|")


RENDERER = BoardRenderer(
    _draw,
    _targets,
    _loose,
    page_legend="A piece has the colour of the seat that played it. An empty corner is a blank, and W is wild. A "
    "square is x,y, with x along the top.",
    text_legend="A piece is a triangle round a # (a w if it has a wild corner), and its numbers stand where corners "
    "meet. 0 is a blank and W is wild. x runs across and y down.",
    rules_summary=rule_words.summary,
    ending=_ending,
)
