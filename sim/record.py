"""Structured NumPy records, declared as classes so that both Numba and mypy know their fields."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self, cast

import numpy as np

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
    _fields: ClassVar[list[tuple[Any, ...]]] = []

    def __init_subclass__(cls) -> None:
        cls._fields = list(cls._fields)
        for name, kind in cls.__annotations__.items():
            assert not hasattr(np.void, name), f"NumPy would hide the field {name}"
            declared = getattr(cls, name, None)
            if not isinstance(declared, _Array):
                cls._fields.append((name, _SCALARS.get(kind) or kind.dtype))
            else:
                cls._fields.append((name, getattr(declared.element, "dtype", declared.element), declared.shape))
        cls.dtype = np.dtype(cls._fields, align=True)

    @classmethod
    def new(cls) -> Self:
        """A record full of zeros."""
        return cast(Self, np.zeros(1, (np.record, cls.dtype))[0])
