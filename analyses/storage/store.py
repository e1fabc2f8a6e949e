"""The folder that `--out` names: its manifest, its lock, and the runs inside it."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from dominolab.analyses.storage.parts import Parts, write_atomically
from dominolab.sim.errors import InputError, StorageError, quoted
from dominolab.sim.running.setup import Setup
from dominolab.strategies.players import short_hash

STORE_FORMAT = 1
MANIFEST = "_manifest.json"  # pandas passes over names that start with an underscore
ONE_RUN = "simulate"


def run_identity(setup: Setup, seed: int) -> dict[str, Any]:
    return {"format": STORE_FORMAT, "command": ONE_RUN, **setup.identity(), "seed": seed}


def read_manifest(folder: Path) -> dict[str, Any]:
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
    return manifest


def identity_in(manifest: dict[str, Any]) -> dict[str, Any]:
    """A manifest without its size, which may grow."""
    return {key: value for key, value in manifest.items() if key != "games"}


def _write_json(path: Path, value: Any) -> None:
    write_atomically(path, json.dumps(value, indent=1).encode() + b"\n")


def _first_difference(stored: Any, asked: Any, name: str) -> str:
    if isinstance(stored, list) and isinstance(asked, list) and len(stored) == len(asked) and name == "strategies":
        stored, asked = (
            {f"the strategy in place {n}": each for n, each in enumerate(side)} for side in (stored, asked)
        )
    if isinstance(stored, dict) and isinstance(asked, dict):
        key = next(key for key in [*asked, *stored] if stored.get(key, ...) != asked.get(key, ...))
        return _first_difference(stored.get(key), asked.get(key), name if key == "name" else key)
    return f"{name} is {quoted(stored)} there and {quoted(asked)} here"


class Store:
    def __init__(self, folder: Path, identity: dict[str, Any]) -> None:
        self.folder, self._identity = folder, identity

    def parts(self, setup: Setup, seed: int, games: int) -> Parts:
        """Where a setup's games go: in the folder itself for `simulate`, and under games/ for the other commands."""
        identity = run_identity(setup, seed)
        is_whole = self._identity["command"] == ONE_RUN
        folder = self.folder if is_whole else self.folder / "games" / _key(identity)
        if not (folder / MANIFEST).exists() or read_manifest(folder).get("games", 0) < games:
            _write_json(folder / MANIFEST, identity | {"games": games})
        return Parts(folder, identity)

    def remembered(self, question: Any, compute: Callable[[], Any]) -> Any:
        """The stored answer to a question, both JSON; or else the computed one, which is stored."""
        path = self.folder / "fitted" / f"{_key(question)}.json"
        try:
            return json.loads(path.read_bytes())["answer"]
        except (OSError, ValueError, LookupError, TypeError):
            answer = compute()
            _write_json(path, {"format": STORE_FORMAT, "question": question, "answer": answer})
            return answer


def _key(value: Any) -> str:
    return short_hash(json.dumps(value, sort_keys=True).encode())


@contextmanager
def opened(folder: Path, identity: dict[str, Any]) -> Iterator[Store]:
    """Take a folder for one command. Other settings, or a second process, are refused and change nothing."""
    from filelock import FileLock, Timeout

    identity = json.loads(json.dumps({"format": STORE_FORMAT} | identity))
    lock = FileLock(folder / ".lock")
    try:
        _check(folder, identity)
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        raise InputError(f"Another process is writing to {folder}. Wait for it, or choose another folder.") from None
    except OSError as error:
        raise StorageError(f"Cannot write to {folder}: {error.strerror}.") from None
    try:
        _check(folder, identity)  # it may have been filled while we waited for the lock
        if not _holds_results(folder):
            (folder / MANIFEST).unlink(missing_ok=True)  # a command that failed before it played has no claim
        for abandoned in folder.glob(".[0-9]*.tmp"):
            abandoned.unlink()
        if identity["command"] != ONE_RUN and not (folder / MANIFEST).exists():
            _write_json(folder / MANIFEST, identity)
        yield Store(folder, identity)
    finally:
        lock.release()


def _holds_results(folder: Path) -> bool:
    return any(any(folder.glob(pattern)) for pattern in ("part-*", "games/*/part-*", "fitted/*.json"))


def _check(folder: Path, identity: dict[str, Any]) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Results are kept in a folder.")
    if (folder / MANIFEST).exists():
        stored = identity_in(read_manifest(folder))
        if stored != identity and _holds_results(folder):
            difference = _first_difference(stored, identity, "")
            raise InputError(f"{folder} holds the results of other settings: {difference}. Choose another folder.")
    elif any(folder.glob("[!.]*" if identity["command"] == ONE_RUN else "part-*.parquet")):
        raise InputError(f"{folder} is not empty and has no {MANIFEST}. Choose a new folder.")
