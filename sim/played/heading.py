"""The heading of a transcript: its format, its game, the rules and the players."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from dominolab.sim.core.arena import Arena
from dominolab.sim.core.game import Game
from dominolab.sim.core.spelling import DRAWING, ORDINALS, PLAYING, SHORT_ORDINALS, tidied
from dominolab.sim.errors import InputError, check_format, quoted, unknown
from dominolab.sim.games.register import find_game
from dominolab.sim.inputs.custom import CUSTOM, CustomRule
from dominolab.sim.inputs.paths import user_path
from dominolab.sim.inputs.settings import Rules
from dominolab.sim.inputs.textfiles import plain, plain_name
from dominolab.sim.inputs.values import items
from dominolab.sim.played.from_record import check_named
from dominolab.sim.played.game import located

TRANSCRIPT_FORMAT = 1
MAX_NAME_LENGTH = 40
KEYWORDS = ("market", "scores", "score", "blocked", "next hand", "new hand")  # with which other lines start
NAME = r"[^\W\d_][\w .'-]*"

_ENTRY = re.compile(rf"({NAME}?) ?[:=] ?(.*)")
_MYSELF = ("i", "me", "my")
_MOVE_WORD = re.compile(rf"{DRAWING} |{PLAYING}|(?:takes?|took|buys?|bought|double) ")
_OWN_KEYS = ("format", "game", "rules", "players")


class Line(NamedTuple):
    where: str  # for messages
    text: str  # without its comment
    number: int = 0


class Players:
    """Their names, and all that a line may call them."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = list(names)
        self._seats = {
            label: seat
            for seat in range(len(names))
            for ordinal in (ORDINALS[seat], SHORT_ORDINALS[seat])
            for label in (ordinal, f"{ordinal} player", f"the {ordinal} player", f"seat {seat}")
        }
        own = {tidied(name): seat for seat, name in enumerate(names)}
        self._seats |= {word: seat for name, seat in own.items() if name in _MYSELF for word in _MYSELF} | own
        labels = "|".join(map(re.escape, sorted(self._seats, key=len, reverse=True)))
        self._opening = re.compile(rf"({labels})(?:\.? ?: ?| ?- |'s? (?=[a-z])|\.? (?=[a-z]{{2}})|( )(?=[-+\d\[(]))")

    @classmethod
    def unnamed(cls, seats: int) -> "Players":
        return cls([f"{ordinal.capitalize()} player" for ordinal in ORDINALS[:seats]])

    def split(self, text: str) -> tuple[int | None, str]:
        """The seat with whose name some tidied text starts, and the rest."""
        found = self._opening.match(text)
        if not found or (found[2] and _MOVE_WORD.fullmatch(found[0])):  # "drew 3-5", even if someone is called Drew
            return None, text
        return self._seats[found[1]], text[found.end() :]


@dataclass(frozen=True)
class Heading:
    arena: Arena
    players: Players
    files: Sequence[Path]  # those that settings name


def read_heading(
    lines: Sequence[Line], source: str, folder: Path, custom: Sequence[CustomRule]
) -> tuple[Heading, Sequence[Line]]:
    """Gives the lines after it as well."""
    entries = _entries(lines)
    if "format" in entries:
        check_format(source, entries["format"].text, TRANSCRIPT_FORMAT)
    for key, example in (("game", "game: all-fives"), ("players", "players: Ann, Bob")):
        if key not in entries:
            where, text, _ = lines[len(entries)] if len(entries) < len(lines) else Line(source, "")
            found = f" Here it has {quoted(text)}, and a comment starts with #." * bool(text)
            raise InputError(f"{where}: A transcript first gives its {key}, as in '{example}'.{found}")
    with located(entries["game"].where):
        game = find_game(entries["game"].text)
    with located(source):
        check_named(custom, entries[CUSTOM].text if CUSTOM in entries else [])
    rules, files = _rules(game, entries, folder, custom)
    with located(entries["players"].where):
        players = _players(entries["players"].text)
    with located(source):
        return Heading(Arena.of(game, rules, len(players.names)), players, files), lines[len(entries) :]


def _entries(lines: Sequence[Line]) -> dict[str, Line]:
    """The values by key, up to the first line that is about the play."""
    entries: dict[str, Line] = {}
    players = None
    for where, text, _ in lines:
        entry = _ENTRY.fullmatch(text)
        if not entry or tidied(entry[1]) in KEYWORDS or (players and players.split(tidied(text))[0] is not None):
            break
        if (key := plain_name(entry[1])) in entries:
            raise InputError(f"{where}: {key} is given twice.")
        entries[key] = Line(where, entry[2] if '"' in entry[2][1:-1] else entry[2].strip('"'))
        if key == "players":
            with located(where):
                players = _players(entries[key].text)
    return entries


def _players(text: str) -> Players:
    names = [str(name).strip('"') for name in items(re.sub(r",? (?:and|vs?\.?) ", ", ", text))]
    if len(names) > len(ORDINALS) or (len(names) == 1 and not re.fullmatch(r"[1-8]", names[0])) or not names:
        raise InputError("List the players in turn order with commas between them, or give their number.")
    if len(names) == 1:
        return Players.unnamed(int(names[0]))
    for number, name in enumerate(names):
        if not re.fullmatch(NAME, name) or len(name) > MAX_NAME_LENGTH or tidied(name) in KEYWORDS:
            raise InputError(
                f"{quoted(name)} will not do as a name. Start with a letter, and use up to {MAX_NAME_LENGTH} letters, "
                "digits, spaces, dots and hyphens."
            )
        if tidied(name) in map(tidied, names[:number]):
            raise InputError(f"Two players are called {name}.")
    return Players(names)


def _rules(
    game: Game, entries: dict[str, Line], folder: Path, custom: Sequence[CustomRule]
) -> tuple[Rules, list[Path]]:
    where, preset, _ = entries.get("rules", Line(entries["game"].where, "standard"))
    with located(where):
        if plain_name(preset) not in game.presets:
            raise unknown("preset", preset, game.presets)
        rules, files = game.load_rules(preset, custom=custom), []
    for key, (where, text, _) in sorted(entries.items(), key=lambda entry: entry[0] != CUSTOM):
        if key in _OWN_KEYS:
            continue
        with located(where):
            value: object = text
            if key != CUSTOM and rules.allowed(key).is_file:
                value = _tiles_or_file(game, text)
                files += [user_path(value, folder)] if isinstance(value, str) else []
            rules = rules.changed({key: value}, folder)
    return rules, files


def _tiles_or_file(game: Game, text: str) -> object:
    with suppress(InputError):
        if re.match(r"[\dw]\W|\d{3}\b|[\[(]", plain(text).lower()):
            return game.parts.notation.read_tiles(text)
    return text
