"""Seats, tiles and cells as people write them."""

import re
from collections.abc import Callable, Iterable, Sequence

from dominolab.sim.core.game import Face
from dominolab.sim.core.sights import Faces
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.inputs.textfiles import plain

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
SHORT_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")

# Patterns for tidied text. None has a group of its own.
BETWEEN_FACES = r"(?: ?[-|/:] ?)?"
DOMINO = rf"[\[(]?\d{BETWEEN_FACES}\d[\])]?"
CELL = r"\(? ?[-+]?\d{1,3} ?, ?[-+]?\d{1,3} ?\)?"
AND_THEN = r"(?:[,;]? (?:and |then )?|[,;])"
PASSING = r"pass(?:es|ed)?|knock(?:s|ed)?"
DRAWING = r"(?:draws?|drew)"
PLAYING = r"(?:(?:plays?|played|leads?|led|stacks?) )?"


def tidied(text: str) -> str:
    return " ".join(plain(text).lower().split()).rstrip(".,; ")


def seat_name(seat: int) -> str:
    return f"the {ORDINALS[seat]} player"


def spelled(faces: Sequence[Face] | None) -> str:
    return "?" if faces is None else "-".join(map(str, faces))


def all_spelled(tiles: Iterable[Sequence[Face] | None]) -> str:
    return " ".join(map(spelled, tiles))


def numbers_in(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"[-+]?\d+", text)]


def halves_in(text: str) -> list[int]:
    """Of a text that matches DOMINO, in the order written."""
    return [int(digit) for digit in re.findall(r"\d", text)]


def low_first(faces: Sequence[Face]) -> Faces:
    return tuple(sorted(faces, key=str))


def domino_in(text: str | None) -> Faces | None:
    return None if text in (None, "?") else low_first(halves_in(str(text)))


def read_row(text: str, pattern: str, faces_in: Callable[[str], Faces | None], example: str) -> list[Faces | None]:
    """Tiles that match a pattern, or question marks, with spaces or commas between them."""
    rest, tiles = tidied(text), []
    while rest:
        found = re.match(rf"(\?|{pattern})(?:[ ,;]+|$|(?<=[\])?]))", rest)
        if not found:
            raise InputError(f"{quoted(rest.split()[0])} is not a tile. Write one as {example}.")
        tiles.append(faces_in(found[1]))
        rest = rest[found.end() :]
    return tiles


def read_dominoes(text: str) -> list[Faces | None]:
    return read_row(text, DOMINO, domino_in, "6-4, 4|6 or 64")


def not_a_move(phrase: str, *examples: str) -> InputError:
    return InputError(f"{quoted(phrase)} is not a move. Write one like {' or '.join(map(repr, examples))}.")
