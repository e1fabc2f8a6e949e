"""All that a plain Python callable can reach: its code, and the values, helpers and files that the code names.

The result has a hash that changes with any of those. Where it cannot be sure, the hash is one that never recurs.
"""

import dis
import hashlib
import os
import random
import secrets
import site
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from types import CodeType, FunctionType, MappingProxyType, MemberDescriptorType, ModuleType

import numpy as np

from dominolab.sim.user_code.bytecode import codes_in
from dominolab.sim.user_code.files import read_modules

OwnGenerator = random.Random | np.random.RandomState | np.random.Generator
# By the modules that hold them. `from random import choice` gives a method of the first.
GLOBAL_GENERATORS = {
    ("random", "_inst"): vars(random)["_inst"],
    ("numpy.random.mtrand", "_rand"): vars(np.random.mtrand)["_rand"],
}
_BOOKKEEPING = {"__builtins__", "__loader__", "__spec__", "__cached__", "__file__", "__path__", "__doc__"} | {
    "__dict__",
    "__weakref__",
    "__slotnames__",
    "__firstlineno__",
    "_abc_impl",
    "__annotations__",
    "__dataclass_fields__",
    "__orig_bases__",
}
_LIBRARY_FOLDERS = tuple(
    os.path.join(folder, "")  # noqa: PTH118 (the separator at the end is the point)
    for folder in (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())
)


class ReachableCode:
    def __init__(self, *values: object) -> None:
        self.modules: list[ModuleType] = []  # the user's own
        self.generators: list[OwnGenerator] = []  # other than the global ones. Their states are not in the hash
        self._digest = hashlib.sha256()
        self._seen: dict[int, tuple[int, object]] = {}  # by id: a number, and the value so that its id stays its own
        self._add(values)
        self.hash = self._digest.hexdigest()[:16]

    def _note(self, *words: object) -> None:
        self._digest.update(repr(words).encode(errors="replace"))

    def _add(self, value: object) -> None:
        if type(value) in (type(None), bool, int, float, complex, bytes):
            self._note(value)
        elif type(value) is str or isinstance(value, Path):
            self._note(str(value), _hash_of_file(str(value)))
        elif type(value) in (tuple, frozenset, set):
            self._note(type(value).__name__, len(value))  # type: ignore[arg-type]
            for item in value if isinstance(value, tuple) else sorted(value, key=repr):  # type: ignore[call-overload]
                self._add(item)
        elif id(value) in self._seen:
            self._note("seen", self._seen[id(value)][0])
        else:
            self._seen[id(value)] = len(self._seen), value
            try:
                self._add(self._parts_of(value))
            except Exception:  # users' objects can fail in any way
                self._note(secrets.token_hex())

    def _parts_of(self, value: object) -> object:
        """Simpler values that stand for `value`."""
        match value:
            case ModuleType():
                return self._parts_of_module(value)
            case FunctionType():
                return self._parts_of_function(value)
            case CodeType():
                return value.co_code, value.co_consts, value.co_names, value.co_varnames, value.co_exceptiontable
            case type() if self._is_users(value.__module__):
                return value.__qualname__, value.__bases__, _contents(value)
            case type():
                return value.__qualname__, sys.modules.get(value.__module__)
            case property():
                return value.fget, value.fset
            case staticmethod() | classmethod():
                return value.__func__
            case MemberDescriptorType():
                return value.__name__
            case random.Random() | np.random.RandomState() | np.random.Generator():
                if not any(value is each for each in GLOBAL_GENERATORS.values()):
                    self.generators.append(value)
                return type(value)
            case np.ndarray() if not value.dtype.hasobject:
                return str(value.dtype), value.shape, hashlib.sha256(value.tobytes()).digest()
        return _parts_of_object(value)

    def _parts_of_module(self, module: ModuleType) -> object:
        if self._is_users(module.__name__):
            return _contents(module)
        return module.__name__, str(getattr(sys.modules.get(module.__name__.partition(".")[0]), "__version__", ""))

    def _parts_of_function(self, function: FunctionType) -> object:
        cells = []
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # it is empty
                cells.append(cell.cell_contents)
        parts = [function.__code__, function.__defaults__, function.__kwdefaults__, tuple(cells), _contents(function)]
        if self._is_users(str(function.__globals__.get("__name__"))):
            for instruction in chain.from_iterable(map(dis.get_instructions, codes_in(function.__code__))):
                if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                    parts.append(function.__globals__.get(instruction.argval))
                elif instruction.opname == "IMPORT_NAME":
                    parts.append(_texts_imported(instruction.argval))
        return tuple(parts)

    def _is_users(self, name: str) -> bool:
        """Whether the module `name` is the user's, and not a library. If it can be imported, it is also listed."""
        module = sys.modules.get(name)
        if module is None or name == "__main__":
            return True
        if is_library(name, getattr(module, "__file__", None)):
            return False
        if module not in self.modules:
            self.modules.append(module)
        return True


def is_library(name: str, file: str | None) -> bool:
    return file is None or file.startswith(_LIBRARY_FOLDERS) or name.partition(".")[0] == "dominolab"


def _contents(holder: object) -> tuple[object, ...]:
    return tuple(item for item in vars(holder).items() if item[0] not in _BOOKKEEPING)


def _parts_of_object(value: object) -> object:
    if type(value) in (dict, MappingProxyType):
        return tuple(value.items())  # type: ignore[attr-defined]
    if type(value) is list:
        return tuple(value)
    if hasattr(type(value), "cache_info"):  # a function under `functools.cache`
        return value.__wrapped__  # type: ignore[attr-defined]
    if hasattr(type(value), "tolist"):  # a tensor, whose pickle would hold its address
        return type(value), hashlib.sha256(repr(value.tolist()).encode()).digest()  # type: ignore[attr-defined]
    reduced = value.__reduce_ex__(4)
    if isinstance(reduced, str):  # the name of a global, such as a built-in function
        return type(value), reduced, getattr(value, "__wrapped__", None)
    return tuple(tuple(part) if isinstance(part, Iterator) else part for part in reduced)


def _texts_imported(name: str) -> tuple[str, ...]:
    """The source of a user's module that is imported inside a function, and of those beside it that it imports."""
    with suppress(ImportError, ValueError):
        if (spec := find_spec(name)) and spec.has_location and spec.origin and not is_library(name, spec.origin):
            return tuple(module.text for module in read_modules(Path(spec.origin)))
    return ()


def _hash_of_file(text: str) -> bytes | None:
    """If `text` names a file, such as one of weights, the hash of its content."""
    with suppress(OSError, ValueError):
        if (path := Path(text)).is_file():
            status = path.stat()
            return _hash_of_version(path.resolve(), status.st_size, status.st_mtime_ns)
    return None


@cache
def _hash_of_version(path: Path, size: int, modified: int) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
