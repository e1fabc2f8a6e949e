"""Operators that give what Python gives, or raise an error. Numba's own wrap around, and make `2 ** -1` zero."""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from dominolab.sim.native.guarded.exits import raise_if

WORD_BITS = 64
MAX_EXACT_FLOAT = 2.0**53  # up to here, a float holds every whole number
TOO_LARGE = "a whole number is too large: compiled code holds up to 9.2e18. Write a float, as in 2.0 ** 70"

Number = TypeVar("Number", int, float)
Emitter = Callable[[Any, Any, Any, Sequence[Any]], Any]  # as Numba calls it: context, builder, signature, values


def _checking_overflow(instruction: str) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
        result = getattr(builder, instruction)(*values)
        raise_if(context, builder, builder.extract_value(result, 1), OverflowError, TOO_LARGE)
        return builder.extract_value(result, 0)

    return emit


def _compiled(function: Callable[..., float]) -> Emitter:
    return lambda context, builder, signature, values: context.compile_internal(builder, function, signature, values)


def _as_function(emit: Emitter, kind: Any) -> Callable[[Number, Number], Number]:
    """Wrap `emit` as a compiled function of two numbers of the Numba type `kind`."""
    return intrinsic(lambda typing_context, left, right: (kind(kind, kind), emit))  # type: ignore[no-any-return]


def _call_pow(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
    """The C library's `pow`, which Python calls too. LLVM must not swap it for a function that rounds otherwise."""
    double = ir.DoubleType()
    function = cgutils.get_or_insert_function(builder.module, ir.FunctionType(double, [double, double]), "pow")
    function.attributes.add("nobuiltin")
    return builder.call(function, values)


_emit_add = _checking_overflow("sadd_with_overflow")
_emit_subtract = _checking_overflow("ssub_with_overflow")
_emit_multiply = _checking_overflow("smul_with_overflow")

add = _as_function(_emit_add, types.int64)
subtract = _as_function(_emit_subtract, types.int64)
multiply = _as_function(_emit_multiply, types.int64)
_c_pow = _as_function(_call_pow, types.float64)


def _emit_negate(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
    return _emit_subtract(context, builder, signature, [values[0].type(0), values[0]])


def _floor_divide(left: int, right: int) -> int:
    return subtract(0, left) if right == -1 else left // right


def _shift_left(number: int, places: int) -> int:
    if places < 0:
        raise ValueError("negative shift count")
    if number == 0:
        return 0
    if places >= WORD_BITS or (number << places) >> places != number:
        raise OverflowError(TOO_LARGE)
    return number << places


def _shift_right(number: int, places: int) -> int:
    if places < 0:
        raise ValueError("negative shift count")
    return number >> min(places, WORD_BITS - 1)


def _whole_power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise ValueError("a negative power is a fraction, so its base must be a float, as in 2.0 ** n")
    power = 1
    while exponent:
        if exponent & 1:
            power = multiply(power, base)
        exponent >>= 1
        if exponent:
            base = multiply(base, base)
    return power


def _float_power(base: float, exponent: float) -> float:
    power: float = _c_pow(base, exponent)
    if math.isfinite(base) and math.isfinite(exponent) and not math.isfinite(power):
        if base == 0:
            raise ZeroDivisionError("0 cannot be raised to a negative power")
        if base < 0 and exponent % 1 != 0:
            raise ValueError("a negative number has no fractional power")
        raise OverflowError("the power is too large for a float")
    return power


# Numba makes a variable a float on all paths if it is one on any, so a large whole number may have lost digits.
_NO_REMAINDER = "a float above 9e15 has lost its last digits, so // and % would mislead"


def _float_floor_divide(left: float, right: float) -> float:
    if abs(left) > MAX_EXACT_FLOAT:
        raise OverflowError(_NO_REMAINDER)
    return left // right


def _float_remainder(left: float, right: float) -> float:
    if abs(left) > MAX_EXACT_FLOAT:
        raise OverflowError(_NO_REMAINDER)
    return left % right


_ON_WHOLE_NUMBERS: dict[object, Emitter] = {
    operator.add: _emit_add,
    operator.sub: _emit_subtract,
    operator.mul: _emit_multiply,
    operator.neg: _emit_negate,
    operator.floordiv: _compiled(_floor_divide),
    operator.lshift: _compiled(_shift_left),
    operator.rshift: _compiled(_shift_right),
    operator.pow: _compiled(_whole_power),
}
_ON_FLOATS: dict[object, Emitter] = {
    operator.floordiv: _compiled(_float_floor_divide),
    operator.mod: _compiled(_float_remainder),
    operator.pow: _compiled(_float_power),
}


def emitter_for(operation: object, result: Any) -> Emitter | None:
    """Our emitter for `operation`, or None where Numba's is right. Its operands must have the type `result`."""
    if result == types.int64:
        return _ON_WHOLE_NUMBERS.get(operation)
    return _ON_FLOATS.get(operation) if result == types.float64 else None
