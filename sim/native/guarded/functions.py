"""Python's built-in functions and `math`, where Numba lacks them or gives other answers."""

import math
import operator
import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from numba import types
from numba.extending import intrinsic, overload, register_jitable

from dominolab.sim.native.facade import ContainerType
from dominolab.sim.native.guarded.arithmetic import MAX_EXACT_FLOAT, TOO_LARGE, add, subtract

_WHOLE = types.Integer | types.Boolean | types.IntEnumMember
_MAX_EXACT_POWER_OF_TEN = 22
_SUM_IS_COMPENSATED = sys.version_info >= (3, 12)


def _by_types(choose: Callable[..., Any]) -> Callable[..., Any]:
    """A function for compiled code. `choose` is given the types of the arguments, and gives the code for them."""
    overload(choose, strict=False)(choose)
    return choose


def _present(kind: Any) -> Any:
    """The Numba type `kind`, without its `Optional` if it has one."""
    return kind.type if isinstance(kind, types.Optional) else kind


def _is_absent(argument: Any) -> bool:
    return argument is None or isinstance(argument, types.NoneType | types.Omitted)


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
    """Let compiled code call `extreme`, which is `min` or `max`, on a list with either `default` or `key`."""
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
        if not isinstance(items, types.Sequence | ContainerType) or (default is None) == (key is None):
            return None
        return with_default if key is None else by_key

    overload(extreme)(choose)


overload(any, strict=False)(lambda items: _any if isinstance(items, types.IterableType) else None)
overload(all, strict=False)(lambda items: _all if isinstance(items, types.IterableType) else None)
overload(operator.not_)(lambda items: (lambda items: len(items) == 0) if isinstance(items, types.List) else None)
_supply_extreme(min)
_supply_extreme(max)


@register_jitable  # type: ignore[untyped-decorator]
def _fitting(number: float) -> float:
    """Return `number` if it can be converted to a 64-bit integer, and otherwise raise an error."""
    if math.isnan(number):
        raise ValueError("cannot convert float NaN to integer")
    if not -(2.0**63) <= number < 2.0**63:
        raise OverflowError(TOO_LARGE)
    return number


def _making_whole(convert: Callable[[float], int]) -> Callable[..., Any]:
    def choose(number: Any = 0) -> Any:
        if isinstance(_present(number), types.Float):
            return lambda number: convert(_fitting(number + 0.0))
        return (lambda number: number + 0) if isinstance(_present(number), _WHOLE) else None

    choose.__name__ = convert.__name__  # for messages
    return _by_types(choose)


@_by_types
def _float(number: Any) -> Any:
    if isinstance(number, types.StringLiteral):
        value = float(number.literal_value)
        return lambda number: value
    return (lambda number: number * 1.0) if isinstance(_present(number), _WHOLE | types.Float) else None


@_by_types
def _abs(number: Any) -> Any:
    if isinstance(_present(number), _WHOLE):
        return lambda number: subtract(0, number + 0) if number < 0 else number + 0
    return (lambda number: abs(number * 1.0)) if isinstance(_present(number), types.Float) else None


@intrinsic  # type: ignore[untyped-decorator]
def _multiply_add(typing_context: Any, left: Any, right: Any, added: Any) -> Any:
    """left * right + added, rounded only once."""
    return types.float64(*[types.float64] * 3), lambda context, builder, signature, values: builder.fma(*values)


def _round_float(number: float, ndigits: int) -> float:
    """Round the exact value, as Python does. 0.15 is stored as a little less, so gives 0.1 though 0.15 * 10 is 1.5."""
    if abs(ndigits) > _MAX_EXACT_POWER_OF_TEN:
        raise ValueError("round takes up to 22 digits")
    scale = 1.0
    for _ in range(abs(ndigits)):
        scale *= 10
    scaled = number * scale if ndigits >= 0 else number / scale
    if not abs(scaled) < MAX_EXACT_FLOAT:
        return number
    lost = _multiply_add(number, scale, -scaled) if ndigits >= 0 else _multiply_add(-scaled, scale, number)
    whole = round(scaled)
    if abs(scaled - whole) == 0.5 and lost != 0:
        whole = math.ceil(scaled) if lost > 0 else math.floor(scaled)
    return math.copysign(whole / scale if ndigits >= 0 else whole * scale, number)


def _round_whole(number: int, ndigits: int) -> int:
    if ndigits >= 0:
        return number + 0
    if ndigits < -18:
        raise OverflowError(TOO_LARGE)
    step: int = 10**-ndigits
    steps, rest = divmod(number + 0, step)
    goes_up = 2 * rest > step or (2 * rest == step and steps % 2 == 1)
    return int(add(number + 0, step - rest if goes_up else -rest))


_nearest_whole = _making_whole(round)


@_by_types
def _round(number: Any, ndigits: Any = None) -> Any:
    if _is_absent(ndigits):
        return lambda number, ndigits=None: _nearest_whole(number)
    if not isinstance(ndigits, _WHOLE):
        return None
    return _round_whole if isinstance(_present(number), _WHOLE) else _round_float


