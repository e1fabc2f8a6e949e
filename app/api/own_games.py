"""Starting a game in one file, and checking it."""

from importlib.resources import files
from pathlib import Path
from typing import cast

from dominolab.api.options import preset_or_path
from dominolab.register import GivenGame, file_and_name
from dominolab.sim.errors import InputError, StorageError, quoted, unknown
from dominolab.sim.inputs.paths import user_path
from dominolab.sim.inputs.settings import Changes
from dominolab.sim.inputs.textfiles import plain_name

EXAMPLES = ("block", "euronimoes", "mexican-train")


def new(example: str, path: str | Path) -> Path:
    """Write a whole game to edit, in a file that must not exist yet."""
    name = plain_name(example)
    if name.replace("_", "-") not in EXAMPLES:
        raise unknown("example", example, EXAMPLES)
    target = user_path(path)
    if target.suffix.lower() != ".py":
        raise InputError(f"A game goes in a Python file, such as mine.py, not in {quoted(str(path))}.")
    content = files("dominolab.example_games").joinpath(f"{name}.py").read_bytes()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("xb") as file:
            file.write(content)
    except FileExistsError as error:
        raise InputError(f"{error.filename} exists already, and is left as it is. Choose another name.") from None
    except OSError as error:
        raise StorageError(f"Cannot write {target}: {error.strerror}.") from None
    return target


def check(game: GivenGame, *, rules: str | Path | None = None, settings: Changes | None = None) -> dict[str, object]:
    """Play a game in one file at random, compiled and as plain Python. The answer's `ok` says whether it passed.

    A game that cannot be compiled raises InputError.
    """
    from dominolab.reports.words import checking as words
    from dominolab.sim.one_file import checking
    from dominolab.sim.one_file.compiler.program import program_of
    from dominolab.sim.one_file.description import describe
    from dominolab.sim.one_file.loading import definition_of_class, read_definition
    from dominolab.sim.one_file.rules import OneFileRules

    if in_file := file_and_name(game):
        definition = read_definition(*in_file)
    elif isinstance(game, type):
        definition = definition_of_class(game)
    else:
        raise InputError(f"check takes a game in one file, such as mine.py, not {quoted(game)}.")
    described = describe(definition)
    loaded = described.load_rules(preset_or_path(rules or "standard"), settings)
    program = program_of(definition)
    found = checking.check(described, cast(OneFileRules, loaded))
    if not (found.problem or program.was_cached) and loaded == described.load_rules():
        program.save()
    return {
        "game": described.name,
        "ok": not found.problem,
        "verdict": words.verdict(found),
        "warnings": words.warnings(found),
        "games": found.games,
        "games_in_python": found.games_both_ways,
    }
