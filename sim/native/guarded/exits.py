"""Emitting the code by which a compiled function raises an error."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import binding, ir
from numba.core import cgutils

from dominolab.sim.native import faults

# Compiled code calls Python by name and not by address, so that it can be cached and run in another process.
_NOTE = "dominolab_note_fault"
binding.add_symbol(_NOTE, ctypes.cast(faults.NOTE_FAULT, ctypes.c_void_p).value)


def raise_if(context: Any, builder: Any, condition: Any, error: type[Exception], message: str) -> None:
    with cgutils.if_unlikely(builder, condition):
        context.call_conv.return_user_exc(builder, error, (message,))


def emit_note(builder: Any, fault: faults.Fault) -> None:
    """Emit code that tells Python at which of the user's lines an error is being raised."""
    content = cgutils.make_bytearray(faults.as_text(fault).encode() + b"\0")
    text = cgutils.global_constant(builder, builder.module.get_unique_name("fault"), content)
    note = cgutils.get_or_insert_function(builder.module, ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t]), _NOTE)
    builder.call(note, [builder.bitcast(text, cgutils.voidptr_t)])


@contextmanager
def before_error_exits(builder: Any, emit: Callable[[], None]) -> Iterator[None]:
    """Call `emit` before each function exit that is generated in the block.

    Unless the block compiles a `return` statement, every such exit is for an error.
    """
    leave = builder.ret

    def emit_and_leave(status: Any) -> Any:
        emit()
        return leave(status)

    builder.ret = emit_and_leave
    try:
        yield
    finally:
        builder.ret = leave
