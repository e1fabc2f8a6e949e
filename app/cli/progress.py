"""Progress on standard error: a bar on a terminal, and otherwise a line now and then."""

import sys
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

LOG_SECONDS = 5  # between lines, when standard error is not a terminal
STEPS = 1000  # of the overall bar
FIRST_GUESS = 0.02  # how much of a job must be done before its pace says anything


def time_left(fraction: float, elapsed: float) -> str:
    if fraction < FIRST_GUESS:
        return ""
    seconds = elapsed * (1 - fraction) / fraction
    return (
        f", about {seconds / 60:.0f} min left" if seconds > 90 else f", about {max(round(seconds, -1), 10):.0f} s left"
    )


class ProgressDisplay:
    """The command line's `api.terminal.Terminal`."""

    def __init__(self, command: str) -> None:
        self.command = command
        self.if_stopped = ""
        self._bar: Progress | None = None
        self._last_line = self._began = time.monotonic()
        self._printing = threading.Lock()
        self._fraction: Callable[[], float] | None = None

    def follow(self, fraction: Callable[[], float]) -> None:
        self._fraction, self._began = fraction, time.monotonic()

    def tell(self, news: str) -> None:
        self.clear()
        print(news, file=sys.stderr, flush=True)

    def progress(self, label: str, done: int, total: int) -> None:
        count = f"{done:,} of {total:,} games" if total else ""
        if self._fraction:
            fraction = self._fraction()
            done, total = round(fraction * STEPS), STEPS
            count = f"{fraction:.0%}{time_left(fraction, time.monotonic() - self._began)}"
        if sys.stderr.isatty():
            self._bar = self._bar or _started_bar()
            self._bar.update(self._bar.task_ids[0], description=label, completed=done, total=total or None, count=count)
        elif time.monotonic() - self._last_line >= LOG_SECONDS:
            with self._printing:
                print(f"{label}: {count}".removesuffix(": "), file=sys.stderr, flush=True)
            self._last_line = time.monotonic()

    def silence(self) -> None:
        """For good, from another thread, so that no line of progress follows the command's last words."""
        self._printing.acquire()

    def clear(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


def _started_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn
    from rich.table import Column

    label = TextColumn("{task.description}", markup=False, table_column=Column(no_wrap=True))
    columns = BarColumn(), TextColumn("{task.fields[count]}"), label
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task("", count="")
    bar.start()
    return bar
