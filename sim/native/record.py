"""Structured NumPy records, declared as classes so that both Numba and mypy know their fields."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import itemgetter, setitem
from typing import Any, ClassVar, Self, cast

import numpy as np

CACHE_LINE = 64
_SCALARS: dict[object, str] = {int: "i8", float: "f8", bool: "?"}


@dataclass(frozen=True)
class _Array:
    element: "str | type[Record]"
    shape: tuple[int, ...]


def array(element: "str | type[Record]", *shape: int) -> Any:
    """Declare a fixed-size array field, of records or of a NumPy type such as "i1"."""
    return _Array(element, shape)


class Record:
    """A block of memory with named fields. Compiled code receives it by reference."""

    dtype: ClassVar[np.dtype[Any]]
    _in_python: ClassVar[np.dtype[Any]]
    _formats: ClassVar[dict[str, np.dtype[Any]]] = {}

    def __init_subclass__(cls) -> None:
        cls._formats = dict(cls._formats)
        for name, kind in cls.__annotations__.items():
            assert not hasattr(np.void, name), f"NumPy would hide the field {name}"
            declared = getattr(cls, name, None)
            if isinstance(declared, _Array):
                cls._formats[name] = np.dtype((getattr(declared.element, "dtype", declared.element), declared.shape))
            else:
                cls._formats[name] = np.dtype(_SCALARS.get(kind) or kind.dtype)
        cls.dtype = _laid_out(cls._formats)
        cls._in_python = _with_attributes(cls.dtype)

    @classmethod
    def new(cls) -> Self:
        """A record full of zeros."""
        memory = np.zeros(cls.dtype.itemsize + CACHE_LINE, np.uint8)
        start = -memory.ctypes.data % CACHE_LINE
        return cast(Self, memory[start : start + cls.dtype.itemsize].view(cls._in_python)[0])


def _with_attributes(layout: np.dtype[Any]) -> np.dtype[Any]:
    """The same layout, with its fields as attributes. `np.record` would do, but reads them more slowly."""

    def attribute(name: str) -> property:
        read = _inner_reader(name, _with_attributes(layout[name].base)) if layout[name].base.names else itemgetter(name)
        return property(read, lambda record, value: setitem(record, name, value))

    attributes = {name: attribute(name) for name in layout.names or ()}
    return np.dtype((type("Fields", (np.void,), {"__slots__": (), **attributes}), layout))


def _inner_reader(name: str, inner: np.dtype[Any]) -> Callable[[Any], object]:
    """A getter for the nested record `name`. It makes a new view each time: a stored one would leak memory.

    That would be a reference cycle, which NumPy hides from the garbage collector.
    """
    return lambda record: record[name].view(inner)


def _laid_out(formats: dict[str, np.dtype[Any]]) -> np.dtype[Any]:
    """The dtype with these fields. Large nested records start on a cache line, so that wide bitboards load quickly."""
    offsets = []
    end = 0
    for field in formats.values():
        is_large_record = field.names is not None and field.itemsize >= 8 * CACHE_LINE
        offsets.append(end + -end % (CACHE_LINE if is_large_record else field.alignment))
        end = offsets[-1] + field.itemsize
    layout: Any = {"names": list(formats), "formats": list(formats.values()), "offsets": offsets}
    return cast(np.dtype[Any], np.dtype(layout | {"itemsize": end + -end % 8}, align=True))
