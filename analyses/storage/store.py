"""The folder that `--out` names: its manifest, its lock, and the runs inside it.

It is the user's record of the games, and outlasts the command. Nothing is ever dropped from it, as it is from a cache.
"""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypedDict, TypeVar, cast

from dominolab.analyses.storage.locking import locked
from dominolab.analyses.storage.stored_run import StoredRun
from dominolab.analyses.storage.writing import write_atomically
from dominolab.sim.errors import InputError, StorageError, quoted
from dominolab.sim.inputs.custom import CUSTOM, check_extendable, check_present
from dominolab.sim.inputs.textfiles import plain_name
from dominolab.sim.running.setup import Setup
from dominolab.strategies.player import short_hash

STORE_FORMAT = 1
MANIFEST = "_manifest.json"  # pandas passes over names that start with an underscore
NETWORKS = "_networks"  # the folder of those that `expert` used
ONE_RUN = "simulate"  # the command whose folder is a single run
_TYPES_OF_KEYS = {"command": str, "game": str, "rules": dict, "strategies": list, "seed": int, "games": int}

Answer = TypeVar("Answer")


class Manifest(TypedDict, total=False):
    """The keys that are read by name. Others, such as a sweep's values, are only compared."""

    format: int
    command: str
    game: str
    rules: dict[str, object]
    strategies: list[dict[str, str]]
    seed: int
    games: int


def run_identity(setup: Setup, seed: int) -> dict[str, object]:
    return {"format": STORE_FORMAT, "command": ONE_RUN, **setup.identity(), "seed": seed}


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        manifest = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(f"{folder} is not a stored run: it has no {MANIFEST}.") from None
    except (OSError, ValueError, RecursionError):
        manifest = None
    if not isinstance(manifest, dict) or "command" not in manifest:
        raise InputError(f"{path} is damaged, so there is no telling how the games beside it were played.")
    if manifest.get("format") != STORE_FORMAT:
        version = quoted(manifest.get("format"))
        raise InputError(f"{folder} has format {version}; this version of Dominolab reads format {STORE_FORMAT}.")
    for key, kind in _TYPES_OF_KEYS.items():
        if key in manifest and type(manifest[key]) is not kind:
            raise InputError(f"{path} is damaged: its {key} cannot be {quoted(manifest[key])}.")
    return cast(Manifest, manifest)


def stored_players(folder: Path, command: str, game: str) -> list[str] | None:
    """The names of the players, if the folder holds results of this command for this game."""
    if not os.path.exists(folder / MANIFEST) or not _holds_results(folder):  # noqa: PTH110 (Path.exists can raise)
        return None
    manifest = read_manifest(folder)
    part = manifest.get(game, manifest)  # a report has one for each game
    if manifest["command"] != command or not isinstance(part, dict) or part.get("game") != game:
        return None
    try:
        names = [str(each["name"]) for each in part["strategies"]]
    except (LookupError, TypeError):
        raise InputError(f"{folder / MANIFEST} is damaged: it does not name the players.") from None
    if any(re.search(r"\.py\b", name, re.IGNORECASE) for name in names):
        raise InputError(
            f"{folder} was played with Python code, which a stored run cannot start by itself. "
            f"To go on, give --players {','.join(names)}"
        )
    return names


def identity_in(manifest: Manifest) -> dict[str, object]:
    """A manifest without its size, which may grow."""
    return {key: value for key, value in manifest.items() if key != "games"}


def _write_json(path: Path, value: object) -> None:
    write_atomically(path, json.dumps(value, indent=1).encode() + b"\n")


def _first_difference(stored: object, asked: object, name: str) -> str:
    if isinstance(stored, list) and isinstance(asked, list) and len(stored) == len(asked) and name == "strategies":
        stored, asked = (
            {f"the strategy in place {n}": each for n, each in enumerate(side)} for side in (stored, asked)
        )
    if isinstance(stored, dict) and isinstance(asked, dict):
        key = next(key for key in [*asked, *stored] if stored.get(key, ...) != asked.get(key, ...))
        is_a_strategy = name.startswith("the strategy")
        named = name if key == "name" else f"the {key} of {asked['name']}" if is_a_strategy else key
        return _first_difference(stored.get(key), asked.get(key), named)
    return f"{name} is {quoted(stored)} there and {quoted(asked)} here"


