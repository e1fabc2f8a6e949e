"""A call by address that may fail without failing its caller."""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.extending import intrinsic

from dominolab.sim.native.pointers import emit_call


def _succeeds(typing_context: Any, address: Any, arguments: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        status, _ = emit_call(context, builder, arguments, values)
        return builder.not_(status.is_error)

    return types.boolean(types.int64, arguments), emit


# Like `call_for_int` in pointers.py, but it gives whether the call ended without an exception.
succeeds = cast(Callable[[int, tuple[object, ...]], bool], intrinsic(_succeeds))
