"""Writing a file whole or not at all."""

import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from dominolab.sim.errors import StorageError

_TEMPORARY_NAME = re.compile(r"\.dominolab-[0-9a-f]{12}\.tmp")  # pandas passes over names that start with a dot


def write_atomically(path: Path, content: bytes | memoryview) -> None:
    """This replaces whatever is there. For a path that a user chose, go through `ownership.Guard`."""
    temporary = path.with_name(f".dominolab-{secrets.token_hex(6)}.tmp")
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


def remove_unfinished(folder: Path) -> None:
    """Remove what a killed process was in the middle of writing. Call it only with the folder locked."""
    for path in folder.glob(".dominolab-*.tmp"):
        if _TEMPORARY_NAME.fullmatch(path.name):
            with suppress(OSError):
                path.unlink()
