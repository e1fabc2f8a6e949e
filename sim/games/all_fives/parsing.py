"""All Fives moves as people type them."""

import re
from collections.abc import Sequence

from dominolab.sim.core.dominoes import number_of
from dominolab.sim.core.observations import ParsedMove
from dominolab.sim.core.phrases import (
    ARTICLE,
    COMMA,
    DOMINO,
    DRAW_VERB,
    PASS_VERB,
    PLAY_VERB,
    PLAYING,
    POINTS_NOTE,
    TAKE_VERB,
    domino_in,
    halves_in,
    not_a_move,
)
from dominolab.sim.core.spelling import low_first, spelled
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.games.all_fives.board import ARMS, total_after
from dominolab.sim.games.all_fives.ends import End, EndNames, are_alike, describe_open_ends, ends_of
from dominolab.sim.games.all_fives.play import DRAW, PASS, placement
from dominolab.sim.games.all_fives.state import View
from dominolab.sim.native.jit import kernel
from dominolab.sim.native.pointers import in_python

_SIDE_WORDS = {
    "left": ("left", "west", "l"),
    "right": ("right", "east", "r"),
    "top": ("top", "up", "above", "north"),
    "bottom": ("bottom", "down", "below", "south"),
}
_SIDES = {word: side for side, words in _SIDE_WORDS.items() for word in words}

_TILE = rf"(?:{DOMINO}|\d \d)"
_ON = rf"(?:on|onto|at|to|against|off|of) {ARTICLE}"
_PLACE = re.compile(  # one way of saying where a tile goes; a play may have several
    rf",? \(?(?:(?:{_ON})?arm ?(?P<arm>\d)"
    rf"|(?:{_ON})?(?P<side>{'|'.join(_SIDES)})"
    rf"|{_ON}(?:other side of the )?(?:(?P<spinner>spinner)|(?P<double>double)|(?P<tile>{_TILE})|(?P<number>\d)))"
    rf"(?:'s other side| end| side| arm(?! ?\d))?\)?(?=[ ,]|$)"
)
_PLAY = re.compile(rf"{PLAYING}({_TILE})(.*)")
_SIDE_FIRST = re.compile(rf"(left|right|top|bottom):? ({_TILE})")

_TILE_NOUN = r"(?:tiles?|domino(?:es)?|bones?)"
_DRAWING = rf"(?:{DRAW_VERB}|{TAKE_VERB}|pick(?:s|ed)?(?: up)?):?"
_FROM_THE_BONEYARD = re.compile(r" from (?:the )?(?:boneyard|pile|stock)")
_DRAW = re.compile(rf"{_DRAWING}(?: a {_TILE_NOUN}| again| {ARTICLE}({_TILE}|\?))?")
_DRAW_COUNT = re.compile(
    rf"{_DRAWING} ([1-9])"  # two digits with no unit are a tile
    rf"|{_DRAWING} ([1-9]\d?)(?: ?[x\u00d7]| {_TILE_NOUN}| times?| more)"
    rf"|{_DRAWING} ?[x\u00d7] ?([1-9]\d?)"
    r"|([1-9]\d?) draws?"
)
_DIVIDED_TILE = r"[\[(]?\d[-|/:]\d[\])]?"  # unlike "(10)", which after a play gives its points
_TILE_ROW = re.compile(rf"({_DRAWING} )?((?:{_DIVIDED_TILE} )+{_DIVIDED_TILE})")
_BETWEEN_MOVES = re.compile(rf" ?{COMMA} ?(?:and )?(?:then )?| and (?:then )?| then |\. ")
# As in "draws 2 plays 5-4".
_DRAW_WITH_NO_COMMA = re.compile(rf"({_DRAWING}(?: \d[^ ,;.]*)?(?: {_TILE_NOUN}| times)?) (?=plays? |pass)")


def phrases_in(view: View, line: str, sees_hand: bool) -> list[str]:
    """The moves of a line, with one phrase for each tile drawn."""
    parts = _parts(_FROM_THE_BONEYARD.sub("", line))
    phrases: list[str] = []
    for place, part in enumerate(parts):
        later = parts[place + 1 :]
        if not sees_hand:
            _check_tile_is_no_count(view, part, later)
        drawing = _DRAW.fullmatch(phrases[-1]) if phrases else None
        last_drawn = drawing[1] if drawing else None
        if count := _DRAW_COUNT.fullmatch(part):
            phrases += ["draw"] * int(next(filter(None, count.groups())))
        elif row := _TILE_ROW.fullmatch(part):
            phrases += [(row[1] or "") + tile for tile in row[2].split()]
        elif last_drawn and re.fullmatch(_TILE, part) and any(re.match(PLAY_VERB, each) for each in later):
            phrases.append(f"draw {part}")  # "draws 3-5, 2-2 and 1-4, plays 1-4"
        elif last_drawn:
            phrases.append(re.sub(r"\bit\b", last_drawn, part))  # "draws 1-4 and plays it"
        elif re.match("can't|cannot|couldn't|no ", part) and later and re.search(_DRAWING, later[0]):
            continue  # "can't go, draws 2" is no pass
        else:
            phrases.append(part)
    return phrases