class Store:
    def __init__(self, folder: Path, identity: dict[str, object]) -> None:
        self.folder = folder
        self.networks_folder = folder / NETWORKS
        self._identity = identity

    def has_games_of_general_networks(self) -> bool:
        """Whether it is one run, begun by an `expert` that had not practised. That one must also finish it."""
        if self._identity["command"] != ONE_RUN or self.networks_folder.exists() or not _holds_results(self.folder):
            return False
        return identity_in(read_manifest(self.folder)) == self._identity

    def run_for(self, setup: Setup, seed: int, games: int) -> StoredRun:
        """Where a setup's games go: in the folder itself for `simulate`, and under games/ for the other commands."""
        identity = run_identity(setup, seed)
        is_one_run = self._identity["command"] == ONE_RUN
        folder = self.folder if is_one_run else self.folder / "games" / _key(identity)
        if is_one_run and _holds_results(folder) and identity_in(read_manifest(folder)) != _as_json(identity):
            raise InputError(
                f"{folder} was played by expert with another network, so these games cannot join it. If it was begun "
                "without --no-retrain, leave that out. Otherwise choose another folder."
            )
        if not (folder / MANIFEST).exists() or read_manifest(folder).get("games", 0) < games:
            _write_json(folder / MANIFEST, identity | {"games": games})
        return StoredRun(folder, identity)

    def remembered(self, question: object, compute: Callable[[], Answer]) -> Answer:
        """The stored answer to a question, both JSON; or else the computed one, which is stored."""
        path = self.folder / "fitted" / f"{_key(question)}.json"
        try:
            return cast(Answer, json.loads(path.read_bytes())["answer"])
        except (OSError, ValueError, LookupError, TypeError):
            answer = compute()
            _write_json(path, {"format": STORE_FORMAT, "question": question, "answer": answer})
            return answer


def _as_json(identity: Mapping[str, object]) -> dict[str, object]:
    return dict(json.loads(json.dumps(identity)))


def _key(value: object) -> str:
    return short_hash(json.dumps(value, sort_keys=True).encode())


@contextmanager
def opened(folder: Path, identity: Mapping[str, object]) -> Iterator[Store]:
    """Take a folder for one command. Other settings, or a second process, are refused and change nothing."""
    as_stored = _as_json({"format": STORE_FORMAT, **identity})
    try:
        _check(folder, as_stored)
    except OSError as error:
        raise StorageError(f"Cannot write to {folder}: {error.strerror}.") from None
    with locked(folder):
        _check(folder, as_stored)  # it may have been filled while we waited for the lock
        if not _holds_results(folder):
            (folder / MANIFEST).unlink(missing_ok=True)  # a command that failed before it played has no claim
        if identity["command"] != ONE_RUN and not (folder / MANIFEST).exists():
            _write_json(folder / MANIFEST, as_stored)
        yield Store(folder, as_stored)


def _holds_results(folder: Path) -> bool:
    patterns = "part-*.parquet", "games/*/part-*.parquet", "fitted/*.json"
    return any(any(folder.glob(pattern)) for pattern in patterns)


def _labels_in(identity: object) -> list[str]:
    """Those of the custom rules that it names, at any depth: a report has rules for each game."""
    parts = identity if isinstance(identity, dict) else {}
    labels = parts.get(CUSTOM)
    inner = (label for part in parts.values() for label in _labels_in(part))
    return [*(map(str, labels) if isinstance(labels, list) else ()), *inner]


def _check_custom_rules(folder: Path, stored: object, asked: object) -> None:
    try:
        check_extendable(stored)
        check_present(_labels_in(stored), _labels_in(asked))
    except InputError as error:
        raise InputError(f"{folder}: {error} Or choose another folder.") from None


def _without_practice(identity: dict[str, object]) -> dict[str, object]:
    """Which network `expert` plays is known only after its practice, so `Store.run_for` checks that."""
    kept = {key: value for key, value in identity.items() if key != "retrain"}  # in manifests of the rule lab
    if isinstance(strategies := kept.get("strategies"), list):
        kept["strategies"] = [
            player | {"network_hash": None} if _is_expert(player) else player for player in strategies
        ]
    return kept


def _is_expert(player: object) -> bool:
    return isinstance(player, dict) and plain_name(str(player.get("name")).partition(":")[0]) == "expert"


def _check(folder: Path, identity: dict[str, object]) -> None:
    is_one_run = identity["command"] == ONE_RUN
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Results are kept in a folder.")
    if (folder / MANIFEST).exists():
        stored = identity_in(read_manifest(folder))
        if "game" not in stored and stored["command"] != "report":
            raise InputError(f"{folder / MANIFEST} is damaged, or is not Dominolab's. Choose another folder.")
        stored, identity = _without_practice(stored), _without_practice(identity)
        if stored != identity and _holds_results(folder):
            _check_custom_rules(folder, stored, identity)
            difference = _first_difference(stored, identity, "")
            raise InputError(f"{folder} holds the results of other settings: {difference}. Choose another folder.")
    elif any(path.name != NETWORKS for path in folder.glob("[!.]*" if is_one_run else "part-*.parquet")):
        raise InputError(f"{folder} is not empty and has no {MANIFEST}. Choose a new folder.")
