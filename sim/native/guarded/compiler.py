"""Compiling a user's function, with all the checks of this package, and calling it from our own compiled code."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any, cast

import numba
from llvmlite import ir as llvm
from numba import types
from numba.core import compiler, compiler_machinery, ir, ir_utils, lowering, typed_passes, untyped_passes
from numba.core.dispatcher import Dispatcher
from numba.extending import intrinsic

from dominolab.sim.native.deferring import DeferredLibrary
from dominolab.sim.native.faults import Fault
from dominolab.sim.native.guarded import arithmetic, conversions, recursion, refusals, rewrites, unset
from dominolab.sim.native.guarded.exits import before_error_exits, emit_note
from dominolab.sim.native.guarded.whole_program import PARTS
from dominolab.sim.native.pipeline import Compiler

_NUMBER = types.Integer | types.Float | types.Boolean | types.IntEnumMember


def guarded(function: Any, label: str | None, is_inlined: bool = True) -> Callable[..., float]:
    """Wrap a user's `function`, to be compiled with this package's checks as a part of a `WholeProgram`.

    `label` names it in error messages. If that is None, an error is reported at the line that called it.
    """
    function.fault_label = label
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "pipeline_class": _Compiler}
    return cast(Callable[..., float], numba.njit(boundscheck=True, forceinline=is_inlined, **options)(function))


def gives_number(function: Any, subjects: Sequence[object], examples: Sequence[float]) -> bool:
    """Compile a guarded `function`, and return whether its result is a number.

    Its arguments have the Numba types `subjects`, followed by the types of the values in `examples`.
    """
    arguments = (*subjects, *map(numba.typeof, examples))
    function.compile(arguments)
    return isinstance(function.overloads[arguments].signature.return_type, _NUMBER)


def _label_of(function: Any) -> str | None:
    return getattr(function, "fault_label", None)


def _pass_of(change: Callable[[Any], None]) -> tuple[type, str]:
    """Wrap `change`, a function of the compiler's state, as a pass of Numba's pipeline."""

    class Pass(compiler_machinery.FunctionPass):  # type: ignore[misc]
        _name = f"dominolab{change.__name__}"

        def __init__(self) -> None:
            super().__init__()

        def run_pass(self, state: Any) -> bool:
            change(state)
            state.func_ir._definitions = ir_utils.build_definitions(state.func_ir.blocks)
            return True

    return compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)(Pass), change.__name__


@_pass_of
def _before_types(state: Any) -> None:
    refusals.refuse_changes(state.func_ir)
    rewrites.rewrite(state.func_ir)
    unset.check_reads(state.func_ir)


@_pass_of
def _guard_inner_functions(state: Any) -> None:
    """Guard the inner functions that are passed as values, such as a `key`. Numba gave them to its usual compiler."""
    for block in state.func_ir.blocks.values():
        for statement in block.find_insts(ir.Assign):
            inner = statement.value.value if isinstance(statement.value, ir.Global) else None
            if isinstance(inner, Dispatcher) and not (
                hasattr(inner.py_func, "fault_label") or hasattr(inner, "is_kernel")
            ):
                statement.value.value = guarded(inner.py_func, None)


@_pass_of
def _after_types(state: Any) -> None:
    refusals.refuse_by_types(state.func_ir, state.typemap)


class _Lower(lowering.Lower):  # type: ignore[misc]
    def lower_inst(self, statement: Any) -> None:
        called = self._called_by(statement)
        label = _label_of(self.func_ir.func_id.func)
        with ExitStack() as stack:
            if label and not isinstance(statement, ir.Return):
                fault = Fault(label, statement.loc.filename, statement.loc.line)
                stack.enter_context(before_error_exits(self.builder, lambda: emit_note(self.builder, fault)))
            self._check_conversions(statement)
            if isinstance(called, types.RecursiveCall):
                depth = recursion.go_deeper(self.context, self.builder)
                stack.close()  # the called helper reports its own line, which ours must not overwrite
                stack.enter_context(recursion.returning_to(self.builder, depth))
            elif isinstance(called, types.Dispatcher) and _label_of(called.dispatcher.py_func):
                stack.close()
            super().lower_inst(statement)

    def lower_expr(self, wanted: Any, expression: Any) -> Any:
        if operation := refusals.operator_of(expression):
            result = self.fndesc.calltypes[expression].return_type
            if emit := arithmetic.emitter_for(operation, result):
                operands = [expression.value] if expression.op == "unary" else [expression.lhs, expression.rhs]
                values = [self._cast_var(operand, result) for operand in operands]
                value = emit(self.context, self.builder, result(*[result] * len(values)), values)
                return self.context.cast(self.builder, value, result, wanted)
        return super().lower_expr(wanted, expression)

    def _called_by(self, statement: Any) -> Any:
        """The type of the function that a statement calls, if it calls one."""
        is_call = isinstance(statement, ir.Assign) and getattr(statement.value, "op", "") == "call"
        return self.typeof(statement.value.func.name) if is_call else None

    def _check_conversions(self, statement: Any) -> None:
        for variable, wanted in conversions.conversions_in(statement, self):
            if (given := self.typeof(variable.name)) != wanted:
                conversions.check_conversion(self.context, self.builder, self.loadvar(variable.name), given, wanted)


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "dominolab_guarded_lowering"
    lowering_class = _Lower

    def run_pass(self, state: Any) -> Any:
        state.library = DeferredLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
        has_changed = super().run_pass(state)
        PARTS[state["cr"].fndesc.mangled_name] = state.library
        return has_changed


class _Compiler(Compiler):
    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        added_after = {
            untyped_passes.InlineClosureLikes: _before_types,
            untyped_passes.MakeFunctionToJitFunction: _guard_inner_functions,
            typed_passes.NopythonTypeInference: _after_types,
        }
        usual = pipeline.passes
        pipeline.passes = []
        for stage, about in usual:
            pipeline.passes.append((_Lowering if stage is typed_passes.NativeLowering else stage, about))
            if stage in added_after:
                pipeline.passes.append(added_after[stage])
        pipeline.finalize()
        return [pipeline]


def fault_noter(fault: Fault) -> Callable[[], None]:
    """A compiled function that records `fault`, to call just before raising an error that is the user's doing."""

    def typed(typing_context: Any) -> Any:
        return types.void(), lambda context, builder, signature, values: emit_note(builder, fault)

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
