"""Numba's usual compiler, less some work that our kernels do not need, and with indices that never count from the end.

A bitboard kernel is mostly look-ups, and Numba would check each one for a minus sign. Here a negative index is
simply out of bounds, which is also what NUMBA_BOUNDSCHECK=1 then reports. Against the usual compiler, this
plays `random` about 7% faster in Euronimoes and Trominii, and `greedy` 15%.
"""

from typing import Any

from llvmlite import binding
from numba.core import compiler, compiler_machinery, lowering, typed_passes, types

from dominolab.sim.native.deferring import DeferredLibrary
from dominolab.sim.native.helper_cache import name_by_identity

# LLVM would turn many a `min` in a loop back into a branch, taking it to be predictable. Ours depend on random tiles,
# and without this `greedy` in Euronimoes and `expert` in Trominii are a tenth slower.
if binding.get_process_triple().startswith("x86_64"):
    binding.set_option("dominolab", "-x86-cmov-converter=false")


def _with_unsigned_index(signature: Any) -> Any:
    container, index, *stored = signature.args
    if isinstance(container, types.Array):
        if isinstance(index, types.Integer):
            index = types.uint64
        elif isinstance(index, types.BaseTuple) and all(isinstance(each, types.Integer) for each in index):
            index = types.UniTuple(types.uint64, len(index))
    return signature.replace(args=(container, index, *stored))


class _Lower(lowering.Lower):  # type: ignore[misc]
    def __init__(self, context: Any, library: Any, description: Any, function_ir: Any, metadata: Any) -> None:
        if isinstance(library, DeferredLibrary):
            name_by_identity(function_ir.func_id.func, description)
        super().__init__(context, library, description, function_ir, metadata)

    def lower_getitem(self, result: Any, expression: Any, array: Any, index: Any, signature: Any) -> Any:
        return super().lower_getitem(result, expression, array, index, _with_unsigned_index(signature))

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        return super().lower_setitem(array, index, value, _with_unsigned_index(signature))


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "dominolab_lowering"
    lowering_class = _Lower

    def run_pass(self, state: Any) -> Any:
        if state.flags.no_cpython_wrapper:
            state.library = DeferredLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
        return super().run_pass(state)


class _Arguments(tuple[Any, ...]):
    """Argument types that print briefly. Numba prints them before every pass, which took 4% of compile time."""

    def __str__(self) -> str:
        return f"({len(self)} arguments)"


class Compiler(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        self.state.args = _Arguments(self.state.args)
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (_Lowering if stage is typed_passes.NativeLowering else stage, about)
            for stage, about in pipeline.passes
            if stage is not typed_passes.NopythonRewrites  # it only fuses array expressions, and took 3% of the time
        ]
        pipeline.finalize()
        return [pipeline]
