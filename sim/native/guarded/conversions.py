"""Checks on Numba's implicit conversions of numbers. It would turn 0.5 into 0 to store it in `[0] * 7`."""

import operator
from collections.abc import Iterator
from typing import Any

from numba import types
from numba.core import cgutils, ir

from dominolab.sim.native.guarded.arithmetic import MAX_EXACT_FLOAT
from dominolab.sim.native.guarded.exits import raise_if
from dominolab.sim.native.guarded.refusals import operator_of

_NOT_WHOLE = "a fraction met a list, set or dict of whole numbers. Start that with floats, as in [0.0] * 7"
_NOT_BOOL = "a number met a list, set or dict of True and False. Start that with numbers, as in [0] * 7"
_INEXACT = "a whole number above 9e15 met a float, which cannot hold all its digits"
_LOOKS_UP_KEY = ("get", "pop", "setdefault")


def conversions_in(statement: Any, lower: Any) -> Iterator[tuple[Any, Any]]:
    """Each variable that a statement reads, with the type that Numba will give its value."""
    if isinstance(statement, ir.SetItem | ir.StaticSetItem):
        target = lower.typeof(statement.target.name)
        index = statement.index if isinstance(statement, ir.SetItem) else statement.index_var
        if isinstance(target, types.DictType):
            yield from ((index, target.key_type), (statement.value, target.value_type))
        elif isinstance(target, types.List):
            yield statement.value, target.dtype
    elif isinstance(statement, ir.Assign):
        result = lower.typeof(statement.target.name)
        if isinstance(statement.value, ir.Var):
            yield statement.value, result
        elif isinstance(statement.value, ir.Expr):
            yield from _in_expression(statement.value, result, lower)


def _in_expression(expression: Any, result: Any, lower: Any) -> Iterator[tuple[Any, Any]]:
    signature = lower.fndesc.calltypes.get(expression)
    if expression.op == "cast":
        yield expression.value, result
    elif expression.op in ("build_list", "build_set"):
        yield from ((item, result.dtype) for item in expression.items)
    elif expression.op == "build_map" and isinstance(result, types.DictType):
        for key, value in expression.items:
            yield from ((key, result.key_type), (value, result.value_type))
    elif expression.op in ("getitem", "static_getitem"):
        if isinstance(container := lower.typeof(expression.value.name), types.DictType):
            yield expression.index if expression.op == "getitem" else expression.index_var, container.key_type
    elif expression.op in ("binop", "inplace_binop"):
        if operator_of(expression) is operator.truediv:
            yield from ((expression.lhs, types.float64), (expression.rhs, types.float64))
        elif expression.fn is operator.contains and isinstance(signature.args[0], types.DictType):
            yield expression.rhs, signature.args[0].key_type
        else:
            yield from zip((expression.lhs, expression.rhs), signature.args, strict=True)
    elif expression.op == "call" and signature:
        called = lower.typeof(expression.func.name)
        owner = called.this if isinstance(called, types.BoundFunction) else None
        if isinstance(owner, types.DictType) and called.typing_key[1] in _LOOKS_UP_KEY:
            yield from zip(expression.args, (owner.key_type, owner.value_type), strict=False)
        elif isinstance(owner, types.Set):
            yield from ((argument, owner.dtype) for argument in expression.args)
        else:
            yield from zip(expression.args, signature.args, strict=False)


def check_conversion(context: Any, builder: Any, value: Any, given: Any, wanted: Any) -> None:
    """Emit code that raises an error if a value would change on its way to another type."""
    if given == wanted:
        return
    if isinstance(wanted, types.Optional):
        check_conversion(context, builder, value, given, wanted.type)
    elif isinstance(given, types.Optional):
        optional = context.make_helper(builder, given, value)
        with builder.if_then(cgutils.as_bool_bit(builder, optional.valid)):
            check_conversion(context, builder, optional.data, given.type, wanted)
    elif isinstance(given, types.BaseTuple) and isinstance(wanted, types.BaseTuple):
        for place, kinds in enumerate(zip(given, wanted, strict=False)):
            check_conversion(context, builder, builder.extract_value(value, place), *kinds)
    elif isinstance(given, types.Integer | types.Float) and isinstance(wanted, types.Boolean):
        _check_round_trip(context, builder, value, given, wanted, _NOT_BOOL)
    elif isinstance(given, types.Float) and isinstance(wanted, types.Integer):
        _raise_if_inexact(context, builder, value, _NOT_WHOLE)
        _check_round_trip(context, builder, value, given, wanted, _NOT_WHOLE)
    elif isinstance(given, types.Integer) and isinstance(wanted, types.Float):
        limit = int(MAX_EXACT_FLOAT)
        is_large = builder.icmp_unsigned(">", builder.add(value, value.type(limit)), value.type(2 * limit))
        with cgutils.if_unlikely(builder, is_large):
            _check_round_trip(context, builder, value, given, wanted, _INEXACT)


def _raise_if_inexact(context: Any, builder: Any, number: Any, message: str) -> None:
    too_high = builder.fcmp_unordered(">", number, number.type(MAX_EXACT_FLOAT))
    too_low = builder.fcmp_unordered("<", number, number.type(-MAX_EXACT_FLOAT))
    raise_if(context, builder, builder.or_(too_high, too_low), ValueError, message)


def _check_round_trip(context: Any, builder: Any, value: Any, given: Any, wanted: Any, message: str) -> None:
    given = types.unliteral(given)
    converted = context.cast(builder, value, given, wanted)
    if isinstance(wanted, types.Float):  # the largest whole numbers round up to 2 ** 63, which no int64 holds
        raise_if(context, builder, builder.fcmp_ordered(">=", converted, converted.type(2.0**63)), ValueError, message)
    back = context.cast(builder, converted, wanted, given)
    differs = builder.fcmp_unordered if isinstance(given, types.Float) else builder.icmp_signed
    raise_if(context, builder, differs("!=", back, value), ValueError, message)
