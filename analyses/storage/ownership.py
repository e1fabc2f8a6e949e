"""Dominolab replaces only what it wrote itself, and never what the running command reads.

A command calls `Guard.check` for each file that it will write, before it plays, and later `Guard.write`.
"""

import hashlib
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dominolab.analyses.storage.writing import remove_unfinished, write_atomically
from dominolab.sim.errors import InputError

MAX_SEALED_BYTES = 1 << 30  # a larger file is taken to be the user's, to avoid reading it into memory
ABANDONED_SECONDS = 600  # a temporary file that is untouched for this long belongs to no running process

IsOurs = Callable[[Path], bool]  # whether a file is as Dominolab wrote it


@dataclass(frozen=True)
class Guard:
    """Refuses to overwrite a command's input files, or any file that Dominolab did not write."""

    inputs: Sequence[Path] = ()
    force: bool = False  # also replace the user's files, unless they are inputs

    def check(self, path: Path, is_ours: IsOurs) -> None:
        try:
            path.stat()
        except OSError:
            return  # nothing is there, or else writing will name the cause
        if not path.is_file():
            raise InputError(f"{path} is {'a folder' if path.is_dir() else 'not a plain file'}. Name a file.")
        if self.reads(path):
            raise InputError(f"This command reads {path}, so it cannot also write it. Choose another place.")
        with suppress(OSError):
            if self.force or is_ours(path):
                return
        raise InputError(
            f"{path} is in the way: it is not an earlier result of this kind, or it has been edited since. "
            "Move it, choose another place, or give --force to replace it."
        )

    def write(self, path: Path, content: bytes, is_ours: IsOurs) -> None:
        self.check(path, is_ours)  # again, since a run can take hours
        target = path.resolve() if os.path.islink(path) else path  # noqa: PTH114 (is_symlink can raise)
        write_atomically(target, content)
        remove_unfinished(target.parent, older_than=ABANDONED_SECONDS)

    def reads(self, path: Path) -> bool:
        """Whether a file is an input, under any of its names."""
        return any(each.exists() and path.samefile(each) for each in self.inputs)


def checksum(content: bytes) -> str:
    """A short hash of `content` that ignores the kind of line ends, which git and editors change unasked."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


@dataclass(frozen=True)
class Seal:
    """A last line by which a text file shows that Dominolab wrote it, and that nobody has changed it."""

    kind: str  # what the last line calls the file
    comment: str = "# {}"  # the syntax of a comment in the file's format

    def apply(self, text: str) -> str:
        body = text.removesuffix("\n") + "\n"
        note = f"Dominolab may replace this {self.kind} unless you edit it. Checksum {checksum(encoded(body))}"
        return f"{body}{self.comment.format(note)}\n"

    def is_ours(self, path: Path) -> bool:
        if path.stat().st_size > MAX_SEALED_BYTES:
            return False
        text = path.read_text("utf-8", errors="replace")
        body = text.removesuffix("\n").rpartition("\n")[0]
        return self.apply(body + "\n") == text

    def write(self, guard: Guard, path: Path, text: str) -> None:
        guard.write(path, encoded(self.apply(text)), self.is_ours)


def encoded(text: str) -> bytes:
    return text.encode(errors="replace")
