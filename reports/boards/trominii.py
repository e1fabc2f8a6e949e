"""A game of Trominii: triangles on a table of squares, each cut by its diagonals into four cells."""

from collections.abc import Sequence
from functools import cache

from dominolab.reports.boards.canvas import Canvas
from dominolab.reports.boards.scene import (
    Board,
    Box,
    Deal,
    Frame,
    GameRecord,
    Label,
    Placed,
    Playthrough,
    Tile,
    counted,
)
from dominolab.sim.core.game import Face
from dominolab.sim.games.trominii.pieces import WILD_FACE

_SQUARE = 80
_HALF = _SQUARE // 2
_COLUMNS, _ROWS = 4, 2  # characters to half a square

# From a square's centre to the middle of the side on which each of its cells rests.
_OUTWARD = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
_SIDE_NAMES = {"N": "north", "E": "east", "S": "south", "W": "west"}  # in full, since W also means wild


def play_through(record: GameRecord) -> Playthrough:
    racks = [[_triangle(tuple(piece)) for piece in rack] for rack in record["hands"]]
    bag = [_triangle(tuple(piece)) for piece in record["pile"]]
    opening_scores = scores = [0] * len(racks)
    start = Frame([tuple(rack) for rack in racks], len(bag))
    turns, placed = [], []
    for number, turn in enumerate(record["turns"], 1):
        seat, event = turn["seat"], "passes."
        if turn["piece"] is not None:
            piece, (x, y, side) = tuple(turn["piece"]), turn["cell"]
            racks[seat].remove(_triangle(piece))
            left, top = _top_left(side)
            placed.append(
                Placed(_triangle(piece, side), (2 * x + 1 + left) * _HALF, (2 * y + 1 + top) * _HALF, seat, number)
            )
            points = turn["scores"][seat] - scores[seat]
            event = f"plays {_triangle(piece).name} at ({x},{y}) {_SIDE_NAMES[side]}"
            event += f" for {counted(points, 'point')}" if points else ""
            if bag:
                racks[seat].append(bag.pop(0))
                event += f" and draws {racks[seat][-1].name}"
            event += "."
        scores = turn["scores"]
        turns.append(Frame([tuple(rack) for rack in racks], len(bag), scores, seat, event))
    return Playthrough(
        deals=[Deal(start, turns, [_board(record, placed)])],
        opening_scores=opening_scores,
        pile_name="Bag",
        page_legend="A piece has the colour of the seat that played it. An empty corner is a blank, and W is wild.",
        text_legend="A piece is a triangle round a # (a w if it has a wild corner), and its numbers stand where "
        "corners meet. 0 is a blank and W is wild. x runs across and y down.",
    )


def _corners(side: str) -> list[tuple[int, int]]:
    """A cell's corners, clockwise from its right angle, in half squares from the square's centre."""
    x, y = _OUTWARD[side]
    return [(0, 0), (x + y, y - x), (x - y, y + x)]


def _top_left(side: str) -> tuple[int, int]:
    xs, ys = zip(*_corners(side), strict=True)
    return min(xs), min(ys)


@cache
def _triangle(piece: tuple[Face, ...], side: str = "S") -> Tile:
    """A piece in one of a square's cells. In a rack it stands on its long side."""
    (left, top), (out_x, out_y) = _top_left(side), _OUTWARD[side]

    def point(outward: float, clockwise: float) -> tuple[float, float]:
        x, y = outward * out_x - clockwise * out_y, outward * out_y + clockwise * out_x
        return x - left * _HALF, y - top * _HALF

    # The outline stays a little inside the cell, so that neighbours keep their own colours.
    outline = [point(1.5, 0), point(_HALF - 1, 2.5 - _HALF), point(_HALF - 1, _HALF - 2.5)]
    numbers = [point(16, 0), point(31, -16), point(31, 16)]
    return Tile(
        key=side + "".join(map(str, piece)),
        name="-".join(map(str, piece)),
        width=_HALF if out_x else _SQUARE,
        height=_SQUARE if out_x else _HALF,
        outline="M" + "L".join(f"{x:g} {y:g}" for x, y in outline) + "z",
        labels=tuple(Label(x, y, str(face)) for (x, y), face in zip(numbers, piece, strict=True) if face != 0),
    )


def _board(record: GameRecord, placed: Sequence[Placed]) -> Board:
    """The part of the table that the game used."""
    plays = [turn for turn in record["turns"] if turn["piece"] is not None]
    xs, ys, _ = zip(*(play["cell"] for play in plays), strict=True)
    columns, rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
    box = Box(columns[0] * _SQUARE, rows[0] * _SQUARE, len(columns) * _SQUARE, len(rows) * _SQUARE)
    ruling = [f"M{x * _SQUARE} {box.y}v{box.height}" for x in (*columns, columns.stop)]
    ruling += [f"M{box.x} {y * _SQUARE}h{box.width}" for y in (*rows, rows.stop)]
    return Board(placed, box.padded(8), _drawing(plays, columns, rows), ruling="".join(ruling))


def _drawing(plays: Sequence[GameRecord], columns: range, rows: range) -> list[str]:
    canvas = Canvas()
    junctions: dict[tuple[int, int], Face] = {}
    for play in plays:
        x, y, side = play["cell"]
        centre_x, centre_y = (2 * x + 1) * _COLUMNS, (2 * y + 1) * _ROWS
        _draw_cell(canvas, centre_x, centre_y, side, "w" if WILD_FACE in play["piece"] else "#")
        for (right, down), face in zip(_corners(side), play["piece"], strict=True):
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
