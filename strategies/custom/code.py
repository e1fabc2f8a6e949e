"""The names, values and helpers that a user's function mentions."""

import dis
import inspect
from collections.abc import Iterator
from itertools import pairwise
from types import FunctionType
from typing import TypeGuard

from dominolab.sim.user_code.bytecode import codes_in, line_of
from dominolab.sim.user_code.snapshot import plain


def definition(function: FunctionType) -> str:
    return f"{function.__code__.co_filename}, line {function.__code__.co_firstlineno}"


def names_in(function: FunctionType) -> list[str]:
    """The global names and the attributes that a function mentions."""
    return [name for code in codes_in(function.__code__) for name in code.co_names]


def values_used(function: FunctionType) -> dict[str, object]:
    """The outer values that a function uses, those that it reaches through a module included."""
    names = names_in(function)
    used = {name: function.__globals__[name] for name in names if name in function.__globals__}
    used |= inspect.getclosurevars(function).nonlocals
    modules = [value for value in used.values() if inspect.ismodule(value)]
    for module in modules:
        reached = {name: vars(module)[name] for name in names if name in vars(module)}
        used |= {f"{module.__name__}.{name}": value for name, value in reached.items()}
        modules += [value for value in reached.values() if _is_users_module(value) and value not in modules]
    return {name: plain(value) for name, value in used.items()}


def _is_users(module_name: str | None) -> bool:
    return not (module_name or "").startswith(("numpy", "numba"))


def _is_users_module(value: object) -> bool:
    return inspect.ismodule(value) and _is_users(value.__name__)


def is_helper(value: object) -> TypeGuard[FunctionType]:
    return isinstance(value, FunctionType) and _is_users(value.__module__)


def with_helpers(function: FunctionType) -> list[FunctionType]:
    """`function`, followed by every helper that it calls, directly or not, wherever that was imported from."""
    functions = [function]
    for each in functions:
        functions += [value for value in values_used(each).values() if is_helper(value) and value not in functions]
    return functions


def attributes_of_moves(function: FunctionType) -> Iterator[tuple[str, int, str]]:
    """The file, the line and NAME, wherever `function` or a helper reads `move.NAME`.

    The move is recognised by the name `move`, or by the name of the function's first parameter.
    """
    names = {"move", *function.__code__.co_varnames[:1]}
    for code in (code for each in with_helpers(function) for code in codes_in(each.__code__)):
        for load, read in pairwise(dis.get_instructions(code)):
            owner = load.argval[-1] if isinstance(load.argval, tuple) and load.argval else load.argval
            if load.opname.startswith(("LOAD_FAST", "LOAD_DEREF")) and owner in names and read.opname == "LOAD_ATTR":
                yield code.co_filename, line_of(read, code), read.argval
