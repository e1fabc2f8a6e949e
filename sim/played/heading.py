"""The heading of a transcript: its format, its game, the rules and the players."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Game, Games, game_named
from dominolab.sim.core.phrases import DOMINO, tidied
from dominolab.sim.errors import InputError, check_format, unknown
from dominolab.sim.inputs.custom import CUSTOM, CustomRule
from dominolab.sim.inputs.paths import user_path
from dominolab.sim.inputs.settings import TYPO_LIKENESS, Rules
from dominolab.sim.inputs.textfiles import plain, plain_name
from dominolab.sim.played.from_record import check_named
from dominolab.sim.played.game import located
from dominolab.sim.played.lines import Line
from dominolab.sim.played.players import KEYWORDS, Players

TRANSCRIPT_FORMAT = 1

_OWN_KEYS = ("format", "game", "rules", "players")
_NOTE_KEYS = ("date", "time", "place", "location", "venue", "event", "title", "note", "notes", "comment", "result")
_ENTRY = re.compile(r"([^\W\d_][\w .'-]*?) ?[:=] ?(.*)")


@dataclass(frozen=True)
class Heading:
    configured: ConfiguredGame
    players: Players
    files: Sequence[Path]  # those that settings name
    entry_lines: Collection[int]  # the numbers of the lines that it was read from
    note_lines: Collection[int]  # the numbers of the lines that are only for people, such as the date


def read_heading(
    lines: Sequence[Line], games: Games, source: str, folder: Path | None, custom: Sequence[CustomRule]
) -> Heading:
    """Read the heading. Its lines are found by their keys, so they may come in any order, even among the deal's."""
    keyed = [entry for line in lines if (entry := _as_entry(line))]
    first = dict(reversed(keyed))
    if "format" in first:
        check_format(source, first["format"].text, TRANSCRIPT_FORMAT)
    _check_is_given("game", "all-fives", first, lines)
    _check_is_given("players", "Ann, Bob", first, lines)
    with located(first["game"].where):
        game = game_named(first["game"].text, games)
    with located(first["players"].where):
        players = Players.listed_in(first["players"].text)
    turn_lines = {
        line.number
        for line in lines
        if line.number > first["players"].number and players.split(tidied(line.text))[0] is not None
    }
    entries, note_lines = _entries([entry for entry in keyed if entry[1].number not in turn_lines], game)
    with located(source):
        check_named(custom, entries[CUSTOM].text if CUSTOM in entries else [])
    rules, files = _rules(game, entries, folder, custom)
    with located(source):
        configured = ConfiguredGame.of(game, rules, len(players.names))
    return Heading(configured, players, files, {line.number for line in entries.values()}, note_lines)


def _as_entry(line: Line) -> tuple[str, Line] | None:
    """The key of a line "key: value", and the line with only its value."""
    entry = _ENTRY.fullmatch(line.text)
    if not entry or tidied(entry[1]) in KEYWORDS:
        return None
    value = entry[2] if '"' in entry[2][1:-1] else entry[2].strip('"')
    return plain_name(entry[1]), line._replace(text=value)


def _check_is_given(key: str, example: str, first: Mapping[str, Line], lines: Sequence[Line]) -> None:
    if key not in first:
        line = next((line for line in lines if not _as_entry(line)), lines[0])
        raise InputError(
            f"{line.where}: A transcript first gives its {key}, as in '{key}: {example}', and this one does not. "
            "To see a whole one, run: dominolab replay all-fives --transcript -"
        )


def _entries(keyed: Sequence[tuple[str, Line]], game: Game) -> tuple[dict[str, Line], set[int]]:
    """The values of the heading by key, and the numbers of the lines that are notes."""
    known = [*_OWN_KEYS, CUSTOM, *game.rules.model_fields]
    entries: dict[str, Line] = {}
    note_lines = set()
    for key, line in keyed:
        if key in entries:
            hint = " A file holds one game, or one match." if key == "game" else ""
            raise InputError(f"{line.where}: {key} is given twice.{hint}")
        if key in _NOTE_KEYS and not (key == "place" and re.match(DOMINO, line.text)):  # "place: 6-4" is no note
            note_lines.add(line.number)
        elif key in known or re.fullmatch(r"\w+\.[a-z]\w*", key):  # a custom rule's parameter is RULE.NAME
            entries[key] = line
        elif not key.startswith("player_") and (close := get_close_matches(key, known, 1, TYPO_LIKENESS)):
            raise InputError(f"{line.where}: {unknown('setting', key, close)}")
    return entries, note_lines


def _rules(
    game: Game, entries: dict[str, Line], folder: Path | None, custom: Sequence[CustomRule]
) -> tuple[Rules, list[Path]]:
    """The rules, and the files that they were read from."""
    preset = entries.get("rules", entries["game"]._replace(text="standard"))
    with located(preset.where):
        if plain_name(preset.text) not in game.presets:
            raise unknown("preset", preset.text, game.presets)
        rules = game.load_rules(preset.text, custom=custom)
    files = []
    for key, line in sorted(entries.items(), key=lambda entry: entry[0] != CUSTOM):
        if key in _OWN_KEYS:
            continue
        with located(line.where):
            value: object = line.text
            if key != CUSTOM and rules.allowed(key).is_file:
                value = _tiles_or_file(game, line.text)
                if isinstance(value, str) and folder is None:
                    raise InputError(f"{key} names a file, which is not read here. List the tiles in its place.")
                if isinstance(value, str):
                    files.append(user_path(value, folder))
            rules = rules.changed({key: value}, folder)
    return rules, files


def _tiles_or_file(game: Game, text: str) -> object:
    with suppress(InputError):
        if re.match(r"[\dw]\W|\d{3}\b|[\[(]", plain(text).lower()):
            return game.notation.read_tiles(text)
    return text
