"""Shorter compile times: a `step` or `inline` function is optimised only as part of the kernels that call it.

Numba would optimise each function and generate its machine code, and do both again in every caller, all the way up.
Without this, compiling for the first Euronimoes game of `expert` takes about 1.4 times as long.
"""

from typing import Any, Self

from llvmlite import binding, ir
from numba.core import codegen

_ENVIRONMENT = "_ZN08NumbaEnv"  # the prefix of the global in which Numba keeps a function's Python objects


class DeferredLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """The code of a function that only compiled code calls. It can be linked, but has no address."""

    _final_module: Any

    @classmethod
    def from_module(cls, generator: Any, name: str, module: Any) -> Self:
        library = cls(generator, name)
        library._final_module = module
        library._finalize_final_module()
        return library

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        """Generate code for only the environment globals, since Numba sets those next and needs their addresses."""
        self._finalize_dynamic_globals()
        whole = self._final_module
        environments = self._codegen._create_empty_module(self.name)
        for name in (each.name for each in whole.global_variables if each.name.startswith(_ENVIRONMENT)):
            variable = ir.GlobalVariable(environments, ir.IntType(8).as_pointer(), name)
            variable.linkage = "common"
            variable.initializer = variable.value_type(None)
        self._final_module = binding.parse_assembly(str(environments))
        super()._finalize_final_module()
        self._final_module = whole
