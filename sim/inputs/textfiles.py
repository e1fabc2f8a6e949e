"""Reading text and TOML as people save and type them. Every reader of users' files starts here."""

import json
import math
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import cast

from dominolab.sim.errors import InputError, check_format, quoted

MAX_FILE_BYTES = 256 * 1024
MAX_MENDED_LINES = 100
MAX_PARSED_CHARACTERS = 1 << 20  # the file is parsed again after each line that is mended
MAX_DOTS_IN_A_LINE = 200  # the parser's time grows with the square of a key's dots
FILE_FORMAT = 1

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_OFFICE_FILE_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")  # .xlsx and .docx, .xls and .doc, .rtf
_REPEATED_KEY_ERRORS = ("Cannot overwrite", "Cannot declare", "Cannot mutate", "Cannot redefine")  # tomllib's words
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014", "-")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\ufeff\u200b\x1a", "")
)
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # from pasting out of a chat or a README
_ASSIGNMENT = re.compile(r"([^=:#\[]+)[=:]([^#]*)(#.*)?")
_COMPARISON = re.compile(r"([^=:#\[<>≤≥]+?)((?:[<>≤≥]|\bat (?:most|least)\b)[^#]*)(#.*)?", re.IGNORECASE)


def plain(text: str) -> str:
    """Text without typographic dashes, quotes and spaces."""
    return unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).strip()


def plain_name(text: str) -> str:
    """A name as the code spells it: "Market-Prices" becomes "market_prices"."""
    return re.sub(r"[\s_-]+", "_", plain(text).lower())


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {quoted(str(path))}: {getattr(error, 'strerror', None) or error}.") from None
    if len(content) > limit:
        size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
        raise InputError(f"{path} is larger than the limit of {size}.")
    return content


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """A file in UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends. Code fences become empty lines."""
    from charset_normalizer import from_bytes

    content = read_bytes(path, limit)
    if content.startswith(_OFFICE_FILE_STARTS):
        raise InputError(f"{path} is a spreadsheet or word-processor file. Save it as CSV or plain text.")
    # The library's own ranking is made for prose. It takes some short UTF-8 files of digits and signs for Windows-1252.
    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf)
    readings = (content.decode(encoding) for match in matches for encoding in match.could_be_from_charset)
    text = max(readings, key=_ascii_share, default=None)
    if text is None or _ascii_share(text) == 0:
        raise InputError(f"{path} is not a text file. Save it as UTF-8.")
    text = re.sub(r"\r+\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")
    return _CODE_FENCE.sub("", text)


def _ascii_share(text: str) -> float:
    """The share of the characters that are ASCII, which a wrong encoding lowers. It is 0 for binary data."""
    if "\0" in text:
        return 0
    text = text.lstrip("\ufeff")
    return len(text.encode("ascii", "ignore")) / len(text) if text else 1


def read_toml(path: Path) -> dict[str, object]:
    """A TOML file with its keys in plain form. A value that is not TOML, such as a bare word, is read as text."""
    lines = read_text(path).split("\n")
    if not "".join(lines).strip():
        raise InputError(f"{path} is empty.")
    for number, line in enumerate(lines, 1):
        if line.count(".") > MAX_DOTS_IN_A_LINE and not line.lstrip().startswith("#"):
            raise InputError(f"{path}, line {number}: it has more than the limit of {MAX_DOTS_IN_A_LINE} dots.")
    mendable = min(MAX_MENDED_LINES, MAX_PARSED_CHARACTERS // len("\n".join(lines)))
    for _ in range(mendable + 1):
        try:
            return plain_keys(tomllib.loads("\n".join(lines) + "\n"), f"{path}: ")
        except tomllib.TOMLDecodeError as error:
            _mend_line(lines, str(error), path)
        except (RecursionError, ValueError) as error:
            if isinstance(error, InputError):
                raise
            raise InputError(f"{path} holds a value that is too long or too deeply nested.") from None
    raise InputError(f"{path} is not TOML: more than {mendable} of its lines are malformed.")


def _mend_line(lines: list[str], problem: str, path: Path) -> None:
    """Rewrite as TOML the line that tomllib's message `problem` points to, or refuse it."""
    located = re.search(r"\(at line (\d+), column \d+\)$", problem)
    if not located:
        raise InputError(f"{path} ends too early: a bracket or a quote is not closed.")
    number = int(located[1])
    line = lines[number - 1]
    assignment = _ASSIGNMENT.fullmatch(line)
    if problem.startswith(_REPEATED_KEY_ERRORS):
        name = assignment[1] if assignment else line.partition("#")[0]
        name = plain_name(name.strip("[]\"' \t"))
        raise InputError(f"{path}, line {number}: {name} is given twice.")
    if problem.startswith("Duplicate inline table key"):
        raise InputError(f"{path}, line {number}: a key is given twice inside the braces.")
    mended = plain(line)
    if comparison := _COMPARISON.fullmatch(mended):  # a goal, such as: ties <= 5%
        key = comparison[1].strip(' "')
        value = comparison[2].strip()
        mended = f"{json.dumps(key)} = {json.dumps(value, ensure_ascii=False)}"
    elif mended == line.strip() and assignment and assignment[2].strip():
        key = assignment[1].strip()
        value = assignment[2].strip()
        if not re.fullmatch(r"[\w.-]+|\".*\"", key, re.ASCII):
            mended = f"{json.dumps(key)} = {value}"
        elif line[assignment.end(1)] == ":":
            mended = f"{key} = {value}"
        elif value.count('"') % 2 == 0 and value.count("[") == value.count("]"):
            as_text = json.dumps(value.strip('"'), ensure_ascii=False)
            mended = f"{key} = {as_text}"
    if mended == line or mended == line.strip(" \t"):
        raise InputError(f"{path}, line {number}: expected `name = value`, found {quoted(line.strip())}.")
    lines[number - 1] = mended


def plain_keys(table: Mapping[str, object], where: str = "") -> dict[str, object]:
    result: dict[str, object] = {}
    for key, value in table.items():
        name = plain_name(str(key))
        plain_value = plain_keys(value, where) if isinstance(value, dict) else value
        if name in result:
            earlier = result[name]
            if not _are_different_sections(earlier, plain_value):
                raise InputError(f"{where}{name} is given twice.")
            plain_value = cast(dict[str, object], earlier) | cast(dict[str, object], plain_value)
        result[name] = plain_value
    return result


def _are_different_sections(first: object, second: object) -> bool:
    """Whether two tables of one name only lead to different sections, as with [Seats.3] and [seats.4]."""
    if not (isinstance(first, dict) and isinstance(second, dict)) or first.keys() & second.keys():
        return False
    return all(isinstance(value, dict) for value in (first | second).values())


def read_game_file(path: Path, game: str) -> dict[str, object]:
    """A TOML file without its optional `format` and `game` keys, which are checked."""
    table = read_toml(path)
    check_format(path, table.pop("format", FILE_FORMAT), FILE_FORMAT)
    named = table.pop("game", game)
    if not isinstance(named, str) or plain_name(named) != plain_name(game):
        raise InputError(f"{path} is for the game {quoted(named)}, not for {game}.")
    return table
