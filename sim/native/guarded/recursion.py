"""A limit on the depth of recursive calls. Without one, a helper that never stops would crash the process."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import binding, ir
from numba.core import cgutils

from dominolab.sim.native.guarded.exits import before_error_exits, raise_if

MAX_DEPTH = 1000  # as in Python

# Each thread keeps its depth in Python's thread-specific storage, which needs no GIL and exists on every system.
_DEPTH_KEY = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThread_tss_alloc", ctypes.pythonapi))()
ctypes.pythonapi.PyThread_tss_create(ctypes.c_void_p(_DEPTH_KEY))
_KEY_SYMBOL = "dominolab_depth_key"
binding.add_symbol(_KEY_SYMBOL, _DEPTH_KEY)
_WORD = ir.IntType(64)


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    module = builder.module
    key = module.globals.get(_KEY_SYMBOL) or ir.GlobalVariable(module, _WORD, _KEY_SYMBOL)
    kind = ir.FunctionType(result, [key.type, *(value.type for value in values)])
    return builder.call(cgutils.get_or_insert_function(module, kind, name), [key, *values])


def _set_depth(builder: Any, depth: Any) -> None:
    _call(builder, "PyThread_tss_set", cgutils.int32_t, depth)


def go_deeper(context: Any, builder: Any) -> Any:
    """Emit code that checks and raises the depth before a recursive call, and return the earlier depth."""
    depth = _call(builder, "PyThread_tss_get", _WORD)
    is_too_deep = builder.icmp_signed(">=", depth, _WORD(MAX_DEPTH))
    raise_if(context, builder, is_too_deep, RecursionError, f"the calls are over {MAX_DEPTH:,} deep")
    _set_depth(builder, builder.add(depth, _WORD(1)))
    return depth


@contextmanager
def returning_to(builder: Any, depth: Any) -> Iterator[None]:
    """Emit code that restores `depth` after the call generated in the block, whether it returns or fails."""
    with before_error_exits(builder, lambda: _set_depth(builder, depth)):
        yield
    _set_depth(builder, depth)
