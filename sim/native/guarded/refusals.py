"""What a user's function may not do, although Numba would compile it."""

import operator
from collections import namedtuple
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from numba import types
from numba.core import ir, ir_utils

_CHANGES_A_LIST = ("append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort")
READ_ONLY = (
    "the game can be read, but not changed. Return the points, or keep what you work out in a variable. To move tiles "
    "or chips, add a move or change the order of turns, edit a whole game: "
    "`dominolab new euronimoes mine.py` writes one"
)
_CONSTANT_SET = "ConstantSet"
_IDENTITY = (operator.is_, operator.is_not)


class Refusal(Exception):
    """Something that a user's function may not do."""

    def __init__(self, place: Any, cause: str) -> None:
        super().__init__(f"{place.filename}, line {place.line}: {cause}.")


def definition_of(function_ir: Any, variable: Any) -> Any:
    """The expression that gives a variable its value, or None if there are several."""
    return ir_utils.guard(ir_utils.get_definition, function_ir, variable)


def operator_of(expression: Any) -> object:
    """The function in `operator` that an expression applies, with `add` for += too. None for any other value."""
    kind = getattr(expression, "op", "")
    if kind == "inplace_binop":
        return expression.immutable_fn
    return expression.fn if kind in ("binop", "unary") else None


@cache
def _constant_set_class(size: int) -> Any:
    return namedtuple(_CONSTANT_SET, [f"item{place}" for place in range(size)])


def constant_set(items: Sequence[object]) -> tuple[object, ...]:
    """A tuple to stand in for a constant set, which Numba lacks. Its class lets us refuse uses where the two differ."""
    return _constant_set_class(len(items))(*items) if items else ()


def refuse_changes(function_ir: Any) -> None:
    """Refuse code that changes the game or reads a private name.

    The view's lists are copies, so a change to one would be harmless, but would silently have no effect.
    """

    def is_attribute(variable: Any) -> bool:
        return getattr(definition_of(function_ir, variable), "op", "") == "getattr"

    for block in function_ir.blocks.values():
        for change in block.find_insts((ir.SetAttr, ir.DelAttr, ir.SetItem, ir.StaticSetItem, ir.DelItem)):
            if isinstance(change, ir.SetAttr | ir.DelAttr) or is_attribute(change.target):
                raise Refusal(change.loc, READ_ONLY)
        for read in block.find_exprs("getattr"):
            if read.attr.startswith("_") and read.attr != "__setitem__":  # a dict comprehension calls that
                raise Refusal(read.loc, f"'{read.attr}' is private, as is every name that starts with _")
            if read.attr in _CHANGES_A_LIST and is_attribute(read.value):
                raise Refusal(read.loc, READ_ONLY)


def refuse_by_types(function_ir: Any, type_of: Any) -> None:
    """Refuse the operations to which Numba gives another meaning than Python does, given their operands' types."""
    for block in function_ir.blocks.values():
        for statement in block.body:
            for cause in _causes(statement, lambda variable: _plain(type_of[variable.name])):
                raise Refusal(statement.loc, cause)


def _plain(kind: Any) -> Any:
    return types.unliteral(kind.type if isinstance(kind, types.Optional) else kind)


def _causes(statement: Any, type_of: Any) -> Iterator[str]:
    if isinstance(statement, ir.SetItem | ir.StaticSetItem):
        target = type_of(statement.target)
        value = type_of(statement.value)
        if isinstance(target, types.List) and not isinstance(target.dtype, types.IterableType):
            yield from _merging(target, value)
    if not isinstance(statement, ir.Assign):
        return
    result = type_of(statement.target)
    expression = statement.value
    if isinstance(result, types.Number) and result not in (types.int64, types.float64):
        yield f"this gives a number of the type {result}. Only Python's int and float can be compiled"
    match getattr(expression, "op", ""):
        case "binop" | "inplace_binop":
            yield from _operator_causes(expression, type_of(expression.lhs), type_of(expression.rhs))
        case "unary" if expression.fn is operator.invert and isinstance(type_of(expression.value), types.Boolean):
            yield "in Python ~True is -2. Write `not` in place of ~"
        case "unary" if isinstance(type_of(expression.value), types.Array):
            yield "put list(...) round this, or ask for its len"
        case "getitem" | "static_getitem" if _is_constant_set(type_of(expression.value)):
            yield "a set has no order, so it cannot be indexed"
        case "getattr" if isinstance(type_of(expression.value), types.Array) and expression.attr != "shape":
            yield f"'{expression.attr}' cannot be compiled here. Put list(...) round the numbers"
        case "call":
            yield from _call_causes(type_of(expression.func), [*map(type_of, expression.args)])


def _operator_causes(expression: Any, left: Any, right: Any) -> Iterator[str]:
    operands = left, right
    if expression.fn in _IDENTITY:
        is_alike = left == right and isinstance(left, types.Boolean | types.EnumMember | types.List | types.Set)
        if types.none not in operands and not is_alike:
            yield "`is` does not compare values. Write == or !="
    elif expression.fn is not operator.contains:
        if any(isinstance(each, types.Array) for each in operands):
            yield "put list(...) round these numbers to compare, join or repeat them"
        if any(map(_is_constant_set, operands)):
            yield "put set(...) round a constant set to compare or combine it"
        if expression.op == "inplace_binop":
            yield from _merging(left, right)


def _call_causes(called: Any, arguments: list[Any]) -> Iterator[str]:
    function = getattr(called, "typing_key", None)
    if function is range and any(isinstance(each, types.Float) for each in arguments):
        yield "range takes whole numbers, so put int(...) round a float"
    if function is str and not all(isinstance(each, types.Integer | types.UnicodeType) for each in arguments):
        yield "only a whole number can be made into text. To print another value, write print('x', x)"
    if isinstance(called, types.BoundFunction) and not isinstance(getattr(called.this, "dtype", 0), types.IterableType):
        for argument in arguments:
            yield from _merging(called.this, argument)


def _merging(container: Any, added: Any) -> Iterator[str]:
    """Yield a refusal if adding the items of `added` to `container` would convert them, as Numba turns 0.5 into 0."""
    if isinstance(container, types.List | types.Set) and isinstance(added, types.IterableType):
        held = container.iterator_type.yield_type
        given = added.iterator_type.yield_type
        is_widened = (given, held) in ((types.int64, types.float64), (types.boolean, types.int64))
        is_text = isinstance(added, types.UnicodeType)
        if types.unliteral(given) != held and not is_widened and not is_text:
            yield "this adds numbers of one type to a list or set of another. Start that with floats, as in [0.0]"


def _is_constant_set(kind: Any) -> bool:
    return isinstance(kind, types.BaseNamedTuple) and kind.instance_class.__name__ == _CONSTANT_SET
