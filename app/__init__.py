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
        Position,
        advise,
        compare,
        learn,
        load,
        replay,
        report,
        review,
        rule,
        simulate,
        strategy,
        study,
        sweep,
        tournament,
        train,
        transcript,
        tune,
        turns,
    )
    from dominolab.strategies.views.all_fives import AllFivesMove, AllFivesView
    from dominolab.strategies.views.euronimoes import EuronimoesMove, EuronimoesView
    from dominolab.strategies.views.trominii import TrominiiMove, TrominiiView

__all__ = [
    "AllFivesMove",
    "AllFivesView",
    "DominolabError",
    "Estimate",
    "EuronimoesMove",
    "EuronimoesView",
    "Finding",
    "InputError",
    "Position",
    "TrominiiMove",
    "TrominiiView",
    "advise",
    "compare",
    "learn",
    "load",
    "replay",
    "report",
    "review",
    "rule",
    "simulate",
    "strategy",
    "study",
    "sweep",
    "tournament",
    "train",
    "transcript",
    "tune",
    "turns",
]

_VIEWS = {"AllFives": "all_fives", "Euronimoes": "euronimoes", "Trominii": "trominii"}


def __getattr__(name: str) -> object:
    # The API loads on first use, so that `dominolab --help` does not wait for NumPy.
    if name in __all__:
        view = _VIEWS.get(name.removesuffix("Move").removesuffix("View"))
        return getattr(import_module(f"dominolab.strategies.views.{view}" if view else "dominolab.api"), name)
    raise AttributeError(f"module 'dominolab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
