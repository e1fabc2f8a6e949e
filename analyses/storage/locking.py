"""Locks, so that only one process at a time writes to a folder or trains the contents of a file."""

import os
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import takewhile
from pathlib import Path

from dominolab.analyses.storage.writing import remove_unfinished
from dominolab.sim.errors import InputError, StorageError

LOCK = ".lock"
_SUBFOLDERS = ("games/*", "fitted", "charts", "tables", "replays")  # those that a locked folder's command writes to
_held_file_locks: set[Path] = set()


class PlaceBusy(InputError):
    """Another process holds the folder, or the file."""


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Lock `folder`, making it if need be. If nothing is put in a new folder, it is removed again."""
    with _made(folder), _acquired(_lock_file(folder), folder):
        remove_unfinished(folder)
        for pattern in _SUBFOLDERS:
            for subfolder in folder.glob(pattern):
                remove_unfinished(subfolder)
        yield


@contextmanager
def locked_file(path: Path) -> Iterator[None]:
    """Lock `path`, a file that will be written later, without locking the other files in its folder."""
    target = Path(os.path.realpath(path))
    lock_file = target.with_name(f".dominolab-{zlib.crc32(os.fsencode(target.name)):08x}.lock")
    with _made(target.parent), _acquired(lock_file, path):
        _held_file_locks.add(lock_file)
        try:
            yield
        finally:
            _held_file_locks.discard(lock_file)
            with suppress(OSError):
                lock_file.unlink()


def remove_file_locks() -> None:
    """Delete the lock files of `locked_file`, in a process that will exit without running `finally` clauses."""
    for lock_file in _held_file_locks.copy():
        with suppress(OSError):
            lock_file.unlink()


@contextmanager
def _made(folder: Path) -> Iterator[None]:
    missing = list(takewhile(lambda each: not os.path.lexists(each), (folder, *folder.parents)))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _cannot_write(folder, error) from None
    try:
        yield
    except PlaceBusy:
        missing = []  # the folder is now the other process's
        raise
    finally:
        with suppress(OSError):
            if missing and all(path.name == LOCK for path in folder.iterdir()):
                (folder / LOCK).unlink(missing_ok=True)
                for each in missing:
                    each.rmdir()


def _acquired(lock_file: Path, place: Path) -> AbstractContextManager[object]:
    from filelock import FileLock, Timeout

    try:
        return FileLock(lock_file).acquire(timeout=0)
    except Timeout:
        raise PlaceBusy(f"Another process is writing to {place}. Wait for it, or choose another place.") from None
    except OSError as error:
        raise _cannot_write(place, error) from None


def _cannot_write(place: Path, error: OSError) -> StorageError:
    return StorageError(f"Cannot write to {place}: {error.strerror}.")


def _lock_file(folder: Path) -> Path:
    """The file with which to lock `folder`.

    Locking empties the file, so if the user has a `.lock` of their own there, another name is used.
    """
    usual = folder / LOCK
    try:
        is_taken = usual.is_symlink() or usual.is_dir() or (usual.exists() and usual.stat().st_size > 0)
    except OSError as error:
        raise _cannot_write(folder, error) from None
    return folder / ".dominolab.lock" if is_taken else usual
