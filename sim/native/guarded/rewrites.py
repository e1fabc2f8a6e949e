"""Changes to a function before its types are worked out, where Numba's types or methods would not be Python's."""

import operator
from collections.abc import Iterator
from typing import Any

from numba.core import ir, ir_utils

from dominolab.sim.native.guarded.functions import sort_in_place
from dominolab.sim.native.guarded.refusals import definition_of, operator_of


def _keep_store(store: Any, live: Any, live_or_aliased: set[str], *others: Any) -> Any:
    """Stop Numba from dropping `row[0] = 1` as dead code, as it does in any function that has a comprehension.

    It drops the store if `row` is not read again, without knowing that `row` is a part of something that is.
    """
    live_or_aliased.add(store.target.name)
    return store


ir_utils.remove_dead_extensions[ir.SetItem] = _keep_store


def rewrite(function_ir: Any) -> None:
    for block in function_ir.blocks.values():
        block.body = [each for statement in block.body for each in _rewritten(statement, function_ir, block.scope)]


def _rewritten(statement: Any, function_ir: Any, scope: Any) -> Iterator[Any]:
    expression: Any = statement.value if isinstance(statement, ir.Assign) else None
    place = statement.loc

    if operator_of(expression) is operator.pow and _has_minus_sign(definition_of(function_ir, expression.rhs)):
        # In Python `2 ** -n` is a float unless n <= 0. A compiled expression has one type, so always use a float.
        one = scope.make_temp(place)
        base = scope.make_temp(place)
        yield ir.Assign(ir.Const(1.0, place), one, place)
        yield ir.Assign(ir.Expr.binop(operator.mul, expression.lhs, one, place), base, place)
        expression.lhs = base

    if getattr(expression, "op", "") == "call":
        method = definition_of(function_ir, expression.func)
        if getattr(method, "op", "") == "getattr" and method.attr == "sort":
            expression.func = scope.make_temp(place)
            expression.args = [method.value, *expression.args]
            yield ir.Assign(ir.Global("sort", sort_in_place, place), expression.func, place)

    yield statement


def _has_minus_sign(definition: Any) -> bool:
    if isinstance(definition, ir.Const | ir.Global | ir.FreeVar):
        return isinstance(definition.value, int) and definition.value < 0
    return operator_of(definition) is operator.neg
