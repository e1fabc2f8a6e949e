"""Tiles, cells and verbs as people type them, for every game's reader of moves."""

import re
from collections.abc import Callable

from dominolab.sim.core.observations import Faces
from dominolab.sim.core.spelling import low_first
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.inputs.textfiles import plain

DIGIT_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")

# Patterns for text that has been through `tidied` and `in_digits`. None has a capturing group.
BETWEEN_FACES = r"(?: ?[-|/:] ?)?"
DOMINO = rf"(?:[\[(] ?\d ?[, ] ?\d ?[\])]|[\[(]?\d{BETWEEN_FACES}\d[\])]?)"
CELL = r"\(? ?[-+]?\d{1,3} ?, ?[-+]?\d{1,3} ?\)?"
COMMA = r"[,;](?! ?\d ?[\])])"  # but not the one in "(6,4)"
AND_THEN = r"(?:[,;]? (?:and )?(?:then )?|[,;])"
ARTICLE = r"(?:the |an? )?"
PASS_VERB = r"(?:pass(?:es|ed)?|knock(?:s|ed)?|(?:can't|cannot|couldn't) (?:go|play|move)|no (?:play|move))"
DRAW_VERB = r"(?:draws?|drew)"
TAKE_VERB = r"(?:takes?|took|buys?|bought)"
PLAY_VERB = r"(?:play(?:s|ed)?|leads?|led|(?:open|start|stack)(?:s|ed)?|sets?|puts?|lays?|laid|place[sd]?)"
PLAYING = rf"(?:{PLAY_VERB}(?: with| down)? )?{ARTICLE}"  # all that may stand before the tile of a play
POINTS_NOTE = (
    r"(?:\((?:\+|scores )?\d{1,4}(?: ?(?:points|pts))?\)"
    r"|(?:\+ ?|= ?|for |(?:and )?scor(?:es?|ed|ing) )\d{1,4}(?: ?(?:points|pts))?"
    r"|\d{1,4} ?(?:points|pts))"
)

_DIGITS = {word: digit for digit, word in enumerate(DIGIT_WORDS)} | {"blank": 0}
_COUNTS = {"ten": 10, "eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "twenty": 20}
_DIGIT_WORD = re.compile(rf"\b({'|'.join(_DIGITS)})\b")
_COUNT_WORD = re.compile(rf"\b({DRAW_VERB}|for|scor(?:es?|ed|ing)) ({'|'.join(_COUNTS)})\b(?: tiles| times)?")

# Unicode has two runs of 50 tiles, lying and standing: a tile's back, and then 0-0, 0-1, ... 6-6.
_FIRST_TILE_SIGN = 0x1F030
_TILE_SIGN = re.compile("([\U0001f030-\U0001f093])[\ufe0e\ufe0f]?")


def tidied(text: str) -> str:
    """Text in lower case, with single spaces, the digits 0 to 9, and no closing punctuation."""
    text = _TILE_SIGN.sub(lambda sign: f" {_tile_of_sign(sign[1])} ", plain(text))
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    return " ".join(text.lower().split()).replace(" ,", ",").rstrip(".,;! ")


def _tile_of_sign(sign: str) -> str:
    place = (ord(sign) - _FIRST_TILE_SIGN) % 50
    if place == 0:
        return "?"
    first, second = divmod(place - 1, 7)
    return f"{first}-{second}"


def in_digits(text: str) -> str:
    """Tidied text with its numbers as digits: "double five" becomes "5-5", and "draws twice" "draws 2 times"."""
    text = _COUNT_WORD.sub(_count_in_digits, text)
    text = _DIGIT_WORD.sub(lambda word: str(_DIGITS[word[1]]), text)
    for count, word in enumerate(("once", "twice", "thrice"), 1):
        text = re.sub(rf"\b{word}\b", f"{count} times", text)
    return re.sub(r"\bdouble[ -]?(\d)\b", r"\1-\1", text)


def _count_in_digits(found: re.Match[str]) -> str:
    """Rewrite a matched count as digits. A count of draws gets "tiles", since "draws 11" could be the tile 1-1."""
    verb = found[1]
    count = _COUNTS[found[2]]
    return f"{verb} {count} tiles" if re.fullmatch(DRAW_VERB, verb) else f"{verb} {count}"


def numbers_in(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"[-+]?\d+", text)]


def halves_in(text: str) -> list[int]:
    """The two numbers of `text`, which must match DOMINO, in the order written."""
    return [int(digit) for digit in re.findall(r"\d", text)]


def domino_in(text: str | None) -> Faces | None:
    return None if text in (None, "?") else low_first(halves_in(str(text)))


def read_row(text: str, pattern: str, faces_in: Callable[[str], Faces | None], example: str) -> list[Faces | None]:
    """The tiles in a list whose items match `pattern`, with None for each question mark."""
    row = in_digits(tidied(text))
    if re.fullmatch(r"\[.*\]", row) and row.count("[") == 1 and not re.fullmatch(pattern, row):
        row = row[1:-1].strip()  # the brackets are around the whole list
    item = re.compile(rf"(\?|{pattern})(?:[ ,;]+(?:and |& )?|$|(?<=[\])?]))")
    tiles = []
    place = 0
    while place < len(row):
        found = item.match(row, place)
        if not found:
            raise InputError(f"{quoted(row[place:].split()[0])} is not a tile. Write one as {example}.")
        tiles.append(faces_in(found[1]))
        place = found.end()
    return tiles


def read_dominoes(text: str) -> list[Faces | None]:
    between_commas = r"\d \d(?=[,;]| and |$)"  # as in "six four, five two"
    return read_row(text, f"{DOMINO}|{between_commas}", domino_in, "6-4, 4|6 or 64")


def not_a_move(phrase: str, *examples: str) -> InputError:
    return InputError(f"{quoted(phrase)} is not a move. Write one like {' or '.join(map(repr, examples))}.")
