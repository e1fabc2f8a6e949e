"""A user's function as code: the helpers and values that it uses, and a fingerprint of them all."""

import dis
import inspect
import marshal
from collections.abc import Iterator, Sequence
from itertools import pairwise
from types import CodeType, FunctionType
from typing import TypeGuard

from dominolab.strategies.custom.marks import Marked


def definition(function: FunctionType) -> str:
    return f"{function.__code__.co_filename}, line {function.__code__.co_firstlineno}"


def codes_in(code: CodeType) -> list[CodeType]:
    """Some code, and that of the functions and comprehensions inside it."""
    return [code, *(inner for each in code.co_consts if isinstance(each, CodeType) for inner in codes_in(each))]


def names_in(function: FunctionType) -> list[str]:
    """The global names and the attributes that a function mentions."""
    return [name for code in codes_in(function.__code__) for name in code.co_names]


def plain(value: object) -> object:
    """A strategy, a rule or a function that the user gave to Numba stands for its plain function."""
    return value.function if isinstance(value, Marked) else getattr(value, "py_func", value)


def values_used(function: FunctionType) -> dict[str, object]:
    """The outer values that a function uses, those that it reaches through a module included."""
    names = names_in(function)
    used = {name: function.__globals__[name] for name in names if name in function.__globals__}
    used |= inspect.getclosurevars(function).nonlocals
    modules = [value for value in used.values() if inspect.ismodule(value)]
    for module in modules:
        reached = {name: vars(module)[name] for name in names if name in vars(module)}
        used |= {f"{module.__name__}.{name}": value for name, value in reached.items()}
        modules += [value for value in reached.values() if is_users_module(value) and value not in modules]
    return {name: plain(value) for name, value in used.items()}


def _is_users(module_name: str | None) -> bool:
    return not (module_name or "").startswith(("numpy", "numba"))


def is_users_module(value: object) -> bool:
    return inspect.ismodule(value) and _is_users(value.__name__)


def is_helper(value: object) -> TypeGuard[FunctionType]:
    return isinstance(value, FunctionType) and _is_users(value.__module__)


def with_helpers(function: FunctionType) -> list[FunctionType]:
    """A function and all that it calls, wherever they were imported from."""
    functions = [function]
    for each in functions:
        functions += [value for value in values_used(each).values() if is_helper(value) and value not in functions]
    return functions


def library_functions(function: FunctionType) -> list[str]:
    """What `essence` leaves out: the real names of the callables that are no helpers, as after `ROUND = math.ceil`."""
    used = (value for each in with_helpers(function) for value in values_used(each).values())
    return [getattr(value, "__name__", "") for value in used if callable(value) and not is_helper(value)]


def essence(function: FunctionType, own_defaults: Sequence[object] | None = None) -> bytes:
    """All the code and the values that decide a function's answers.

    A rule gives `own_defaults` to stand in for its own. Its docstrings may then be reworded as well.
    """
    parts = []
    for each in with_helpers(function):
        for code in codes_in(each.__code__):
            constants = tuple(constant for constant in code.co_consts if not isinstance(constant, CodeType))
            if own_defaults is not None and each.__doc__ and code is each.__code__:
                constants = constants[1:]
            parts += [code.co_code, marshal.dumps((code.co_names, constants), 2)]
        defaults = (*(each.__defaults__ or ()), *(each.__kwdefaults__ or {}).values())
        is_replaced = each is function and own_defaults is not None
        for value in (*values_used(each).values(), *(own_defaults or () if is_replaced else defaults)):
            if not callable(value) and not inspect.ismodule(value):
                parts.append(repr(value.tolist() if hasattr(value, "tolist") else value).encode())
    return b"\0".join(parts)


def draws_random_numbers(function: FunctionType) -> bool:
    if "random" in names_in(function):
        return True
    # The functions of both `random` modules are methods of a hidden generator.
    owners = (type(getattr(value, "__self__", None)).__name__ for value in values_used(function).values())
    return any(owner in ("Random", "RandomState") for owner in owners)


def attributes_of_moves(function: FunctionType) -> Iterator[tuple[str, int, str]]:
    """The file, the line and the name wherever the code reads `move.NAME`, by that name or its own for the move."""
    names = {"move", *function.__code__.co_varnames[:1]}
    for code in (code for each in with_helpers(function) for code in codes_in(each.__code__)):
        for load, read in pairwise(dis.get_instructions(code)):
            owner = load.argval[-1] if isinstance(load.argval, tuple) and load.argval else load.argval
            if load.opname.startswith(("LOAD_FAST", "LOAD_DEREF")) and owner in names and read.opname == "LOAD_ATTR":
                yield code.co_filename, (read.positions and read.positions.lineno) or code.co_firstlineno, read.argval
