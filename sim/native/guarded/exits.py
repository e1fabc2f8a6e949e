"""Emitting the code by which a compiled function raises an error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from dominolab.sim.native import faults


def raise_if(context: Any, builder: Any, condition: Any, error: type[Exception], message: str) -> None:
    with cgutils.if_unlikely(builder, condition):
        context.call_conv.return_user_exc(builder, error, (message,))


def emit_note(builder: Any, fault: faults.Fault) -> None:
    """Emit code that tells Python at which of the user's lines an error is being raised."""
    word = ir.IntType(64)
    note = builder.inttoptr(word(faults.NOTE_ADDRESS), ir.FunctionType(ir.VoidType(), [word]).as_pointer())
    builder.call(note, [word(faults.number_site(fault))])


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
