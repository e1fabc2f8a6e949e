"""Built-in functions that people expect in their own rules, and that Numba lacks. Importing this supplies them."""

import operator
from typing import Any

from numba import types
from numba.extending import overload


def _any(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def _all(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def _supply_extreme(extreme: Any) -> None:
    """`min` or `max` of a list, with `default` or `key`."""
    is_max = extreme is max

    def with_default(items: Any, default: Any = None, key: Any = None) -> Any:
        return extreme(items) if len(items) else default

    def by_key(items: Any, default: Any = None, key: Any = None) -> Any:
        best = items[0]
        for item in items:
            if key(item) > key(best) if is_max else key(item) < key(best):
                best = item
        return best

    def choose(items: Any, default: Any = None, key: Any = None) -> Any:
        if not isinstance(items, types.Sequence) or (default is None) == (key is None):
            return None
        return with_default if key is None else by_key

    overload(extreme)(choose)


overload(any, strict=False)(lambda items: _any if isinstance(items, types.IterableType) else None)
overload(all, strict=False)(lambda items: _all if isinstance(items, types.IterableType) else None)
overload(operator.not_)(lambda items: (lambda items: len(items) == 0) if isinstance(items, types.List) else None)
_supply_extreme(min)
_supply_extreme(max)
