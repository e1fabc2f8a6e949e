"""Sending a plain Python callable to another process, just as it is in this one."""

import io
import pickle
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache
from pkgutil import resolve_name
from types import ModuleType

import cloudpickle

from dominolab.sim.user_code.reach import GLOBAL_GENERATORS


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> object:
        for (module, name), generator in GLOBAL_GENERATORS.items():
            if value is generator:  # a copy would not be seeded with the other process's own
                return resolve_name, (f"{module}:{name}",)
        if hasattr(type(value), "cache_info"):  # pickle would send only its name, which a script's function has not got
            return _cached, (value.__wrapped__, value.cache_parameters())  # type: ignore[attr-defined]
        return super().reducer_override(value)


def _cached(function: Callable[..., object], parameters: dict[str, bool]) -> object:
    return lru_cache(**parameters)(function)


def packed(value: object, own_modules: Sequence[ModuleType]) -> bytes:
    """`own_modules` are sent whole, since their files may have changed since they were imported, or they themselves."""
    added = [module for module in own_modules if module.__name__ not in cloudpickle.list_registry_pickle_by_value()]
    for module in added:
        cloudpickle.register_pickle_by_value(module)
    try:
        _Pickler(buffer := io.BytesIO()).dump(value)
    finally:
        for module in added:
            cloudpickle.unregister_pickle_by_value(module)
    return buffer.getvalue()


@lru_cache(maxsize=32)
def unpacked(package: bytes, folder: str) -> object:
    """`folder`, unless empty, holds modules that the value may import while it runs."""
    if folder and folder not in sys.path:
        sys.path.append(folder)
    return pickle.loads(package)
