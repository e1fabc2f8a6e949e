"""A replacement for Numba's disk cache, whose files are checked before they are loaded.

Numba's own cache trusts what it reads, so a file cut short by a full disk breaks or crashes every later run. Its file
names also grow past the length that Windows allows.
"""

import hashlib
import inspect
import logging
import pickle
import secrets
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core import caching, compiler, serialize
from numba.core.runtime import rtsys

from dominolab.sim.native.cache import remove_unused_kernels
from dominolab.sim.native.fingerprints import fingerprint_of

_DIGEST_BYTES = hashlib.sha256().digest_size
_log = logging.getLogger("dominolab")


class CheckedCache(caching.Cache):  # type: ignore[misc]
    """One kernel's cache: a file for each signature, named by a hash of its sources and starting with a checksum."""

    def __init__(self, function: Any, folder: Path) -> None:
        self._py_func = function
        self._name = function.__qualname__
        self._cache_path = str(folder)

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba would refresh the context here, importing all its compiler and SciPy: a fifth of a small run's time.
        rtsys.initialize(context)
        stored = self._read(signature, context.codegen())
        return stored and compiler.CompileResult._rebuild(context, *stored)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:  # addresses that hold only in this process
            self._write(signature, compiled.codegen, compiled._reduce())

    def _read(self, signature: Any, codegen: Any) -> Any:
        """What `_write` stored, or None if it is missing or damaged."""
        path = self._path(signature, codegen)
        try:
            content = path.read_bytes()
        except OSError:
            return None
        payload = content[_DIGEST_BYTES:]
        if content[:_DIGEST_BYTES] != _digest(path, payload):
            _log.warning("The compiled code in %s is damaged, so it is compiled again.", path)
            return None
        with suppress(OSError):
            path.touch()
        return pickle.loads(payload)

    def _write(self, signature: Any, codegen: Any, stored: object) -> None:
        remove_unused_kernels(Path(self._cache_path).parent)
        path = self._path(signature, codegen)
        payload = serialize.dumps(stored)
        temporary = path.with_name(f"{secrets.token_hex(8)}.tmp")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            temporary.write_bytes(_digest(path, payload) + payload)
            temporary.replace(path)
        except OSError as error:
            _log.warning("The compiled code could not be kept: %s.", error.strerror)
            with suppress(OSError):
                temporary.unlink()

    def _path(self, signature: Any, codegen: Any) -> Path:
        function = self._py_func
        where = function.__module__, self._name, function.__code__.co_firstlineno
        closed_over = (cell.cell_contents.__name__ for cell in function.__closure__ or ())
        sources = fingerprint_of(function.__module__, *closed_over)
        own_file = b""
        with suppress(OSError):
            own_file = Path(inspect.getfile(function)).read_bytes()
        return self._path_named(where, sources, own_file, self._index_key(signature, codegen))

    def _path_named(self, *identity: object) -> Path:
        key = hashlib.sha256(repr((sys.implementation.cache_tag, identity)).encode())
        return Path(self._cache_path, f"{key.hexdigest()[:24]}.nbc")


def _digest(path: Path, payload: bytes) -> bytes:
    """The checksum of a cache file. It includes the file's name, so one kernel's file cannot pass for another's."""
    return hashlib.sha256(path.name.encode() + payload).digest()
