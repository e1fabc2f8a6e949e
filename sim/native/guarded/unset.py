"""Raising an error when an unset variable is read, as Python does. Numba would use an arbitrary value.

Each variable that may be unset gets a flag, which every assignment sets and every read checks.
"""

from collections.abc import Iterator
from typing import Any

from numba import types
from numba.core import analysis, ir
from numba.extending import intrinsic

from dominolab.sim.native.guarded.exits import raise_if
from dominolab.sim.native.guarded.refusals import Refusal


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def _check_is_set(typing_context: Any, is_set: Any, name: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        message = f"{name.literal_value} has no value here, since no line that sets it has run"
        raise_if(context, builder, builder.not_(values[0]), UnboundLocalError, message)

    return (types.void(types.boolean, name), emit) if isinstance(name, types.StringLiteral) else None


def _is_copy(statement: Any) -> bool:
    return isinstance(statement, ir.Assign) and isinstance(statement.value, ir.Var)


def _unsets(statement: Any) -> bool:
    """Whether `statement` unsets a variable, as Python 3.12's comprehensions do to save one that had no value."""
    return isinstance(statement, ir.Assign) and getattr(statement.value, "op", "") == "undef"


def _reads(statement: Any) -> list[Any]:
    if not isinstance(statement, ir.Assign):
        return list(statement.list_vars())
    if isinstance(statement.value, ir.Expr):
        return list(statement.value.list_vars())
    return [statement.value] if _is_copy(statement) else []


def _only_moves(statement: Any) -> bool:
    """Whether `statement` copies to or from a temporary variable. Such a copy passes the flag on, unchecked."""
    return _is_copy(statement) and (statement.target.is_temp or statement.value.is_temp)


def _read_before_set(blocks: Any) -> set[str]:
    """The variables that some path from the start reads before it sets them."""
    uses = analysis.compute_use_defs(blocks)
    needed: dict[int, set[str]] = {label: set(uses.usemap[label]) for label in blocks}
    has_grown = True
    while has_grown:
        has_grown = False
        for label, block in blocks.items():
            later = set().union(*(needed[each] for each in block.terminator.get_targets())) - uses.defmap[label]
            has_grown |= not later <= needed[label]
            needed[label] |= later
    return needed[min(blocks)]


def _possibly_unset(blocks: Any) -> dict[str, str]:
    """The variables that may lack a value, each with the name of the user's variable that it stands for."""
    statements = [statement for block in blocks.values() for statement in block.body]
    unset = {name: name for name in sorted(_read_before_set(blocks))}
    unset |= {each.target.name: each.target.name for each in statements if _unsets(each)}
    moves = [(each.value.name, each.target.name) for each in statements if _only_moves(each)]
    while reached := [(source, target) for source, target in moves if source in unset and target not in unset]:
        unset |= {target: unset[source] if target.startswith("$") else target for source, target in reached}
    return unset


def _check(flag: Any, name: str, scope: Any, place: Any) -> Iterator[Any]:
    function, text, result = (scope.make_temp(place) for _ in range(3))
    yield ir.Assign(ir.Global("check_is_set", _check_is_set, place), function, place)
    yield ir.Assign(ir.Const(name, place), text, place)
    yield ir.Assign(ir.Expr.call(function, [flag, text], (), place), result, place)


def check_reads(function_ir: Any) -> None:
    blocks = function_ir.blocks
    code = function_ir.func_id.code
    unset = _possibly_unset(blocks)
    entry = blocks[min(blocks)]
    flags = {name: entry.scope.redefine("is_set", entry.loc) for name in unset}

    def checked(statement: Any) -> Iterator[Any]:
        place = statement.loc
        for variable in () if _only_moves(statement) else _reads(statement):
            if variable.name in unset:
                name = unset[variable.name].partition(".")[0]
                if name not in (*code.co_varnames, *code.co_cellvars) and not name.startswith("$"):
                    # An inner function has been merged into this one, so its flag would outlive each call.
                    raise Refusal(place, "a variable of this inner function may have no value. Set it at the top")
                yield from _check(flags[variable.name], name, entry.scope, place)
        yield statement
        if isinstance(statement, ir.Assign) and statement.target.name in unset:
            is_passed_on = _only_moves(statement) and statement.value.name in unset
            is_set = flags[statement.value.name] if is_passed_on else ir.Const(not _unsets(statement), place)
            yield ir.Assign(is_set, flags[statement.target.name], place)

    for block in blocks.values():
        block.body = [each for statement in block.body for each in checked(statement)]
    entry.body[:0] = [ir.Assign(ir.Const(False, entry.loc), flag, entry.loc) for flag in flags.values()]
