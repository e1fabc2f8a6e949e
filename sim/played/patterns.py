"""How the lines after a transcript's heading are worded. The patterns are for text that has been through `tidied`."""

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches

from dominolab.sim.core.phrases import ARTICLE, DRAW_VERB, PLAY_VERB, POINTS_NOTE, tidied
from dominolab.sim.errors import InputError, quoted, unknown
from dominolab.sim.played.players import ACTION_START, Players, is_name

NO_ACTION = "The line has a name, but not what the player did."

# Whole lines
FACE_UP_ROW = re.compile(r"(market)\b ?[:=]? ?(.*)")  # the keys that this format has for one
SCORES = re.compile(r"(?:final |match )?(?:scores?|totals?)\b(?: so far| now| is| are)? ?[:=]? ?(.*)")
BLOCKED = re.compile(r"(?:the )?(?:game |hand )?(?:is )?(?:blocked|block|locked)|(?:game|hand) (?:is )?over")
NEXT_HAND = re.compile(r"[-=* ]*(?:(?:next|new) (?:hand|deal|round)|(?:hand|deal|round) (\d{1,4})):?[-=* ]*")

# What follows a player's name
HOLDING = re.compile(
    r"(?:i |my )?(?:holds?|held|has|have|had|(?:hand|rack)(?! size)|tiles|(?:is |was )?dealt)\b"
    r"(?: is| was| are)? ?[:=]? ?(.*)"
)
SHOWING = re.compile(
    r"(?:shows?|showed|(?:is |was )?left with|still (?:has|holds))\b:? ?(.*)|(?:has|have|had|holds) (.*) left"
)
LEADING = re.compile(r"leads?|led|starts?|started|opens|goes first|to (?:lead|play|move)|turn")
SCORING = re.compile(r"(?:scores?|scored|gets|got):? ([-+]?\d{1,4})(?: points| pts)?|(\+\d{1,4})")
WINNING = re.compile(r"(?:wins?|won)(?: the (?:hand|round|game|match))?")

_NUMBERING = re.compile(r"(?:turn |move )?(\d{1,4})(?:[.)] |[.)](?!\d)|[.)](?=\d[-|/]\d))|(?:turn|move) (\d{1,4}):? ")
_BARE_NUMBERING = re.compile(r"(\d{1,4})[:,;]? ?(.*)")
_GOING_OUT = re.compile(
    r"(?<!\ba)(?<!draws \d)(?<!draw \d)(?<!drew \d)"  # not the noun of "draws 2 dominoes"
    r"(?:^|,? (?:and )?)\(?(?:domino(?:es|ed)?|(?:goes |went |is )?out)\b!*\)?"
)
_POINTS = re.compile(rf"(?:,? |(?=[(+]))({POINTS_NOTE})(?=$|[,;]| and | then )")
_TILE_COMES_NEXT = re.compile(rf"(?:^|\b(?:{DRAW_VERB}|{PLAY_VERB}|on|to|at|the|a))$")
_STRANGER = re.compile(rf"([^:]+?)(?: ?: ?(.+)| (?={ACTION_START})(.+))")
_TILE_OR_VERB = rf"(?!\d(?: |$))(?:{ACTION_START})"


def without_turn_number(line: str, players: Players) -> tuple[int | None, str]:
    """The number that the writer gave a line, if any, and the rest."""
    if found := _NUMBERING.match(line):
        return int(found[1] or found[2]), line[found.end() :]
    found = _BARE_NUMBERING.fullmatch(line)
    if found and players.split(found[2])[0] is not None:  # with no name after it, the number would be a tile
        return int(found[1]), found[2]
    return None, line


def without_going_out(turn: str) -> tuple[str, bool]:
    """A turn without "domino!" or the like, and whether it had that."""
    rest, found = _GOING_OUT.subn("", turn, count=1)
    return rest.strip(), bool(found)


def without_points(phrase: str) -> tuple[str, int | None]:
    """A move without the points noted beside it, and those points."""
    found = _POINTS.search(phrase)
    if not found or _TILE_COMES_NEXT.search(phrase[: found.start()]):  # "draw (10)" is the tile 1-0
        return phrase, None
    return phrase[: found.start()] + phrase[found.end() :], int(re.sub(r"\D", "", found[1]))


def scores_in(text: str, players: Players, sides: int) -> list[int]:
    """Every seat's score, from numbers in the order of the players or with their names. Partners need only one."""
    seats = len(players.names)
    given = [(seat, int(number)) for seat, number in players.numbers_by_seat(text)]
    if not given:
        numbers = re.split(r" ?[,;:/] ?| (?:to|-|and) |(?<=\d)-| ", text)
        if len(numbers) in (seats, sides) and all(re.fullmatch(r"[-+]?\d{1,9}", each) for each in numbers):
            given = list(enumerate(map(int, numbers)))
    by_seat = dict(given)
    by_side = {seat % sides: score for seat, score in given}
    if len(by_side) < sides or len(by_seat) < len(given):
        example = ", ".join(f"{name} 15" for name in players.names)
        raise InputError(f"Give every player's score, as in 'scores: {example}', or just the numbers in that order.")
    return [by_seat.get(seat, by_side[seat % sides]) for seat in range(seats)]


def is_bare_scores(line: str, players: Players, scores: Sequence[int]) -> bool:
    """Whether a line such as "ann 10, bob 15" gives the totals. Otherwise its numbers are tiles."""
    given = players.numbers_by_seat(line)
    could_be_tiles = all(re.fullmatch(r"\d\d", number) for _, number in given)
    return len(given) > 1 and (not could_be_tiles or all(int(number) == scores[seat] for seat, number in given))


def check_is_no_bare_number(phrase: str) -> None:
    """Refuse two digits that follow a play on its line, since they could be its points or another tile."""
    if found := re.fullmatch(r"[\[(]?(\d)(\d)[\])]?", phrase):
        first, second = found.groups()
        raise InputError(
            f"{quoted(phrase)} could be points or a tile. Write 'for {first}{second}' or '{first}-{second}'."
        )


def check_starts_with_a_move(text: str, players: Players, settings: Collection[str]) -> None:
    """Refuse a line that names no player and starts with no move, with the likeliest cause."""
    if re.match(f"{ARTICLE}(?:{ACTION_START})", text):
        return
    if text in map(tidied, players.names):
        raise InputError(NO_ACTION)
    for key in ("rules", *settings):
        if found := re.fullmatch(rf"{key.replace('_', '[ _-]')} (?:- )?(.*)", text):
            raise InputError(f"A setting needs a colon, as in {quoted(f'{key}: {found[1]}')}.")
    found = _STRANGER.match(text)
    if not found or not is_name(found[1]):
        raise InputError(f"{quoted(text)} is not a move, nor any other line of a transcript. A comment starts with #.")
    word = found[1].capitalize()
    value = found[2]
    if word in ("I", "Me"):
        raise InputError(f"Say who, as in '{players.names[0]}: ...', or call one of the players Me.")
    if get_close_matches(word, players.names) or (" " not in word and re.match(_TILE_OR_VERB, value or found[3])):
        raise unknown("player", word, players.names)
    raise InputError(f"{quoted(word)} is neither a player nor a setting of this game. A comment starts with #.")
