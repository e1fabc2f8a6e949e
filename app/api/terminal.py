"""What the command line adds to a call."""

from collections.abc import Callable
from typing import Protocol


class Terminal(Protocol):
    command: str  # as it was typed
    if_stopped: str  # what to tell the user after Ctrl-C

    def progress(self, label: str, done: int, total: int) -> None: ...

    def follow(self, fraction: Callable[[], float]) -> None:
        """From now on, show how far the whole job has come, and the time left."""

    def tell(self, news: str) -> None: ...

    def clear(self) -> None:
        """Take the progress off the screen, to make way for results."""
