"""Paths as people type them. Every path from a user goes through here."""

import os
from pathlib import Path

from dominolab.sim.errors import InputError, quoted


def user_path(text: str | os.PathLike[str], relative_to: Path | None = None) -> Path:
    """The path that a user typed. `~` is the home folder, and a backslash separates folders on every system.

    A relative path starts at `relative_to`. A name that exists with its backslashes or outer spaces keeps them.
    """
    typed = os.fspath(text) if isinstance(text, os.PathLike) else text
    if not isinstance(typed, str) or not typed.strip() or "\0" in typed:
        raise InputError(f"{quoted(text)} is not the name of a file or a folder.")
    # Path.expanduser would raise for "~notes.toml", which names no user and is a good name for a file.
    literal, tidied = (
        (relative_to or Path()) / os.path.expanduser(spelling)  # noqa: PTH111
        for spelling in (typed, typed.strip().replace("\\", "/"))
    )
    return literal if os.path.lexists(literal) else tidied
