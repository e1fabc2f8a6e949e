"""Calls by address, block copies and local records: the few things that compiled Python cannot say for itself.

A strategy is passed to the game loop as the address of its compiled code. The loop is then compiled once for all
strategies, a user's included, and their exceptions still reach Python.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import from_dtype, types
from numba.core import cgutils
from numba.extending import intrinsic

from dominolab.sim.native.record import Record

Kind = TypeVar("Kind", bound=Record)


def address_of(function: Any, signature: Any) -> int:
    """Compile a function, or load it from the cache, and give its entry point."""
    if signature.args not in function.overloads:
        function.compile(signature)
    compiled = function.overloads[signature.args]
    assert compiled.signature.return_type == signature.return_type
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


def _caller(result: Any) -> Any:
    def typed(typing_context: Any, address: Any, arguments: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            convention, kinds = context.call_conv, list(arguments)
            function = builder.inttoptr(values[0], convention.get_function_type(result, kinds).as_pointer())
            unpacked = cgutils.unpack_tuple(builder, values[1])
            status, value = convention.call_function(builder, function, result, kinds, unpacked)
            with cgutils.if_unlikely(builder, status.is_error):
                convention.return_status_propagate(builder, status)
            return value

        return result(types.int64, arguments), emit

    return intrinsic(typed)


call_for_int = cast(Callable[[int, tuple[Any, ...]], int], _caller(types.int64))
call_for_float = cast(Callable[[int, tuple[Any, ...]], float], _caller(types.float64))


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


def _clear(typing_context: Any, block: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        if isinstance(block, types.Record):
            start, length = values[0], block.size
        else:
            start = context.make_array(block)(context, builder, values[0]).data
            length = block.nitems * context.get_abi_sizeof(context.get_data_type(block.dtype))
        cgutils.memset(builder, start, context.get_constant(types.intp, length), 0)

    return types.void(block), emit


def local_maker(record: type[Kind]) -> Callable[[], Kind]:
    """A compiled function that gives a zeroed record on its caller's stack. The caller must not return it."""
    kind = from_dtype(record.dtype)

    def typed(typing_context: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            block = cgutils.alloca_once(builder, context.get_data_type(kind))
            block.align = 8
            cgutils.memset(builder, block, context.get_constant(types.intp, kind.size), 0)
            return block

        return kind(), emit

    return cast(Callable[[], Kind], intrinsic(typed))


copy_record = cast(Callable[[Any, Any], None], intrinsic(_copy_record))
# copy_until(target, source, "field") copies the fields of a record that come before the named one.
copy_until = cast(Callable[[Any, Any, str], None], intrinsic(prefer_literal=True)(_copy_until))
# clear(block) fills a record, or a whole array field of one, with zeros.
clear = cast(Callable[[Any], None], intrinsic(_clear))
