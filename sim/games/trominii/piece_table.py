"""Finding the pieces in a CSV file, however it is laid out. No row or column that may hold data is silently skipped."""

import csv
import io
import re
from itertools import pairwise
from pathlib import Path

from dominolab.sim.errors import InputError, quoted
from dominolab.sim.inputs.textfiles import plain, plain_name, read_text
from dominolab.sim.inputs.values import whole_number

Row = tuple[int, list[str]]  # a line number and its cells

CORNER_NAMES = ("right", "first", "second")
_COUNT_NAMES = {"count", "copies", "quantity", "qty", "amount", "n"}
_LABEL_NAMES = {"id", "index", "row", "name", "label", "note", "notes", "comment", "comments", "description"}
_NUMBERING_NAMES = {"#", "no", "no.", "nr", "nr.", ""}  # these could also head a count, so their values must show it
_WHOLE_PIECE_NAMES = {"piece", "pieces", "tile", "corners"}
_OTHER_SPELLINGS = {"1st": "first", "2nd": "second", "3rd": "third", "90": "right", "90°": "right"}
_RANKS = {"right": 0, "first": 1, "second": 2, "third": 3, "a": 1, "b": 2, "c": 3}

_FACE = r"(?:\d(?:\.0+)?|blank|wild|[bw*])"
_NUMBER = r"(?:[-+]?\d[\d.,e+]*|zero|one|two|three|four|five|six|seven|eight|nine|ten)"
_IN_BRACKETS = re.compile(r"[(\[]" + r" ?[,; ] ?".join([rf"['\"]?({_FACE})['\"]?"] * 3) + r"[)\]]", re.IGNORECASE)
_IN_ONE_CELL = re.compile(" ?[-/] ?".join([f"({_FACE})"] * 3), re.IGNORECASE)


def piece_rows(path: Path) -> list[Row]:
    """Each piece's line number, with its three corners and perhaps a count."""
    text = "\n".join("\t".join(map(plain, line.split("\t"))) for line in read_text(path).split("\n"))
    text = _IN_BRACKETS.sub(r"\1-\2-\3", text)
    try:
        separator = max(",;\t| ", key=lambda each: _piece_likeness(_split(text, each)))
        header, rows = _header_and_data(_split(text, separator), separator)
    except csv.Error as error:
        raise InputError(f"{path} is not a CSV file: {error}.") from None
    if not rows:
        return []
    return _under_header(header, rows, path) if header else _without_header(rows, path)


