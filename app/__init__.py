"""Monte Carlo strategy analysis for Euronimoes, Trominii and All Fives.

The names in `__all__` are the whole public API. Everything in the submodules may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dominolab.api import (
        DominolabError,
        Estimate,
        Finding,
        InputError,
        compare,
        load,
        replay,
        report,
        simulate,
        strategy,
        study,
        sweep,
        tournament,
        train,
        tune,
    )

__all__ = [
    "DominolabError",
    "Estimate",
    "Finding",
    "InputError",
    "compare",
    "load",
    "replay",
    "report",
    "simulate",
    "strategy",
    "study",
    "sweep",
    "tournament",
    "train",
    "tune",
]


def __getattr__(name: str) -> object:
    # The API loads on first use, so that `dominolab --help` does not wait for NumPy.
    if name in __all__:
        return getattr(import_module("dominolab.api"), name)
    raise AttributeError(f"module 'dominolab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
