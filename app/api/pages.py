"""Where a call's page goes. The place is checked and held before any game is played."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from dominolab.analyses.storage.locking import PlaceBusy, locked
from dominolab.analyses.storage.ownership import Guard
from dominolab.api.options import Options, kept_in, out_path
from dominolab.reports.chapter import Chapter
from dominolab.reports.places import DEFAULT_FOLDER, INDEX
from dominolab.reports.publishing import Destination
from dominolab.sim.errors import StorageError


@dataclass(frozen=True)
class PageRequest:
    name: str  # of its folder under out/, if the user names no place
    stems: Sequence[str]  # how the names of its charts and tables start
    guard: Guard
    call: str  # how it was asked for in Python
    has_best_rules: bool = False
    is_the_result: bool = False  # else a page that the user did not ask for must not cost them the result


@dataclass(frozen=True)
class Page:
    request: PageRequest
    options: Options
    destination: Destination | None

    @property
    def command(self) -> str:
        terminal = self.options.get("terminal")
        return terminal.command if terminal else self.request.call

    def publish(
        self,
        chapters: Sequence[Chapter],
        games: int,
        best_rules: str | None = None,
        keep: Callable[[Path], None] = lambda page: None,
    ) -> Path | None:
        """Gives the page's path, if one was written. `keep` then writes whatever else belongs beside it."""
        if self.destination is None:
            return None
        terminal = self.options.get("terminal")
        if terminal:
            terminal.progress("Drawing the page", 0, 0)
        try:
            self.destination.publish(chapters, self.command, games, best_rules)
            keep(self.destination.page)
        except StorageError as error:
            _go_without(error, self.request, self.options)
            return None
        finally:
            if terminal:
                terminal.clear()
        return self.destination.page


@contextmanager
def reserved_page(request: PageRequest, options: Options, *, lab_holds_the_folder: bool = True) -> Iterator[Page]:
    out, folder = out_path(options), kept_in(options)
    usual = folder / INDEX if folder else out or DEFAULT_FOLDER / request.name / INDEX
    destination = Destination(usual, request.guard, request.stems, request.has_best_rules)
    with ExitStack() as stack:
        reserved = None
        try:
            if out:
                destination.check()
                if not (folder and lab_holds_the_folder):
                    stack.enter_context(locked(destination.folder))
                reserved = destination
            elif request.is_the_result or "terminal" in options:
                reserved = _first_free(destination, stack)
        except StorageError as error:
            _go_without(error, request, options)
        yield Page(request, options, reserved)


def _first_free(usual: Destination, stack: ExitStack) -> Destination:
    """While another run holds out/NAME, this one takes out/NAME-2."""
    destination, numbers = usual, count(2)
    while True:
        try:
            stack.enter_context(locked(destination.folder))
        except PlaceBusy:
            destination = replace(usual, page=Path(f"{usual.folder}-{next(numbers)}", INDEX))
        else:
            destination.check()
            return destination


def _go_without(error: StorageError, request: PageRequest, options: Options) -> None:
    if options.get("out") or request.is_the_result:
        raise error
    logging.getLogger("dominolab").warning("No page was written. %s", error)


def python_call(function: str, *arguments: object, **options: object) -> str:
    """How a page was made, when it was not made from the command line."""
    given = [
        *map(repr, arguments),
        *(f"{name}={value!r}" for name, value in options.items() if value not in (None, False)),
    ]
    if options.get("retrain") is False:
        given.append("retrain=False")
    return f"dominolab.{function}({', '.join(given)})"
