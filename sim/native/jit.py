"""The project's three ways to compile a function. None allocates memory, holds the GIL or takes a negative index."""

import logging
import os
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event, types

from dominolab.sim.native.cache import cache_root
from dominolab.sim.native.checked_cache import CheckedCache
from dominolab.sim.native.helper_cache import HelperCache
from dominolab.sim.native.pipeline import Compiler

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True, "pipeline_class": Compiler}
_CHECKED = "-checked" if os.environ.get("NUMBA_BOUNDSCHECK", "0") != "0" else ""
_ROOT = cache_root()
_FOLDER = _ROOT and _ROOT / f"kernels-{numba.__version__}{_CHECKED}"


def kernel(function: Function) -> Function:
    """A function that Python calls. It is cached on disk, together with all that it calls."""
    # A function made once for each game closes over that game's modules, and needs a cache file of its own.
    modules = [cell.cell_contents.__name__ for cell in function.__closure__ or ()]
    for module in modules:
        function.__qualname__ += "_" + module.replace(".", "_")
    dispatcher = numba.njit(**_OPTIONS)(function)
    dispatcher.is_kernel = True
    # The cache sees edits only to our own source, so it would go on playing the old rules of anyone else's game.
    if _FOLDER and all(module.startswith("dominolab.") for module in modules):
        dispatcher._cache = CheckedCache(function, _FOLDER)
    return cast(Function, dispatcher)


def step(function: Function) -> Function:
    """A function that only compiled code calls. It is cached too, as bitcode for kernels still to be compiled."""
    return cast(Function, _helper(function, forceinline=False))


def inline(function: Function) -> Function:
    """A small function that is merged into its compiled callers."""
    return cast(Function, _helper(function, forceinline=True))


def _helper(function: Any, forceinline: bool) -> Any:
    dispatcher = numba.njit(no_cpython_wrapper=True, forceinline=forceinline, **_OPTIONS)(function)
    if _FOLDER:
        dispatcher._cache = HelperCache(function, _FOLDER.with_name(f"{_FOLDER.name}-helpers"))
    return _widening(dispatcher)


def _widening(dispatcher: Any) -> Any:
    """Compile one version for all signed integers, not one for each constant and width. That halves compile time."""
    find_template = dispatcher.get_call_template

    def widen(kind: Any) -> Any:
        plain = types.unliteral(kind)
        return types.int64 if isinstance(plain, types.Integer) and plain.signed else plain

    dispatcher.get_call_template = lambda args, keywords: find_template([widen(kind) for kind in args], keywords)
    return dispatcher


class _Announcer(event.Listener):  # type: ignore[misc]
    """Warns the user, once, that Dominolab is compiling."""

    announced = False

    def on_start(self, started: Any) -> None:
        if not self.announced and hasattr(started.data["dispatcher"], "is_kernel"):
            self.announced = True
            later = "Later runs start at once." if _FOLDER else "No cache folder is writable, so every run will."
            logging.getLogger("dominolab").warning(
                "Compiling to machine code, which takes some seconds for each game and strategy. %s", later
            )

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
