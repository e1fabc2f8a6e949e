"""The players of a transcript: their names, and which of them a line is about."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from dominolab.sim.core.phrases import (
    BETWEEN_FACES,
    CELL,
    DIGIT_WORDS,
    DRAW_VERB,
    PASS_VERB,
    PLAY_VERB,
    TAKE_VERB,
    tidied,
)
from dominolab.sim.core.spelling import ORDINALS, SHORT_ORDINALS
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.inputs.values import items

MAX_NAME_LENGTH = 40
KEYWORDS = ("market", "scores", "score", "blocked", "next hand", "new hand")  # with which other lines start

# The start of whatever a player is said to do: a tile, a piece with a wild corner, or one of these words.
ACTION_START = (
    rf"[\d\[(?]|w(?:{BETWEEN_FACES}[\dw]){{2}}|(?:"
    rf"{PLAY_VERB}|{DRAW_VERB}|{TAKE_VERB}|{PASS_VERB}|{'|'.join(DIGIT_WORDS)}|blank|double|wild"
    r"|picks?|holds?|has|shows?|scores?|goes|wins)\b"
)

_MYSELF = ("i", "me", "my")
_AFTER_A_NAME = r"\.? ?[:=>,;] ?| ?->? |'s? (?=[a-z])|\.? (?=[a-z]{2})|(?P<space> )(?=[-+\d\[(?])"
_VERB_THAT_MAY_BE_A_NAME = re.compile(rf"{DRAW_VERB}|{TAKE_VERB}|plays?|played|leads?|led|stacks?|double")
_DIRECTION = re.compile(r"north|east|south|west|left|right|top|bottom|up|down|[neswlr]")
_END_OF_A_MOVE = re.compile(rf"(?:[,;.!|/]|[\d\])]|\b(?:{PASS_VERB}|left|right|top|bottom))$")
_NEXT_TURNS_NUMBER = r"(?<=\d-\d),? \d{1,4}[.)] "  # only after a whole tile, unlike the 4 of "6-4 on 4. Bob"
_BETWEEN_TURNS = re.compile(rf"(?:{_NEXT_TURNS_NUMBER}| ?[,;.|/]? ?(?:\band )?(?:\bthen )?)$")


def is_name_character(character: str) -> bool:
    """Many scripts write vowels as combining marks and use the zero-width joiners, which `\\w` leaves out."""
    return unicodedata.category(character)[0] in "LMN" or character in " .'-_\u200c\u200d"


def is_name(text: str) -> bool:
    is_well_formed = text[:1].isalpha() and all(map(is_name_character, text))
    return is_well_formed and len(text) <= MAX_NAME_LENGTH and tidied(text) not in KEYWORDS


class Players:
    """The names in turn order. The methods take text that has been through `tidied`."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = list(names)
        self._seats = _seats_by_label(names)
        labels = "|".join(map(re.escape, sorted(self._seats, key=len, reverse=True)))
        self._opening = re.compile(rf"({labels})(?:{_AFTER_A_NAME})")
        self._further_turn = re.compile(rf"(?<=[ ,;.|/])({labels})(?:(?P<colon> ?: ?)| (?:- )?(?={ACTION_START}))")
        self._named_number = re.compile(
            rf"({labels})(?: ?[:=] ?| - | has | )([-+]?\d{{1,9}})(?: points| pts)?(?:[ ,;]+(?:and )?|$)"
        )

    @classmethod
    def unnamed(cls, seats: int) -> "Players":
        return cls([f"{ordinal.capitalize()} player" for ordinal in ORDINALS[:seats]])

    @classmethod
    def listed_in(cls, text: str) -> "Players":
        """From the value of a 'players:' line."""
        sides = re.split(r",? (?:vs?\.?|versus|against) ", text)
        if len(sides) == 2 and all(re.search(r" (?:and|&) ", side) for side in sides):
            raise InputError("List the four players in turn order, so that the sides alternate, and add 'teams: true'.")
        names = [str(name).strip('"') for name in items(re.sub(r",? (?:and|&) ", ", ", ", ".join(sides)))]
        if len(names) == 1 and re.fullmatch(r"[1-8]", names[0]):
            return cls.unnamed(int(names[0]))
        if not 2 <= len(names) <= len(ORDINALS):
            raise InputError("List the players in turn order with commas between them, or give their number.")
        for number, name in enumerate(names):
            if tidied(name) in KEYWORDS:
                raise InputError(f"{quoted(name)} will not do as a name, since other lines start with that word.")
            if not is_name(name):
                raise InputError(
                    f"{quoted(name)} will not do as a name. Start with a letter, and use up to {MAX_NAME_LENGTH} "
                    "letters, digits, spaces, dots and hyphens."
                )
            if tidied(name) in map(tidied, names[:number]):
                raise InputError(f"Two players are called {name}.")
        return cls(names)

    def split(self, text: str) -> tuple[int | None, str]:
        """The seat with whose name the text starts, if any, and the rest."""
        found = self._opening.match(text)
        if not found or (found["space"] and _VERB_THAT_MAY_BE_A_NAME.fullmatch(found[1])):
            return None, text  # "drew 3-5" is a draw, even if someone is called Drew
        return self._seats[found[1]], text[found.end() :]

    def split_turns(self, text: str) -> Iterator[tuple[int | None, str]]:
        """Yield (seat, text) for each player's part of a line such as "ann 6-4, bob 4-1"."""
        seat, rest = self.split(text)
        start = 0
        for found in self._further_turn.finditer(rest):
            before = rest[start : found.start()]
            if found["colon"] or _starts_a_turn(found[1], before):
                yield seat, _BETWEEN_TURNS.sub("", before, count=1)
                seat = self._seats[found[1]]
                start = found.end()
        yield seat, rest[start:]

    def numbers_by_seat(self, text: str) -> list[tuple[int, str]]:
        """The seats and numbers in "ann 65, bob: 70". Empty unless every number has a name."""
        if self._named_number.sub("", text):
            return []
        return [(self._seats[label], number) for label, number in self._named_number.findall(text)]


def _seats_by_label(names: Sequence[str]) -> dict[str, int]:
    """The seat for every label that a line may use. A player's own name overrides any other meaning of that word."""
    seats = {}
    for seat, name in enumerate(names):
        seats[f"seat {seat}"] = seat
        for ordinal in (ORDINALS[seat], SHORT_ORDINALS[seat]):
            seats |= dict.fromkeys((ordinal, f"{ordinal} player", f"the {ordinal} player"), seat)
        if tidied(name) in _MYSELF:
            seats |= dict.fromkeys(_MYSELF, seat)
    return seats | {tidied(name): seat for seat, name in enumerate(names)}


def _starts_a_turn(label: str, before: str) -> bool:
    """Whether `label`, with no colon and after the text `before`, is a name. "Drew" and "East" may be other words."""
    before = re.sub(r"(?: and)?(?: then)? ?$", "", before, count=1)
    if _VERB_THAT_MAY_BE_A_NAME.fullmatch(label) or label == "new":
        return False
    if _DIRECTION.fullmatch(label):
        return before.endswith((",", ";")) and not re.search(rf"\d {CELL},$|(?:at|on) {CELL},$", before)
    return bool(_END_OF_A_MOVE.search(before))