@_by_types
def add_to_sum(total: Any, lost: Any, item: Any) -> Any:
    """One step of `sum`. It gives the new total, and all that rounding has lost, which is added at the end."""
    if isinstance(total, _WHOLE) and isinstance(item, _WHOLE):
        return lambda total, lost, item: (add(total + 0, item + 0), lost)
    if not all(isinstance(_present(each), _WHOLE | types.Float) for each in (total, item)):
        return None
    return _add_with_compensation if _SUM_IS_COMPENSATED else lambda total, lost, item: (total + item, lost)


def _add_with_compensation(total: float, lost: float, item: float) -> tuple[float, float]:
    """Neumaier's method, by which Python sums floats from version 3.12."""
    new = total + item
    if math.isfinite(new):
        lost += (total - new) + item if abs(total * 1.0) >= abs(item * 1.0) else (item - new) + total
    return new, lost


@register_jitable  # type: ignore[untyped-decorator]
def _sum(items: Any, start: Any = 0) -> Any:
    total, lost = start + 0, 0
    for item in items:
        total, lost = add_to_sum(total, lost, item)
    return total + lost


@register_jitable  # type: ignore[untyped-decorator]
def _sort_by_keys(items: list[Any], keys: list[Any], reverse: bool) -> None:
    """An insertion sort, since the lists are short. Unlike Numba's own, it keeps equal items in their order."""
    for end in range(1, len(items)):
        item, key, place = items[end], keys[end], end
        while place and (keys[place - 1] < key if reverse else key < keys[place - 1]):
            items[place], keys[place] = items[place - 1], keys[place - 1]
            place -= 1
        items[place], keys[place] = item, key


@_by_types
def sort_in_place(items: Any, key: Any = None, reverse: Any = False) -> Any:
    if not isinstance(items, types.List):
        return None
    if _is_absent(key):
        return lambda items, key=None, reverse=False: _sort_by_keys(items, items, reverse)
    return lambda items, key=None, reverse=False: _sort_by_keys(items, [key(item) for item in items], reverse)


@register_jitable  # type: ignore[untyped-decorator]
def _sorted(items: Any, key: Any = None, reverse: bool = False) -> list[Any]:
    copy = list(items)
    sort_in_place(copy, key, reverse)
    return copy


@register_jitable  # type: ignore[untyped-decorator]
def _checked(result: float, first: float, second: float) -> float:
    """Return the `result` of a `math` function of `first` and `second`, or raise where Python would: on NaN or
    infinity.
    """
    if math.isnan(result) and not (math.isnan(first) or math.isnan(second)):
        raise ValueError("math domain error")
    if math.isinf(result) and math.isfinite(first) and math.isfinite(second):
        raise ValueError("math range error: the result is infinite")
    return result


@cache
def _raising(function: Callable[..., float]) -> Callable[..., Any]:
    def choose(first: Any, second: Any = None) -> Any:
        if _is_absent(second):
            return lambda first, second=None: _checked(function(first * 1.0), first * 1.0, 0.0)
        return lambda first, second: _checked(function(first * 1.0, second * 1.0), first * 1.0, second * 1.0)

    choose.__name__ = function.__name__  # for messages
    return _by_types(choose)


_logarithm = _raising(math.log)


@_by_types
def _log(number: Any, base: Any = None) -> Any:
    if _is_absent(base):
        return lambda number, base=None: _logarithm(number)
    return lambda number, base: _logarithm(number) / _logarithm(base)


@register_jitable  # type: ignore[untyped-decorator]
def _gcd(first: int, second: int) -> int:
    return math.gcd(_abs(first), _abs(second))


def _pow(base: float, exp: float) -> Any:
    return base**exp


def _divmod(left: float, right: float) -> tuple[float, float]:
    return left // right, left % right


# These are compiled as a user's own helpers are, which checks their operators.
WRITTEN_WITH_OPERATORS: dict[object, Callable[..., Any]] = {pow: _pow, divmod: _divmod}

_REPLACEMENTS: dict[object, object] = {
    abs: _abs,
    float: _float,
    int: _making_whole(int),
    round: _round,
    sorted: _sorted,
    sum: _sum,
    math.ceil: _making_whole(math.ceil),
    math.floor: _making_whole(math.floor),
    math.gcd: _gcd,
    math.log: _log,
    math.trunc: _making_whole(math.trunc),
}
_MATH_WITHOUT_FLOAT_RESULT = (math.isfinite, math.isinf, math.isnan, math.frexp)


def as_in_python(function: Any) -> object:
    """What compiled code must call in place of a built-in function, or one of `math`."""
    if function in _REPLACEMENTS:
        return _REPLACEMENTS[function]
    if function.__module__ == "math" and function not in _MATH_WITHOUT_FLOAT_RESULT:
        return _raising(function)
    return function