def _split(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    for row in reader:
        cells = [cell.strip().lstrip("'=").strip('"') for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        whole = [_IN_ONE_CELL.fullmatch(cell.strip("[]")) for cell in cells]
        spread = [list(piece.groups()) if piece else [cell] for cell, piece in zip(cells, whole, strict=True)]
        if all(whole):  # a list of pieces on one line, or an empty line
            rows += [(reader.line_num, corners) for corners in spread]
        else:
            rows.append((reader.line_num, [cell for each in spread for cell in each]))
    return rows


def _is(pattern: str, cell: str) -> bool:
    return re.fullmatch(pattern, cell, re.IGNORECASE) is not None


def _piece_likeness(rows: list[Row]) -> tuple[int, int]:
    faces = [sum(_is(_FACE, cell) for cell in cells) for _, cells in rows if not _is(r"#(\D.*)?", cells[0])]
    return sum(count >= 2 for count in faces), sum(faces)


def _name(heading: str) -> str:
    name = plain_name(heading).removesuffix("_corner").removesuffix("_angle")
    return _OTHER_SPELLINGS.get(name, name)


def _header_and_data(rows: list[Row], separator: str) -> tuple[list[str], list[Row]]:
    """Split `rows` into the header, if any, and the data. Titles before the header are dropped.

    From the first row that could be a piece, every row but a comment or a repeated header is data.
    """
    header: list[str] = []
    data: list[Row] = []
    for line, cells in rows:
        if cells[0].startswith("#"):
            if header[:1] == ["#"] and _is(r"#\d+", cells[0]) and len(cells) == len(header):
                data.append((line, [cells[0][1:], *cells[1:]]))
            elif not data and not _names_corners(header):
                header = _header_in_a_comment(cells, separator) or header
        elif data or _names_corners(header) or _could_be_a_piece(cells, separator):
            if cells != header:  # joined files repeat it
                data.append((line, cells))
        else:
            header = _as_header(cells, separator)
    return header, data


def _names_corners(cells: list[str]) -> bool:
    return set(CORNER_NAMES) <= set(map(_name, cells))


def _header_in_a_comment(cells: list[str], separator: str) -> list[str]:
    """The header in a row that starts with `#`, or [] if it is only a comment.

    A lone `#` heads a column of row numbers, and a comment that lists the corners gives their order.
    """
    if cells[0] == "#" and separator != " ":
        is_header = sum(map(bool, cells)) > 3 or not set(CORNER_NAMES).isdisjoint(map(_name, cells))
        return cells if is_header and not _could_be_a_piece(cells[1:], separator) else []
    listed = cells[1:] if cells[0] == "#" else [cells[0].lstrip("# "), *cells[1:]]
    return listed if _names_corners(listed) and {_name(cell) for cell in listed} <= {*_RANKS, *_COUNT_NAMES} else []


def _as_header(cells: list[str], separator: str) -> list[str]:
    """The column names in `cells`, or [] if the row is a title."""
    if sum(map(bool, cells)) == 2 and _COUNT_NAMES.intersection(map(_name, cells)):
        cells = [each for cell in cells for each in (CORNER_NAMES if _name(cell) in _WHOLE_PIECE_NAMES else [cell])]
    has_known_name = any(_name(cell) in (*CORNER_NAMES, *_COUNT_NAMES, *_LABEL_NAMES) for cell in cells)
    return cells if sum(map(bool, cells)) >= 3 and (separator != " " or has_known_name) else []


def _could_be_a_piece(cells: list[str], separator: str) -> bool:
    filled = [cell.lower() for cell in cells if cell]
    if {"a", "b", "c"} <= set(filled) or (filled[:3] == ["1", "2", "3"] and _name(filled[-1]) in _COUNT_NAMES):
        return False
    if _is(_FACE, filled[0]) or sum(_is(f"{_FACE}|{_NUMBER}", cell) for cell in filled) >= 2:
        return True
    if len(filled) >= 3 and separator != " ":
        return any(_is(_FACE, cell) for cell in filled) or len(set(filled)) < len(filled)
    words = re.findall(r"[\w*]+", " ".join(filled))  # perhaps a piece with another separator than the rest
    return 2 * sum(_is(_FACE, word) for word in words) > len(words) or _is(r"\d{3}", "".join(words))


def _without_header(rows: list[Row], path: Path) -> list[Row]:
    margin = min(next(place for place, cell in enumerate(cells) if cell) for _, cells in rows)
    rows = [(line, cells[margin:]) for line, cells in rows]
    if len(rows) > 2 and all(len(cells) == 4 and cells[0] == str(n) for n, (_, cells) in enumerate(rows, 1)):
        raise InputError(
            f"{path}: the first column could be row numbers or corners. "
            "Add a header: #,right,first,second or right,first,second,count"
        )
    return rows


def _under_header(header: list[str], rows: list[Row], path: Path) -> list[Row]:
    for line, cells in rows:
        if len(cells) > len(header):
            if len(header) == 3 and not _names_corners(header) and _in_order(list(map(_name, header))):
                return _without_header(rows, path)  # a title of three parts, or a count without a heading
            raise InputError(f"{path}, line {line}: it has more cells than the header.")
    columns = [[cells[place] if place < len(cells) else "" for _, cells in rows] for place in range(len(header))]
    names = list(map(_name, header))
    counts = [place for place, name in enumerate(names) if name in _COUNT_NAMES]
    if len(counts) > 1:
        both = " and ".join(quoted(header[place]) for place in counts[:2])
        raise InputError(f"{path}: {both} could each be the count. Keep one, and head row numbers with #.")
    rest = [
        place
        for place, name in enumerate(names)
        if place not in counts and not _only_labels(name, columns[place], has_count=bool(counts))
    ]
    if all(names.count(name) == 1 for name in CORNER_NAMES):
        corners = [names.index(name) for name in CORNER_NAMES]
    elif len(rest) == 3 and _in_order([names[place] for place in rest]):
        corners = rest
    else:
        raise InputError(f"{path}: name the columns right, first, second and count, not {quoted(header)}.")
    for place in rest:
        if place not in corners and any(re.search(rf"\b{_NUMBER}\b|\d", cell.lower()) for cell in columns[place]):
            raise InputError(
                f"{path}: column {place + 1}, {quoted(header[place])}, holds numbers. Head it `count` for the "
                "copies of a piece, `id` for row numbers, or `note` to have it ignored."
            )
    return [(line, [columns[place][row] for place in corners + counts]) for row, (line, _) in enumerate(rows)]


def _only_labels(name: str, values: list[str], has_count: bool) -> bool:
    if name in _LABEL_NAMES or (name in _NUMBERING_NAMES and not any(values)):
        return True
    if name not in _NUMBERING_NAMES:
        return False
    try:
        numbers = list(map(whole_number, values))
    except ValueError:
        return False
    return (has_count and name != "") or (numbers[0] <= 1 and all(a < b for a, b in pairwise(numbers)))


def _in_order(names: list[str]) -> bool:
    """Whether unfamiliar headings, such as "a, b, c" or "corner 1", can stand for right, first and second."""
    if "#" in names or any("right" in name for name in names[1:]):
        return False
    ranks = [_RANKS.get(name, int(name[-1]) if _is(r".*\d", name) else None) for name in names]
    return all(a < b for a, b in pairwise(rank for rank in ranks if rank is not None))
