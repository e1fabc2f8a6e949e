"""The hash that Dominolab 0.1 gave to a custom rule, kept so that the records and rule files of that release open.

It misses some of what a rule uses, so nothing new is stored under it. Any change here would stop those files opening.
"""

import inspect
import marshal
from collections.abc import Sequence
from types import CodeType, FunctionType, ModuleType
from typing import TypeGuard

from dominolab.sim.user_code.bytecode import codes_in
from dominolab.sim.user_code.snapshot import plain
from dominolab.strategies.player import short_hash


def released_hash(function: FunctionType, shape: Sequence[str]) -> str | None:
    """The hash, or None if 0.1 could not hash this rule. `shape` is the rule's game, kind and parameters."""
    functions = _with_helpers(function)
    used = [value for each in functions for value in _values_used(each).values()]
    library = [getattr(value, "__name__", "") for value in used if callable(value) and not _is_helper(value)]
    parts = []
    for each in functions:
        for code in codes_in(each.__code__):
            constants = tuple(constant for constant in code.co_consts if not isinstance(constant, CodeType))
            if each.__doc__ and code is each.__code__:
                constants = constants[1:]
            try:
                parts += [code.co_code, marshal.dumps((code.co_names, constants), 2)]
            except ValueError:  # a constant slice, from Python 3.14
                return None
        defaults = (*(each.__defaults__ or ()), *(each.__kwdefaults__ or {}).values())
        for value in (*_values_used(each).values(), *((*shape, *library) if each is function else defaults)):
            if not callable(value) and not isinstance(value, ModuleType):
                parts.append(repr(value.tolist() if hasattr(value, "tolist") else value).encode())
    return short_hash(b"\0".join(parts))


def _values_used(function: FunctionType) -> dict[str, object]:
    """The outer values that a function uses, those that it reaches through a module included."""
    names = [name for code in codes_in(function.__code__) for name in code.co_names]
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


def _is_helper(value: object) -> TypeGuard[FunctionType]:
    return isinstance(value, FunctionType) and _is_users(value.__module__)


def _with_helpers(function: FunctionType) -> list[FunctionType]:
    """`function`, followed by every helper that it calls, directly or not, wherever that was imported from."""
    functions = [function]
    for each in functions:
        functions += [value for value in _values_used(each).values() if _is_helper(value) and value not in functions]
    return functions
