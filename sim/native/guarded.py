"""The compiler for users' functions. They are bounds-checked, change nothing, and say at which line they fail."""

from collections.abc import Callable, Sequence
from typing import Any, cast

import numba
from llvmlite import ir as llvm
from numba import types
from numba.core import compiler, compiler_machinery, ir, ir_utils, lowering, typed_passes
from numba.extending import intrinsic

from dominolab.sim.native import everyday, faults  # noqa: F401 (importing `everyday` teaches Numba)
from dominolab.sim.native.pointers import address_of
from dominolab.sim.native.record import Record

_NO_WRAPPERS = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_CHANGES_A_LIST = ("append", "clear", "extend", "insert", "pop", "remove")
_READ_ONLY = "the game can be read, but not changed. Return the points, or keep what you work out in a variable"


class Refusal(Exception):
    """Something that a user's function may not do."""

    def __init__(self, place: Any, cause: str) -> None:
        super().__init__(f"{place.filename}, line {place.line}: {cause}.")


def guarded(function: Any, label: str) -> Callable[..., float]:
    """A user's function, to be compiled when other compiled code calls it. The label names it in faults."""
    function.fault_label = label
    compile_guarded = numba.njit(boundscheck=True, forceinline=True, pipeline_class=_Compiler, **_NO_WRAPPERS)
    return cast(Callable[..., float], compile_guarded(function))


def gives_number(function: Any, subjects: Sequence[object], examples: Sequence[float]) -> bool:
    """Compile a guarded function for these Numba types and then such numbers, and look at the type of its result."""
    arguments = (*subjects, *map(numba.typeof, examples))
    function.compile(arguments)
    return isinstance(function.overloads[arguments].signature.return_type, types.Integer | types.Float | types.Boolean)


class Entry:
    """A function of some records, compiled to be called by its address for as long as this object lives."""

    def __init__(self, function: Callable[..., int], *records: type[Record]) -> None:
        self._compiled = numba.njit(**_NO_WRAPPERS)(function)
        self.address = address_of(self._compiled, types.int64(*(numba.from_dtype(each.dtype) for each in records)))


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=True)
class _RefuseChanges(compiler_machinery.AnalysisPass):  # type: ignore[misc]
    """A change to one of the view's lists would do no harm, since they are copies, but would silently do nothing."""

    _name = "dominolab_refuse_changes"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        def is_attribute(variable: Any) -> bool:
            return getattr(ir_utils.guard(ir_utils.get_definition, state.func_ir, variable), "op", "") == "getattr"

        for block in state.func_ir.blocks.values():
            for change in block.find_insts((ir.SetAttr, ir.DelAttr, ir.SetItem, ir.StaticSetItem, ir.DelItem)):
                if isinstance(change, ir.SetAttr | ir.DelAttr) or is_attribute(change.target):
                    raise Refusal(change.loc, _READ_ONLY)
            for read in block.find_exprs("getattr"):
                if read.attr.startswith("_"):
                    raise Refusal(read.loc, f"'{read.attr}' is private, as is every name that starts with _")
                if read.attr in _CHANGES_A_LIST and is_attribute(read.value):
                    raise Refusal(read.loc, _READ_ONLY)
        return False


def _emit_note(builder: Any, fault: faults.Fault) -> None:
    word = llvm.IntType(64)
    note = builder.inttoptr(word(faults.NOTE_ADDRESS), llvm.FunctionType(llvm.VoidType(), [word]).as_pointer())
    builder.call(note, [word(faults.number_site(fault))])


class _Lower(lowering.Lower):  # type: ignore[misc]
    def lower_inst(self, statement: Any) -> None:
        """Any way out of the function, but for a `return`, is an error exit. Each notes its line."""
        if isinstance(statement, ir.Return) or self._calls_helper(statement):
            super().lower_inst(statement)
            return
        builder, leave = self.builder, self.builder.ret
        fault = faults.Fault(self.func_ir.func_id.func.fault_label, statement.loc.filename, statement.loc.line)

        def note_and_leave(status: Any) -> Any:
            _emit_note(builder, fault)
            return leave(status)

        builder.ret = note_and_leave
        try:
            super().lower_inst(statement)
        finally:
            del builder.ret

    def _calls_helper(self, statement: Any) -> bool:
        """A helper of the user's notes its own line, which is the one to keep."""
        if not isinstance(statement, ir.Assign) or getattr(statement.value, "op", "") != "call":
            return False
        called = self.typeof(statement.value.func.name)
        return isinstance(called, types.Dispatcher) and hasattr(called.dispatcher.py_func, "fault_label")


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "dominolab_guarded_lowering"
    lowering_class = _Lower


class _Compiler(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        stages = [stage for stage, _ in pipeline.passes]
        pipeline.passes[stages.index(typed_passes.NativeLowering)] = (_Lowering, "lower, noting faults")
        pipeline.passes.insert(stages.index(typed_passes.NopythonTypeInference), (_RefuseChanges, "refuse changes"))
        pipeline.finalize()
        return [pipeline]


def fault_noter(fault: faults.Fault) -> Callable[[], None]:
    """A compiled function that notes this fault, for code that is about to raise an error on a user's behalf."""

    def typed(typing_context: Any) -> Any:
        return types.void(), lambda context, builder, signature, values: _emit_note(builder, fault)

    return cast(Callable[[], None], intrinsic(typed))


def argument_reader(examples: Sequence[float]) -> Callable[[list[float]], tuple[float, ...]]:
    """A compiled function that reads a tuple from an array of floats, giving each the type of its example."""
    kinds = [numba.typeof(example) for example in examples]

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        start = context.make_array(signature.args[0])(context, builder, values[0]).data
        floats = [builder.load(builder.gep(start, [llvm.IntType(64)(place)])) for place in range(len(kinds))]
        read = [context.cast(builder, value, types.float64, kind) for value, kind in zip(floats, kinds, strict=True)]
        return context.make_tuple(builder, signature.return_type, read)

    def typed(typing_context: Any, array: Any) -> Any:
        return types.BaseTuple.from_types(kinds)(array), emit

    return cast(Callable[[list[float]], tuple[float, ...]], intrinsic(typed))
