"""A played game from whatever holds one: a transcript, a record, or a list of records."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from dominolab.sim.core.game import Games
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.inputs.custom import CustomRule
from dominolab.sim.inputs.textfiles import read_text
from dominolab.sim.played.from_record import from_record
from dominolab.sim.played.from_transcript import from_transcript
from dominolab.sim.played.game import PlayedGame

MAX_BYTES = 64 << 20


def from_file(path: Path, games: Games, index: int, custom: Sequence[CustomRule]) -> PlayedGame:
    """Read a transcript or JSON records, as the file's content and not its name decides. `index` picks the record."""
    text = read_text(path, MAX_BYTES)
    if is_json(text):
        played = from_records(parsed_json(text, str(path)), games, index, custom, str(path))
    else:
        _check_index(index, 1, str(path))
        played = from_transcript(text, games, str(path), path.parent, custom)
    return replace(played, files=[path, *played.files])


def games_in_file(path: Path) -> int:
    text = read_text(path, MAX_BYTES)
    return len(records) if is_json(text) and isinstance(records := parsed_json(text, str(path)), list) else 1


def from_records(
    records: object, games: Games, index: int, custom: Sequence[CustomRule], source: str = ""
) -> PlayedGame:
    """Read one record, or one of a list. `index` is its position in the list, not the game's number in its run."""
    record, source = record_in(records, index, source)
    return from_record(record, games, custom, source)


def record_in(records: object, index: int, source: str) -> tuple[Mapping[str, object], str]:
    """One record, or one of a list, and what messages call it."""
    listed = records if isinstance(records, list | tuple) else [records]
    _check_index(index, len(listed), source or "The list")
    if not isinstance(record := listed[index], Mapping):
        raise InputError(f"{source or 'The list'} holds {quoted(record)} where a game record should be.")
    if source and len(listed) > 1:
        source += f", record {index}"
    return record, source


def _check_index(index: int, games: int, source: str) -> None:
    if not games:
        raise InputError(f"{source} holds no games.")
    if index >= games:
        held = f"{games:,} games, so the index must be from 0 to {games - 1:,}" if games > 1 else "only one game"
        raise InputError(f"{source} holds {held}. There is none at index {index:,}.")


def is_json(text: str) -> bool:
    return text.lstrip().startswith(("{", "["))


def parsed_json(text: str, source: str) -> object:
    def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(table := dict(pairs)) < len(pairs):
            ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
            raise InputError(f"{source}: the key {quoted(key)} is given twice.")
        return table

    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{source}, line {error.lineno}, column {error.colno}: It is not JSON ({error.msg})."
        ) from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError(f"{source} holds a value that is too long or too deeply nested.") from None