def _parts(line: str) -> list[str]:
    """A line cut at its commas and conjunctions, except where more about the same play follows."""
    parts: list[str] = []
    for part in filter(None, _BETWEEN_MOVES.split(_DRAW_WITH_NO_COMMA.sub(r"\1, ", line))):
        is_points = re.fullmatch(POINTS_NOTE, part) and not re.fullmatch(DOMINO, part)
        is_place = _PLACE.match(f" {part}") and not _SIDE_FIRST.fullmatch(part)
        if parts and (is_points or is_place):
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    return parts


def _check_tile_is_no_count(view: View, part: str, later: Sequence[str]) -> None:
    """Refuse "draws 11" where that could as well be eleven draws as the tile 1-1."""
    digits = re.fullmatch(rf"{_DRAWING} ([1-9]\d)", part)
    if not digits or not view.rules.draw_keeps_turn or int(digits[1]) > view.boneyard - view.rules.reserve:
        return
    tile = domino_in(digits[1])
    if not any((play := _PLAY.fullmatch(each)) and domino_in(play[1]) == tile for each in later):
        raise InputError(
            f"{quoted(part)} could be a number of draws or a tile. "
            f"Write 'draws {digits[1]} tiles' or 'draws {spelled(tile)}'."
        )


class MoveReader:
    """Reads the moves of one hand in order, since "left" or "on 6-4" depends on the plays before."""

    def __init__(self) -> None:
        self._names = EndNames()

    def __call__(self, view: View, phrase: str, points: int | None) -> ParsedMove:
        if re.fullmatch(PASS_VERB, phrase):
            return ParsedMove(PASS)
        if drawing := _DRAW.fullmatch(phrase):
            return ParsedMove(DRAW, domino_in(drawing[1]))
        if re.match(rf"{_DRAWING} (?:until|till|to|several|some|a few|many|all)\b", phrase):
            raise InputError("Say how many tiles were drawn, and then the play, as in 'draws 3, 4-1'.")
        play = _PLAY.fullmatch(f"{turned[2]} {turned[1]}" if (turned := _SIDE_FIRST.fullmatch(phrase)) else phrase)
        if not play or _PLACE.sub("", play[2]):
            raise not_a_move(phrase, "6-4", "6-4 on 4", "6-4 left", "6-4 for 10", "draw 3-5", "draws 2", "pass")
        halves = halves_in(play[1])
        arm = self._arm_meant(view, halves, list(_PLACE.finditer(play[2])), points)
        return ParsedMove(in_python(placement)(number_of(halves), arm))

    def _arm_meant(self, view: View, halves: list[int], places: Sequence[re.Match[str]], points: int | None) -> int:
        """The arm that `places` and `points` describe.

        If the tile fits nowhere, any arm is returned, so that the rules refuse the move with their own message.
        """
        tile = low_first(halves)
        arm = next((int(place["arm"]) for place in places if place["arm"]), None)
        if arm is not None and arm >= ARMS:
            raise InputError(f"There is no arm {arm}: the arms are numbered from 0 to {ARMS - 1}.")
        if not view.board.laid:
            self._names.note_lead(view, halves)
            return arm or 0
        ends = [end for end in ends_of(view) if end.is_open and end.number in tile and arm in (None, end.arm)]
        if not ends:
            return arm or 0
        side = None
        for place in sorted(places, key=lambda place: bool(place["side"])):  # a side is the least sure, so it is last
            side = _SIDES.get(place["side"])
            ends = self._ends_at(ends, place)
            if not ends:
                raise InputError(f"{spelled(tile)} cannot go {_in_words(place)}. {describe_open_ends(view)}")
        if points is not None and not are_alike(view, ends):
            ends = [end for end in ends if _points_for(view, number_of(tile), end.arm) == points] or ends
        if not are_alike(view, ends):
            arms = " or ".join(f"arm {end.arm} (a {end.number} that counts {end.counts})" for end in ends)
            raise InputError(f"{spelled(tile)} could go on {arms}. Say which, as in 'on arm {ends[0].arm}'.")
        self._names.note_play(view, tile, [end.arm for end in ends], side)
        return ends[0].arm

    def _ends_at(self, ends: list[End], place: re.Match[str]) -> list[End]:
        if place["side"]:
            return self._names.on_side(ends, _SIDES[place["side"]])
        if place["number"]:
            return [end for end in ends if end.number == int(place["number"])]
        if place["tile"]:
            return self._names.at_tile(ends, low_first(halves_in(place["tile"])))
        if place["double"]:
            return [end for end in ends if self._names.at_tile([end], (end.number, end.number))]
        if place["spinner"]:
            return self._names.at_tile(ends, self._names.spinner) if self._names.spinner else []
        return ends


def _in_words(place: re.Match[str]) -> str:
    if place["side"] and _SIDES[place["side"]] in ("top", "bottom"):
        return f"at the {_SIDES[place['side']]}, which is an arm of a spinner that has tiles to its left and right"
    if place["side"]:
        return f"on the {_SIDES[place['side']]}"
    if place["number"]:
        return f"on a {place['number']}"
    if place["tile"]:
        return f"on {spelled(halves_in(place['tile']))}"
    return "on a double" if place["double"] else "on the spinner"


@kernel
def _points_for(view: View, tile: int, arm: int) -> int:
    return view.rules.points[total_after(view.board, tile, arm)]
