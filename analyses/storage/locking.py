"""One process at a time writes to a folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path

from dominolab.analyses.storage.writing import remove_unfinished
from dominolab.sim.errors import InputError, StorageError

LOCK = ".lock"


class FolderBusy(InputError):
    """Another process holds the folder."""


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make a folder if need be, and hold it. If nothing is put in a new folder, it is removed again."""
    from filelock import FileLock, Timeout

    made = list(takewhile(lambda each: not os.path.lexists(each), (folder, *folder.parents)))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(_lock_file(folder))
        lock.acquire(timeout=0)
    except Timeout:
        raise FolderBusy(f"Another process is writing to {folder}. Wait for it, or choose another place.") from None
    except OSError as error:
        raise StorageError(f"Cannot write to {folder}: {error.strerror}.") from None
    try:
        remove_unfinished(folder)
        yield
    finally:
        lock.release()
        with suppress(OSError):
            if made and all(path.name == LOCK for path in folder.iterdir()):
                (folder / LOCK).unlink(missing_ok=True)
                for each in made:
                    each.rmdir()


def _lock_file(folder: Path) -> Path:
    """Locking empties the file, so a `.lock` with something in it, which is the user's, is left alone."""
    usual = folder / LOCK
    is_taken = usual.is_symlink() or usual.is_dir() or (usual.exists() and usual.stat().st_size > 0)
    return folder / ".dominolab.lock" if is_taken else usual
