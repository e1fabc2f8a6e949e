"""Writing a file whole or not at all."""

import os
import re
import secrets
import threading
import time
from contextlib import suppress
from pathlib import Path

from dominolab.sim.errors import StorageError

_TEMPORARY_NAME = re.compile(r"\.dominolab-[0-9a-f]{12}\.tmp")  # pandas passes over names that start with a dot
_writing = threading.Lock()  # held while a temporary file exists


def write_atomically(path: Path, content: bytes | memoryview) -> None:
    """Write `content` to `path`, replacing any file there. For a path that a user chose, use `ownership.Guard`."""
    temporary = path.with_name(f".dominolab-{secrets.token_hex(6)}.tmp")
    with _writing:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with temporary.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(path)
        except OSError as error:
            raise StorageError(f"Cannot write {path}: {error.strerror}. What was written before is kept.") from None
        finally:
            with suppress(OSError):
                temporary.unlink()


def stop_writing() -> None:
    """Wait for the file that another thread is writing, and let no other begin. The process must then exit."""
    _writing.acquire()


def remove_unfinished(folder: Path, older_than: float | None = None) -> None:
    """Remove what a killed process was in the middle of writing.

    Unless the folder is locked, give `older_than`, in seconds, to spare the files of running processes.
    """
    for path in folder.glob(".dominolab-*.tmp"):
        with suppress(OSError):
            is_abandoned = older_than is None or time.time() - path.stat().st_mtime > older_than
            if is_abandoned and _TEMPORARY_NAME.fullmatch(path.name):
                path.unlink()
