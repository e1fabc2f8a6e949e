"""Progress on standard error: a bar on a terminal, and otherwise a line now and then."""

import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

LOG_SECONDS = 5  # between lines, when standard error is not a terminal


class ProgressDisplay:
    """The command line's `api.terminal.Terminal`."""

    def __init__(self, command: str) -> None:
        self.command = command
        self.if_stopped = ""
        self._bar: Progress | None = None
        self._last_line = time.monotonic()

    def progress(self, label: str, done: int, total: int) -> None:
        count = f"{done:,} of {total:,} games" if total else ""
        if sys.stderr.isatty():
            self._bar = self._bar or _started_bar()
            self._bar.update(self._bar.task_ids[0], description=label, completed=done, total=total or None, count=count)
        elif time.monotonic() - self._last_line >= LOG_SECONDS:
            print(f"{label}: {count}".removesuffix(": "), file=sys.stderr, flush=True)
            self._last_line = time.monotonic()

    def clear(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


def _started_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TextColumn("{task.fields[count]}")
    bar = Progress(*columns, TimeElapsedColumn(), console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task("", count="")
    bar.start()
    return bar
