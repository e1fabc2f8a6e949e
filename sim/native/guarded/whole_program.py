"""Many guarded functions, compiled as one piece of machine code that is kept on disk."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from llvmlite import binding
from numba import types
from numba.core import codegen, compiler, compiler_machinery, typed_passes

from dominolab.sim.native.cache import cache_root
from dominolab.sim.native.checked_cache import CheckedCache
from dominolab.sim.native.fingerprints import code_fingerprint
from dominolab.sim.native.pipeline import Compiler
from dominolab.sim.native.pointers import address_of
from dominolab.sim.native.record import Record


class WholeProgram:
    """`main`, a guarded function of a record and three whole numbers, with all that it calls.

    `sources` must cover all of the user's code that goes into it. Its address holds for as long as this object lives.
    """

    def __init__(self, main: Callable[..., float], record: type[Record], sources: str) -> None:
        def entry(subject: Record, first: int, second: int, third: int) -> int:
            main(subject, first, second, third)
            return 0

        key = hashlib.sha256(f"{code_fingerprint()} {numba.__version__} {sources}".encode()).hexdigest()[:24]
        entry.__qualname__ = f"program_{key}"
        options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "pipeline_class": _Compiler}
        self._entry = numba.njit(**options)(entry)
        self._signature = types.int64(numba.from_dtype(record.dtype), types.int64, types.int64, types.int64)
        root = cache_root()
        self._cache = root and _ProgramCache(entry, root / "kernels-of-users", key)

    def load(self) -> bool:
        """Take the machine code from the disk, and return whether it was there."""
        compiled = self._cache and self._cache.load_overload(self._signature, self._entry.targetctx)
        if compiled:
            self._entry.add_overload(compiled)
        return bool(compiled)

    def address(self) -> int:
        """Compile it, unless it was loaded."""
        return address_of(self._entry, self._signature)

    def save(self) -> None:
        if self._cache:
            self._cache.save_overload(self._signature, self._entry.overloads[self._signature.args])


class _ProgramCache(CheckedCache):
    def __init__(self, function: Any, folder: Path, key: str) -> None:
        super().__init__(function, folder)
        self._key = key

    def _path(self, signature: Any, codegen: Any) -> Path:
        return self._path_named(self._key, codegen.magic_tuple())


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Keeps every function but the entry private.

    Numba names a function by a counter, so two cached programs can have different functions of the same name. The
    linker would let the one that was loaded first stand for both, and a variant would play by its parent's rules.
    Internal linkage would not prevent that: see helper_cache.py.
    """

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if not function.is_declaration and self.name not in function.name:
                function.linkage = binding.Linkage.private
        super()._optimize_final_module()


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "dominolab_whole_program_lowering"

    def run_pass(self, state: Any) -> Any:
        state.library = _Library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        return super().run_pass(state)


class _Compiler(Compiler):
    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        usual = typed_passes.NativeLowering
        pipeline.passes = [(_Lowering if stage is usual else stage, about) for stage, about in pipeline.passes]
        pipeline.finalize()
        return [pipeline]
