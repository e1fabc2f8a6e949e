"""Experiments on disk: a numbered JSON file beside the page, and a copy of that page. Neither is ever replaced."""

import json
import os
import re
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from dominolab.analyses.storage.writing import write_atomically
from dominolab.reports.log.experiment import EXPERIMENT_FORMAT, Experiment
from dominolab.reports.places import DEFAULT_FOLDER, beside, page_of
from dominolab.sim.errors import InputError, check_format
from dominolab.sim.inputs.textfiles import read_bytes

LOG_FOLDER = "log"  # under out/
MAX_BYTES = 16 << 20
MAX_NAME_IN_A_PATH = 40
_FILE_NAME = re.compile(r"dominolab-experiment-(\d+)\.(?:json|html)")
_NOT_SEARCHED = ("games", "charts", "tables", "replays")  # a command's own subfolders


class LogEntry(NamedTuple):
    experiment: Experiment
    path: Path

    @property
    def page(self) -> Path | None:
        """The page as it was written: in its own place if it is still there, and otherwise the copy."""
        copy = self.path.with_suffix(".html")
        usual = page_of(self.path.parent)
        with suppress(OSError):
            if usual and usual.read_bytes() == copy.read_bytes():
                return usual
        return copy if copy.is_file() else None


def new_folder_name(name: str) -> str:
    """For the next experiment under out/, such as "log/003-cheaper-top-slots"."""
    numbers = (re.match(r"\d+", path.name) for path in _listed(DEFAULT_FOLDER / LOG_FOLDER))
    number = max((int(match[0]) for match in numbers if match), default=0) + 1
    words = textwrap.shorten(" ".join(re.findall(r"[^\W_]+", name.lower())), MAX_NAME_IN_A_PATH, placeholder="")
    return f"{LOG_FOLDER}/{'-'.join([f'{number:03}', *words.split()])}"


def keep(experiment: Experiment, page: Path) -> None:
    """Add an experiment beside its page, whose folder must be locked. One that only repeats the last is not added."""
    folder = beside(page)
    latest = latest_in(folder)
    if latest and experiment.repeats(latest):
        return
    path = _numbered(folder, _last_number(folder) + 1)
    write_atomically(path.with_suffix(".html"), page.read_bytes())
    write_atomically(path, experiment.model_dump_json(indent=1).encode())


def latest_in(folder: Path) -> Experiment | None:
    """The last experiment that was added to this very folder, if it can be read."""
    with suppress(InputError):
        return read(_numbered(folder, _last_number(folder)))
    return None


def _last_number(folder: Path) -> int:
    return max((int(match[1]) for path in _listed(folder) if (match := _FILE_NAME.fullmatch(path.name))), default=0)


def _numbered(folder: Path, number: int) -> Path:
    return folder / f"dominolab-experiment-{number}.json"


def read(path: Path) -> Experiment:
    content = read_bytes(path, MAX_BYTES)
    try:
        check_format(path, json.loads(content)["format"], EXPERIMENT_FORMAT)
        return Experiment.model_validate_json(content)
    except InputError:
        raise
    except (ValidationError, ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{path} is damaged. To go on without that experiment, move the file away.") from None


def entries_in(folder: Path) -> list[LogEntry]:
    """The experiments in a folder and all below it, the oldest first."""
    return _entries(_folders_from(folder))


def entries_at_hand() -> list[LogEntry]:
    """Those under out/, and those that `--out` put in the present folder or straight below it."""
    nearby = [Path(), *(path for path in _listed(Path()) if path != DEFAULT_FOLDER)]
    return _entries([*_folders_from(DEFAULT_FOLDER), *nearby])


def _entries(folders: Iterable[Path]) -> list[LogEntry]:
    """An experiment that was copied to a second place is listed once."""
    paths = (path for folder in folders for path in _listed(folder) if path.suffix == ".json")
    entries = [LogEntry(read(path), path) for path in paths if _FILE_NAME.fullmatch(path.name)]
    distinct = {(entry.experiment.made, entry.experiment.name): entry for entry in reversed(entries)}
    return [distinct[key] for key in sorted(distinct)]


def _folders_from(top: Path) -> Iterator[Path]:
    for folder, subfolders, files in os.walk(top):
        is_a_result = any(name in files for name in ("_manifest.json", ".dominolab-files.json"))
        subfolders[:] = sorted(
            name for name in subfolders if not name.startswith(".") and not (is_a_result and name in _NOT_SEARCHED)
        )
        yield Path(folder)


def _listed(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []
