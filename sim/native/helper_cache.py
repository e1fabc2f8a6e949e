"""The disk cache of `step` and `inline` functions, which holds each as LLVM bitcode, ready to be linked into a kernel.

Two thirds of the time to compile `expert` go on such functions, and a game's kernels share most of them. Numba would
compile them all again in each process that lacks one kernel.
"""

import hashlib
import sys
from pathlib import Path
from typing import Any

from llvmlite import binding
from numba.core import compiler, itanium_mangler, types

from dominolab.sim.native.checked_cache import CheckedCache
from dominolab.sim.native.deferring import DeferredLibrary
from dominolab.sim.native.fingerprints import fingerprint_of, is_fingerprinted

# An argument of any other type could carry code that no fingerprint covers.
_PLAIN_DATA = types.Number | types.Boolean | types.Array | types.Record
_NAMESPACE = "cached"
_SYMBOL_START = f"_ZN{len(_NAMESPACE)}{_NAMESPACE}"


class HelperCache(CheckedCache):
    def load_overload(self, arguments: Any, context: Any) -> Any:
        stored = self._read(arguments, context.codegen()) if _is_cacheable(self._py_func, arguments) else None
        if stored is None:
            return None
        bitcode, description, environment, signature = stored
        library = DeferredLibrary.from_module(context.codegen(), self._name, binding.parse_bitcode(bitcode))
        return compiler.compile_result(
            typing_context=context.typing_context,
            target_context=context,
            entry_point=context.get_executable(library, description, environment),
            library=library,
            signature=signature,
            objectmode=False,
            lifted=(),
            fndesc=description,
            environment=environment,
        )

    def save_overload(self, arguments: Any, compiled: Any) -> None:
        gives_plain_data = isinstance(compiled.signature.return_type, _PLAIN_DATA | types.NoneType | types.BaseTuple)
        if compiled.library.has_dynamic_globals or not (gives_plain_data and _is_cacheable(self._py_func, arguments)):
            return
        description = compiled.fndesc
        description.typemap = description.calltypes = None  # large, and needed no more
        stored = _bitcode(compiled.library), description, compiled.environment, compiled.signature
        self._write(arguments, compiled.codegen, stored)

    def _path(self, arguments: Any, codegen: Any) -> Path:
        return self._path_named(_identity(self._py_func, arguments), codegen.magic_tuple())


def name_by_identity(function: Any, description: Any) -> None:
    """Give a cacheable function a symbol that means the same code in every process.

    Numba numbers its symbols as it goes, so bitcode from two processes could have one name for different functions.
    """
    if _is_cacheable(function, description.argtypes):
        name = f"{_NAMESPACE}.{description.modname}.{description.qualname}"
        tags = [hashlib.sha256(repr(_identity(function, description.argtypes)).encode()).hexdigest()[:24]]
        description.mangled_name = itanium_mangler.mangle(name, (), abi_tags=tags)
        description.env_name = itanium_mangler.mangle(f".NumbaEnv.{name}", (), abi_tags=tags)


def _bitcode(library: Any) -> bytes:
    """The library's code, with every function made private that `name_by_identity` did not name.

    Internal linkage would not do. The JIT linker keeps internal symbols too, and would bind a later kernel's call to a
    function of the same name whose arguments the optimiser has changed.
    """
    module = library._final_module.clone()
    for function in module.functions:
        if not function.is_declaration and not function.name.startswith(_SYMBOL_START):
            function.linkage = binding.Linkage.private
    return bytes(module.as_bitcode())


def _identity(function: Any, arguments: Any) -> tuple[object, ...]:
    """All that decides the code of `function` for these types of `arguments`."""
    kinds = [each.pymod.__name__ if isinstance(each, types.Module) else each.name for each in arguments]
    sources = fingerprint_of(function.__module__, *_modules_among(arguments))
    return function.__module__, function.__qualname__, function.__code__.co_firstlineno, kinds, sources


def _is_cacheable(function: Any, arguments: Any) -> bool:
    """Whether `function` is a plain one of Dominolab's own, and `arguments` bring in nobody else's code."""
    module = sys.modules.get(function.__module__)
    is_top_level = function.__globals__ is getattr(module, "__dict__", None) and "<locals>" not in function.__qualname__
    return (
        is_top_level
        and all(isinstance(each, _PLAIN_DATA | types.Module) for each in arguments)
        and all(map(is_fingerprinted, [function.__module__, *_modules_among(arguments)]))
    )


def _modules_among(arguments: Any) -> list[str]:
    return [each.pymod.__name__ for each in arguments if isinstance(each, types.Module)]
