"""A user's rating function as code: its fingerprint, its compiled form, and the line at which compiling fails."""

import dis
import inspect
import marshal
import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from dominolab.sim.core.game import Game
from dominolab.sim.errors import StrategyError, unknown
from dominolab.strategies.games.register import roster_of


def definition(function: Callable[..., Any]) -> str:
    return f"{function.__code__.co_filename}, line {function.__code__.co_firstlineno}"


def _codes(code: CodeType) -> list[CodeType]:
    """Some code, and that of the functions and comprehensions inside it."""
    return [code, *(inner for each in code.co_consts if isinstance(each, CodeType) for inner in _codes(each))]


def _names_used(function: Any) -> dict[str, Any]:
    """The outer values that a function uses. Another strategy stands for its plain function."""
    names = [name for code in _codes(function.__code__) for name in code.co_names]
    used = {name: function.__globals__[name] for name in names if name in function.__globals__}
    used |= inspect.getclosurevars(function).nonlocals
    for module in [value for value in used.values() if inspect.ismodule(value)]:
        used |= {f"{module.__name__}.{name}": vars(module)[name] for name in names if name in vars(module)}
    return {name: getattr(value, "rating_function", value) for name, value in used.items()}


def _is_helper(value: Any) -> bool:
    return isinstance(value, FunctionType) and not (value.__module__ or "").startswith(("numpy", "numba"))


def _with_helpers(function: Any) -> list[Any]:
    """A function and all that it calls, wherever they were imported from and whether or not Numba has them."""
    functions = [function]
    for each in functions:
        called = (getattr(value, "py_func", value) for value in _names_used(each).values())
        functions += [value for value in called if _is_helper(value) and value not in functions]
    return functions


def essence(function: Any) -> bytes:
    """All the code and the values that decide a function's ratings."""
    parts = []
    for each in _with_helpers(function):
        for code in _codes(each.__code__):
            constants = tuple(constant for constant in code.co_consts if not isinstance(constant, CodeType))
            parts += [code.co_code, marshal.dumps((code.co_names, constants), 2)]
        for value in (*_names_used(each).values(), *(each.__defaults__ or ())):
            if not callable(value) and not inspect.ismodule(value):
                parts.append(repr(value.tolist() if hasattr(value, "tolist") else value).encode())
    return b"\0".join(parts)


def _draws_random_numbers(function: Any) -> bool:
    if any("random" in code.co_names for code in _codes(function.__code__)):
        return True
    # The functions of both `random` modules are methods of a hidden generator.
    owners = (type(getattr(value, "__self__", None)).__name__ for value in _names_used(function).values())
    return any(owner in ("Random", "RandomState") for owner in owners)


def _jitted(function: Any) -> Any:
    """A compiled copy of a function, which calls compiled copies of its helpers."""
    import numba

    copies = {
        each: FunctionType(each.__code__, dict(each.__globals__), each.__name__, each.__defaults__, each.__closure__)
        for each in _with_helpers(function)
    }
    jitted = {each: numba.njit(boundscheck=True, nogil=True)(copy) for each, copy in copies.items()}
    for each, copy in copies.items():
        copy.__globals__.update({name: jitted[value] for name, value in _names_used(each).items() if _is_helper(value)})
    return jitted[function]


@cache
def compile_rating(game: Game, function: Callable[..., float], code_hash: str) -> tuple[int, Any]:
    """The address of the compiled function, and the object that keeps it alive.

    Compiling freezes the values that the function uses, so it is done again whenever their hash changes.
    """
    import numba

    from dominolab.sim.native.pointers import address_of

    features = roster_of(game).kit
    if function.__code__.co_argcount != 2 or function.__code__.co_varnames[:2] == ("view", "move"):
        raise StrategyError(f"{definition(function)}: a strategy takes two arguments, in the order (move, view).")
    if gambler := next(filter(_draws_random_numbers, _with_helpers(function)), None):
        raise StrategyError(
            f"{definition(gambler)}: random numbers of its own would make games unrepeatable. Ties are broken at "
            "random already, and :noise=0.1 after the strategy's name makes it err."
        )
    compiled = _jitted(function)
    arguments = tuple(numba.from_dtype(record.dtype) for record in (features.features, features.situation))
    try:
        # Compiling with the result's type left open shows a path that returns nothing.
        trial = numba.njit(compiled.py_func)
        trial.compile(arguments)
        result = trial.nopython_signatures[0].return_type
        if isinstance(result, numba.types.Integer | numba.types.Float | numba.types.Boolean):
            return address_of(compiled, numba.float64(*arguments)), compiled
    except Exception as error:
        raise StrategyError(_unknown_field(function, features) or _cause(error, function)) from None
    raise StrategyError(f"{definition(function)}: a strategy must return a number on every path.")


def _unknown_field(function: Any, features: Any) -> str | None:
    """Numba gives no line for a mistyped field, so look for one in the bytecode."""
    records = dict(zip(function.__code__.co_varnames, (features.features, features.situation), strict=False))
    for each in _with_helpers(function):
        for load, attribute in pairwise(dis.get_instructions(each)):
            owner = load.argval[-1] if isinstance(load.argval, tuple) and load.argval else load.argval
            if load.opname.startswith("LOAD_FAST") and attribute.opname == "LOAD_ATTR" and owner in records:
                fields = records[owner].dtype.names
                if attribute.argval not in fields and attribute.positions:
                    problem = unknown(f"field of {owner}", attribute.argval, fields)
                    return f"{each.__code__.co_filename}, line {attribute.positions.lineno}: {problem}"
    return None


def _cause(error: Exception, function: Callable[..., float]) -> str:
    """The cause and the user's line, out of Numba's long report."""
    report, path = re.sub(r"\x1b\[\d*m", "", str(error)), function.__code__.co_filename
    line = re.search(rf'{re.escape(Path(path).name)}(?:", line | \()(\d+)', f"{report} {getattr(error, 'loc', '')}")
    where = f"{path}, line {line[1]}" if line else definition(function)
    causes = [text.strip() for text in report.splitlines() if text.strip() and not text.startswith("Failed in")]
    cause = " ".join(causes[: 2 if causes and causes[0].endswith(":") else 1]) or "unknown cause"
    cause = re.sub(r"Record\(.*", "move or view", cause)
    if "getitem" in cause:
        return f"{where}: this cannot be indexed so. A feature is a float, so write int(move.low) for move.low."
    return f"{where}: this cannot be compiled ({cause[:200]}). Use numbers, tuples, `if`, `for` and `math`."
