"""Sets of Trominii pieces: the generated one, and those read from a CSV file or a list."""

import csv
import io
import re
from itertools import combinations_with_replacement
from pathlib import Path
from typing import Any

from dominolab.sim.core.game import Face
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.inputs.textfiles import plain, plain_name, read_text
from dominolab.sim.inputs.values import whole_number

Piece = tuple[Face, Face, Face]
Row = tuple[int, list[str]]  # a line number and its cells

MAX_PIECES = 200
WILD_FACE = "W"
_WORDS: dict[str, Face] = {"blank": 0, "b": 0, "wild": WILD_FACE, "w": WILD_FACE, "*": WILD_FACE}
_CORNER_NAMES = ("right", "first", "second")
_COUNT_NAMES = {"count", "copies", "quantity", "qty", "amount", "n"}


def generated_set(max_number: int, wilds: int) -> tuple[Piece, ...]:
    pieces: list[Piece] = []
    for corners in combinations_with_replacement(range(max_number + 1), 3):
        turn = sum(corners)
        pieces.append((corners[turn % 3], corners[(turn + 1) % 3], corners[(turn + 2) % 3]))
    return _in_order(pieces + [(WILD_FACE, WILD_FACE, WILD_FACE)] * wilds)


def parse_pieces(value: Any) -> tuple[Piece, ...] | None:
    """The `pieces` setting: a file, a list of [right, first, second], or "none"."""
    if isinstance(value, Path):
        return _read_csv(value)
    if isinstance(value, str):
        return None
    if not isinstance(value, list | tuple) or not all(isinstance(row, list | tuple) for row in value):
        raise ValueError(f"must be a CSV file or a list of pieces, not {quoted(value)}")
    rows = [(number, [quoted(cell).strip("'") for cell in row]) for number, row in enumerate(value, 1)]
    return _collect(rows, "pieces", "item")


def _in_order(pieces: list[Piece]) -> tuple[Piece, ...]:
    """The order of a file's rows must not change the games."""
    return tuple(sorted(pieces, key=lambda piece: [str(face) for face in piece]))


def _face(cell: str) -> Face | None:
    try:
        number = whole_number(cell)
    except ValueError:
        return _WORDS.get(cell.lower())
    return number if 0 <= number <= 9 else None


def _read_csv(path: Path) -> tuple[Piece, ...]:
    text = "\n".join(plain(line.replace("\t", "\x01")).replace("\x01", "\t") for line in read_text(path).split("\n"))
    try:
        rows = max((_split(text, separator) for separator in ",;\t| "), key=_rows_like_pieces)
    except csv.Error as error:
        raise InputError(f"{path} is not a CSV file: {error}.") from None
    # Titles and a header come before the first row that starts like a piece, or that has two corners in it.
    first = next((n for n, (_, cells) in enumerate(rows) if _could_be_piece(cells)), len(rows))
    header, rows = rows[first - 1][1] if first else [], rows[first:]
    rows = [row for row in rows if row[1] != header]
    columns = _columns(header, rows)
    if columns:
        for line, cells in rows:
            if any(cells[len(header) :]):
                raise InputError(f"{path}, line {line}: it has more cells than the header.")
        rows = [(line, [cells[n] if n < len(cells) else "" for n in columns]) for line, cells in rows]
    else:
        margin = min((next(n for n, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
        if len(header) - margin >= 3 and _COUNT_NAMES.isdisjoint(map(plain_name, header[margin + 3 :] or ["n"])):
            raise InputError(f"{path}: name the columns right, first, second and count, not {quoted(header)}.")
        rows = [(line, cells[margin:]) for line, cells in rows]
    return _collect(rows, str(path), "line")


def _split(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = []
    for row in reader:
        cells = [cell.strip().lstrip("'=").strip('"') for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells and not cells[0].startswith("#"):
            rows.append((reader.line_num, cells))
    return rows


def _rows_like_pieces(rows: list[Row]) -> int:
    return sum(sum(_face(cell) is not None for cell in cells) >= 2 for _, cells in rows)


def _could_be_piece(cells: list[str]) -> bool:
    if [cell.lower() for cell in cells[:3]] == ["1", "2", "3"] and plain_name(cells[-1]) in _COUNT_NAMES:
        return False
    filled = [cell for cell in cells if cell]
    digits_only = len(filled) == 1 and re.fullmatch(r"[\d\s,;|]{5,}", filled[0])
    return _face(filled[0]) is not None or sum(_face(cell) is not None for cell in filled) >= 2 or bool(digits_only)


def _columns(header: list[str], rows: list[Row]) -> list[int]:
    """Where the three corners and the count stand, if the header says so."""
    names = [plain_name(cell).removesuffix("_corner").removesuffix("_angle") for cell in header]
    counts = [n for n, name in enumerate(names) if name in _COUNT_NAMES]
    others = [n for n, name in enumerate(names) if name and n not in counts]
    if all(names.count(name) == 1 for name in _CORNER_NAMES):
        corners = [names.index(name) for name in _CORNER_NAMES]
        # With no known name for the count, a column of numbers after the corners must not be lost.
        spare = [
            n for n in others if n > max(corners) and any(cells[n : n + 1] and cells[n].isdigit() for _, cells in rows)
        ]
        return [] if spare and not counts else corners + counts[:1]
    return others + counts if len(others) == 3 and len(counts) == 1 else []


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
        name = _CORNER_NAMES[position]
        raise InputError(f"{where}: corner {position + 1} of 3 ('{name}') is missing. Write a blank as 0 or blank.")
    if face is None:
        raise InputError(f"{where}: {quoted(cell)} is not a corner. Use 0 to 9, blank or wild.")
    return face
