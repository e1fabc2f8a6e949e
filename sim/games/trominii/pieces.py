"""Sets of Trominii pieces: the generated one, and those read from a CSV file or a list."""

from itertools import combinations_with_replacement
from pathlib import Path

from dominolab.sim.core.faces import Face
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.games.trominii.piece_table import CORNER_NAMES, Row, piece_rows
from dominolab.sim.inputs.values import whole_number

Piece = tuple[Face, Face, Face]

MAX_PIECES = 200
WILD_FACE = "W"
_WORDS: dict[str, Face] = {"blank": 0, "b": 0, "wild": WILD_FACE, "w": WILD_FACE, "*": WILD_FACE}


def generated_set(max_number: int, wilds: int) -> tuple[Piece, ...]:
    pieces: list[Piece] = []
    for corners in combinations_with_replacement(range(max_number + 1), 3):
        turn = sum(corners)
        pieces.append((corners[turn % 3], corners[(turn + 1) % 3], corners[(turn + 2) % 3]))
    return _in_order(pieces + [(WILD_FACE, WILD_FACE, WILD_FACE)] * wilds)


def parse_pieces(value: object) -> tuple[Piece, ...] | None:
    """The `pieces` setting: a file, a list of [right, first, second], or "none"."""
    if isinstance(value, Path):
        return _collect(piece_rows(value), str(value), "line")
    if isinstance(value, str):
        return None
    if not isinstance(value, list | tuple) or not all(isinstance(row, list | tuple) for row in value):
        raise ValueError(f"must be a CSV file or a list of pieces, not {quoted(value)}")
    rows = [(number, [quoted(cell).strip("'") for cell in row]) for number, row in enumerate(value, 1)]
    return _collect(rows, "pieces", "item")


def _in_order(pieces: list[Piece]) -> tuple[Piece, ...]:
    """Sort the pieces, so that the order of a file's rows does not change the games."""
    return tuple(sorted(pieces, key=lambda piece: [str(face) for face in piece]))


def _face(cell: str) -> Face | None:
    try:
        number = whole_number(cell)
    except ValueError:
        return _WORDS.get(cell.lower())
    return number if 0 <= number <= 9 else None


def _collect(rows: list[Row], source: str, unit: str) -> tuple[Piece, ...]:
    pieces: list[Piece] = []
    for number, cells in rows:
        where = f"{source}, {unit} {number}"
        if len(cells) > 4:
            raise InputError(f"{where}: expected three corners and a count, found {len(cells)} cells.")
        right, first, second, count = [*cells, "", "", "", ""][:4]
        piece = _corner(right, 0, where), _corner(first, 1, where), _corner(second, 2, where)
        try:
            copies = whole_number(count or 1)
        except ValueError as error:
            raise InputError(f"{where}: the count {error}.") from None
        if not 0 <= copies <= MAX_PIECES - len(pieces):
            raise InputError(f"{where}: a count of {copies} is not possible in a set of up to {MAX_PIECES} pieces.")
        pieces += [piece] * copies
    if not pieces:
        raise InputError(f"{source} holds no pieces. Each needs three corners, as in: 1,2,3")
    return _in_order(pieces)


def _corner(cell: str, position: int, where: str) -> Face:
    face = _face(cell)
    if not cell:
        name = CORNER_NAMES[position]
        raise InputError(f"{where}: corner {position + 1} of 3 ('{name}') is missing. Write a blank as 0 or blank.")
    if face is None:
        raise InputError(f"{where}: {quoted(cell)} is not a corner. Use 0 to 9, blank or wild.")
    return face
