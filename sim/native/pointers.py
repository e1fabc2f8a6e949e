"""Calls by address, block copies and records on the stack: the few things that Numba's Python cannot express.

A strategy is passed to the game loop as the address of its compiled code. The loop is then compiled once for all
strategies, a user's included, and their exceptions still reach Python.
"""

from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any, TypeVar, cast

import numpy as np
from numba import from_dtype, types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from dominolab.sim.native.record import Record

Kind = TypeVar("Kind", bound=Record)
Function = TypeVar("Function")

WHOLE_NUMBER = np.dtype(np.int64)
REAL_NUMBER = np.dtype(np.float64)


def address_of(function: Any, signature: Any) -> int:
    """Compile a function, or load it from the cache, and give its entry point."""
    if signature.args not in function.overloads:
        function.compile(signature)
    compiled = function.overloads[signature.args]
    assert compiled.signature.return_type == signature.return_type
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


@cache
def entry_point(kernel: Callable[..., int], *arguments: np.dtype[Any]) -> int:
    """The address of a kernel that gives a whole number, for `call_for_int`."""
    return address_of(kernel, types.int64(*map(from_dtype, arguments)))


def in_python(compiled: Function) -> Function:
    """The Python function behind `compiled`, to call without compiling. It may call others, but no intrinsic."""
    return cast(Function, _plain(compiled))


@cache
def _plain(compiled: Any) -> FunctionType:
    """Rebuild `compiled` and its callees as Python functions, since Python cannot call a `step` or an `inline` one."""
    code = compiled.py_func.__code__
    outer = compiled.py_func.__globals__
    callees = {name: _plain(outer[name]) for name in code.co_names if hasattr(outer.get(name), "py_func")}
    return FunctionType(code, outer | callees)


def record_address(record: Record) -> int:
    """The address of a record made by `new`. It can stand for the record in a call by address."""
    return int(cast(Any, record).base.ctypes.data)


def bytes_of(record: Record) -> NDArray[np.uint8]:
    """The memory of a record made by `new`."""
    return cast(NDArray[np.uint8], cast(Any, record).base.view(np.ndarray).view(np.uint8))


def record_at_address(record: type[Kind]) -> Callable[[int], Kind]:
    """A compiled function that gives the record at an address."""
    kind = from_dtype(record.dtype)

    def typed(typing_context: Any, address: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return builder.inttoptr(values[0], context.get_value_type(kind))

        return kind(types.int64), emit

    return cast(Callable[[int], Kind], intrinsic(typed))


def emit_call(context: Any, builder: Any, arguments: Any, values: Any) -> Any:
    """Emit a call by address, and return its status and its result. `values` are the address and the arguments."""
    convention = context.call_conv
    kinds = list(arguments)
    function = builder.inttoptr(values[0], convention.get_function_type(types.int64, kinds).as_pointer())
    return convention.call_function(builder, function, types.int64, kinds, cgutils.unpack_tuple(builder, values[1]))


def _call_for_int(typing_context: Any, address: Any, arguments: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        status, value = emit_call(context, builder, arguments, values)
        with cgutils.if_unlikely(builder, status.is_error):
            context.call_conv.return_status_propagate(builder, status)
        return value

    return types.int64(types.int64, arguments), emit


call_for_int = cast(Callable[[int, tuple[object, ...]], int], intrinsic(_call_for_int))


def _copy_until(typing_context: Any, target: Any, source: Any, field: Any) -> Any:
    if target != source or not isinstance(field, types.StringLiteral):
        return None

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        length = context.get_constant(types.intp, target.offset(field.literal_value))
        cgutils.raw_memcpy(builder, values[0], values[1], length, 1)

    return types.void(target, source, field), emit


def _copy_record(typing_context: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        cgutils.raw_memcpy(builder, values[0], values[1], context.get_constant(types.intp, target.size), 1)

    return types.void(target, target), emit


def _copy_array(typing_context: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        length = target.nitems * context.get_abi_sizeof(context.get_data_type(target.dtype))
        starts = (context.make_array(target)(context, builder, value).data for value in values)
        cgutils.raw_memcpy(builder, *starts, context.get_constant(types.intp, length), 1)

    return (types.void(target, source), emit) if target == source else None


def _clear(typing_context: Any, block: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        if isinstance(block, types.Record):
            start = values[0]
            length = block.size
        else:
            start = context.make_array(block)(context, builder, values[0]).data
            length = block.nitems * context.get_abi_sizeof(context.get_data_type(block.dtype))
        cgutils.memset(builder, start, context.get_constant(types.intp, length), 0)

    return types.void(block), emit


def _stack_maker(record: type[Kind], zeroed: bool) -> Callable[[], Kind]:
    kind = from_dtype(record.dtype)

    def typed(typing_context: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            with builder.goto_entry_block():  # Numba's own helper would fill the block with zeros
                block = builder.alloca(context.get_data_type(kind))
            block.align = 8
            if zeroed:
                cgutils.memset(builder, block, context.get_constant(types.intp, kind.size), 0)
            return block

        return kind(), emit

    return cast(Callable[[], Kind], intrinsic(typed))


def local_maker(record: type[Kind]) -> Callable[[], Kind]:
    """A compiled function that gives a zeroed record on its caller's stack. The caller must not return it."""
    return _stack_maker(record, zeroed=True)


def scratch_maker(record: type[Kind]) -> Callable[[], Kind]:
    """Like `local_maker`, but the record is not zeroed, so a large one costs no time."""
    return _stack_maker(record, zeroed=False)


copy_record = cast(Callable[[Record, Record], None], intrinsic(_copy_record))
# copy_array(target, source) copies a whole array field of a record to one of the same shape.
copy_array = cast(Callable[[object, object], None], intrinsic(_copy_array))
# copy_until(target, source, "field") copies the fields of a record that come before the named one.
copy_until = cast(Callable[[Record, Record, str], None], intrinsic(prefer_literal=True)(_copy_until))
# clear(block) fills a record, or a whole array field of one, with zeros.
clear = cast(Callable[[object], None], intrinsic(_clear))
