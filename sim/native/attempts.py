"""A call by address that may fail without failing its caller."""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def _succeeds(typing_context: Any, address: Any, arguments: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention = context.call_conv
        kinds = list(arguments)
        function = builder.inttoptr(values[0], convention.get_function_type(types.int64, kinds).as_pointer())
        unpacked = cgutils.unpack_tuple(builder, values[1])
        status, _ = convention.call_function(builder, function, types.int64, kinds, unpacked)
        return builder.not_(status.is_error)

    return types.boolean(types.int64, arguments), emit


# Like `call_for_int` in pointers.py, but it gives whether the call ended without an exception.
succeeds = cast(Callable[[int, tuple[object, ...]], bool], intrinsic(_succeeds))
