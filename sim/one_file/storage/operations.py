"""The decorator for kernels that both plain Python and a game's compiled code call."""

from collections.abc import Callable
from typing import Any, TypeVar, cast, get_args, get_type_hints

import numba

from dominolab.sim.native.jit import kernel

Function = TypeVar("Function", bound=Callable[..., Any])

_NUMBERS = {int: numba.int64, float: numba.float64, bool: numba.boolean}


def operation(function: Function) -> Function:
    """A `kernel` whose compiled callers convert their arguments to the annotated types.

    Numba would otherwise compile it again for each constant that a game passes.
    """
    hints = get_type_hints(function)
    del hints["return"]
    declared = [_numba_type(hint) for hint in hints.values()]
    dispatcher: Any = kernel(function)
    find_template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda arguments, keywords: find_template(declared, keywords)
    return cast(Function, dispatcher)


def _numba_type(hint: Any) -> Any:
    if items := get_args(hint):
        return numba.types.UniTuple(numba.int64, len(items))
    return _NUMBERS.get(hint) or numba.from_dtype(hint.dtype)
