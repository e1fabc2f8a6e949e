"""Optimising a step only as a part of the kernels that call it.

Numba would optimise each function and make machine code of it, and do both again in every caller, all the way up.
Without this, the first Euronimoes game of `expert` waits about 1.4 times as long.
"""

from typing import Any

from llvmlite import binding, ir
from numba.core import codegen

_ENVIRONMENT = "_ZN08NumbaEnv"  # how the name of a function's variable for Python objects starts


class DeferredLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """The code of a function that only compiled code calls. It can be linked, but has no address."""

    _final_module: Any

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        """Numba goes on to set the function's environment, so that alone is loaded."""
        whole, environments = self._final_module, self._codegen._create_empty_module(self.name)
        for name in (each.name for each in whole.global_variables if each.name.startswith(_ENVIRONMENT)):
            variable = ir.GlobalVariable(environments, ir.IntType(8).as_pointer(), name)
            variable.linkage, variable.initializer = "common", variable.value_type(None)
        self._final_module = binding.parse_assembly(str(environments))
        super()._finalize_final_module()
        self._final_module = whole
