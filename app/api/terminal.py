"""What the command line adds to a call."""

from typing import Protocol


class Terminal(Protocol):
    command: str  # as it was typed
    if_stopped: str  # what to tell the user after Ctrl-C

    def progress(self, label: str, done: int, total: int) -> None: ...

    def clear(self) -> None:
        """Take the progress off the screen, to make way for results."""
