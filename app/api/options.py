"""The options that all the functions share, and the lab and the page that they lead to."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

from dominolab.analyses.lab import Lab, Progress, open_lab
from dominolab.analyses.question import MAX_JOBS, Question, checked
from dominolab.analyses.storage.store import ONE_RUN
from dominolab.analyses.studies.chapter import Chapter
from dominolab.sim.core.game import Changes
from dominolab.sim.errors import InputError, StorageError, unknown
from dominolab.strategies.names import Players


class Options(TypedDict, total=False):
    players: Players | None
    games: int | str | None
    seed: int | str
    rules: str | Path | None
    settings: Changes | None
    jobs: int | str | None
    out: str | Path | None
    scheduler: str | None


@dataclass
class Terminal:
    """What the command line adds to a call: a progress bar, and a page even without `out`."""

    command: str
    progress: Progress


terminal: ContextVar[Terminal | None] = ContextVar("terminal", default=None)


def ask(game: str, options: Options, player: str = "tuned", games: int | None = None) -> Question:
    """The question that the options put, with defaults for the players and the size."""
    for name in options:
        if name not in Options.__annotations__:
            raise unknown("option", name, Options.__annotations__)
    size = games if options.get("games") is None else options["games"]
    rules = options.get("rules")
    rules = "standard" if rules is None else rules
    return Question.of(
        game, options.get("players"), rules, options.get("settings"), size, options.get("seed", 0), player
    )


def _is_page(out: str | Path) -> bool:
    return Path(out).suffix.lower() in (".html", ".htm")


@contextmanager
def lab_for(options: Options, identity: dict[str, Any]) -> Iterator[Lab]:
    jobs, out, shown = options.get("jobs"), options.get("out"), terminal.get()
    workers = None if jobs is None else checked("jobs", jobs, 1, MAX_JOBS)
    if out and _is_page(out) and identity["command"] == ONE_RUN:
        raise InputError(f"simulate keeps its games in a folder, not in {out}. To draw one, use `report --from`.")
    folder = Path(out) if out and not _is_page(out) else None
    with open_lab(identity, workers, folder, options.get("scheduler"), shown.progress if shown else None) as lab:
        yield lab


def page_path(options: Options, name: str) -> Path:
    out = options.get("out")
    if out:
        return Path(out) if _is_page(out) else Path(out) / "index.html"
    return Path("out", name, "index.html")


def publish(path: Path, chapters: Sequence[Chapter], games: int, call: str) -> None:
    from dominolab.reports.publishing import write_page

    shown = terminal.get()
    if shown:
        shown.progress("Drawing the page", 0, 0)
    write_page(path, chapters, shown.command if shown else call, games)


def publish_if_wanted(options: Options, name: str, chapter: Chapter, games: int, call: str) -> Path | None:
    """A page that the user did not ask for must not cost them the result."""
    if not options.get("out") and not terminal.get():
        return None
    path = page_path(options, name)
    try:
        publish(path, [chapter], games, call)
    except StorageError as error:
        if options.get("out"):
            raise
        logging.getLogger("dominolab").warning("No page was written. %s", error)
        return None
    return path


def python_call(function: str, *arguments: object, **options: object) -> str:
    """How a page was made, when it was not made from the command line."""
    given = [
        *map(repr, arguments),
        *(f"{name}={value!r}" for name, value in options.items() if value not in (None, False)),
    ]
    return f"dominolab.{function}({', '.join(given)})"
