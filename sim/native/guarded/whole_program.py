"""Many guarded functions, compiled as one piece of machine code that is kept on disk.

Numba names each symbol by a counter, so code from two processes can have one name for different things. The linker
would let the first stand for both, and a variant would play by its parent's rules. So a program holds all that it
calls, but for `precompiled` kernels, and every name that it shows to the linker has its key in it.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numba
import numba.cpython.hashing  # it defines the symbols of this process's hash secret
import numpy as np
from llvmlite import binding
from numba import types
from numba.core import codegen, compiler, compiler_machinery, config, typed_passes
from numba.core.compiler_lock import global_compiler_lock
from numba.core.environment import Environment, lookup_environment
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from dominolab.sim.native.cache import cache_root
from dominolab.sim.native.checked_cache import CheckedCache
from dominolab.sim.native.facade import PRECOMPILED, bind_kernel
from dominolab.sim.native.fingerprints import code_fingerprint
from dominolab.sim.native.guarded import exits, recursion  # noqa: F401 (they too define symbols)
from dominolab.sim.native.pipeline import Compiler

_ENVIRONMENT = "_ZN08NumbaEnv"  # the prefix of the global in which Numba keeps a function's Python objects
_RECURSIVE_CALL = codegen.RuntimeLinker.PREFIX  # that of the global through which Numba makes such a call

PARTS: WeakValueDictionary[str, Any] = WeakValueDictionary()  # the library of each guarded function, by its symbol


class WholeProgram:
    """A program that is taken from the disk if it is there. Unless it `was_cached`, it is still to be compiled.

    `sources` must cover all that goes into it, but for Dominolab's own code and Numba's settings.
    """

    address: int  # it holds for as long as this object lives

    def __init__(self, sources: str) -> None:
        key = repr((code_fingerprint(), numba.__version__, config.BOUNDSCHECK, int(config.OPT), sources))
        self._name = f"program_{hashlib.sha256(key.encode()).hexdigest()[:24]}"
        root = cache_root()
        self._file = root and _ProgramFile(root / "kernels-of-users", self._name)
        stored = self._file and self._file.read()
        self.was_cached = bool(stored)
        if stored:
            self._load(*stored)

    def compile(self, entry: Callable[..., int], *arguments: np.dtype[Any]) -> None:
        """`entry` calls the guarded functions. It is then to be called by `call_for_int`."""
        entry.__qualname__ = self._name
        options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "pipeline_class": WholeCompiler}
        with global_compiler_lock:
            self._entry = numba.njit(types.int64(*map(numba.from_dtype, arguments)), **options)(entry)
            (compiled,) = self._entry.overloads.values()
            self._start(compiled.library, compiled.fndesc.llvm_func_name, compiled.library.constants)

    def save(self) -> None:
        """Keep what `compile` made, unless it holds an address, as it does that of an array of over a megabyte."""
        library = self._library
        if self._file and not library.has_dynamic_globals:
            with global_compiler_lock:
                kernels = [each.name for each in library._final_module.functions if each.name in PRECOMPILED]
                self._file.write((library.serialize_using_object_code(), kernels, self._symbol, library.constants))

    def _load(self, code: object, kernels: list[str], symbol: str, constants: dict[str, list[object]]) -> None:
        with global_compiler_lock:
            context = cpu_target.target_context
            rtsys.initialize(context)
            for kernel in kernels:
                bind_kernel(kernel)
            self._start(context.codegen().unserialize_library(code), symbol, constants)

    def _start(self, library: Any, symbol: str, constants: dict[str, list[object]]) -> None:
        """Give each function an environment, without which it could neither `print` nor put a value in an error."""
        self._library = library
        self._symbol = symbol
        self._environments = {name: Environment({}) for name in constants}
        for name, environment in self._environments.items():
            environment.consts[:] = constants[name]
            library.codegen.set_env(name, environment)
        self.address = int(library.get_pointer_to_function(symbol))


class _ProgramFile(CheckedCache):
    def __init__(self, folder: Path, name: str) -> None:
        self._cache_path = str(folder)
        self._name = name

    def read(self) -> Any:
        return self._read(None, cpu_target.target_context.codegen())

    def write(self, stored: object) -> None:
        self._write(None, cpu_target.target_context.codegen(), stored)

    def _path(self, signature: Any, codegen: Any) -> Path:
        return self._path_named(self._name, codegen.magic_tuple())


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        self._link_recursive_calls()
        for function in self._final_module.functions:
            if not function.is_declaration and self.name not in function.name:
                function.linkage = binding.Linkage.private  # internal would not do: see helper_cache.py
        self._rename_environments()
        super()._optimize_final_module()

    def _link_recursive_calls(self) -> None:
        """Numba would look up the function's own machine code as it loads the program, and a part has none."""
        module = self._final_module

        def pointers() -> list[Any]:
            return [each for each in module.global_variables if each.name.startswith(_RECURSIVE_CALL)]

        while name := next((each.name for each in pointers() if each.is_declaration), None):
            symbol = name.removeprefix(_RECURSIVE_CALL)
            definition = binding.parse_assembly(f'@"{name}" = constant ptr @"{symbol}"\ndeclare void @"{symbol}"()')
            module.link_in(definition)
            module.link_in(PARTS[symbol]._get_module_for_linking(), preserve=True)
        for pointer in pointers():
            pointer.linkage = binding.Linkage.private

    def _rename_environments(self) -> None:
        """They cannot be private, since Python fills them in. Note the objects that each is to hold."""
        self.constants = {}
        for variable in self._final_module.global_variables:
            if variable.name.startswith(_ENVIRONMENT):
                environment = lookup_environment(variable.name)
                if self.name not in variable.name:
                    variable.name += self.name
                self.constants[variable.name] = environment.consts if environment else []


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "dominolab_whole_program_lowering"

    def run_pass(self, state: Any) -> Any:
        state.library = _Library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        return super().run_pass(state)


class WholeCompiler(Compiler):
    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        usual = typed_passes.NativeLowering
        pipeline.passes = [(_Lowering if stage is usual else stage, about) for stage, about in pipeline.passes]
        pipeline.finalize()
        return [pipeline]
