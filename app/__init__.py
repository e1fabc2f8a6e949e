"""Monte Carlo strategy analysis for Euronimoes, Trominii and All Fives.

The names in `__all__`, and those of `dominolab.one_file`, are the whole public API. Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dominolab.analyses.stats.estimates import Estimate
    from dominolab.api.coaching import advise, review
    from dominolab.api.experiments import log
    from dominolab.api.games import replay, simulate, turns
    from dominolab.api.marks import rule, strategy
    from dominolab.api.own_games import check, new
    from dominolab.api.played import transcript
    from dominolab.api.position import Position
    from dominolab.api.questions import compare, sweep, tune
    from dominolab.api.reporting import report
    from dominolab.api.stored import load
    from dominolab.api.studies import study, tournament
    from dominolab.api.training import learn, train
    from dominolab.reports.finding import Finding
    from dominolab.sim.errors import DominolabError, InputError
    from dominolab.strategies.views.all_fives import AllFivesMove, AllFivesView
    from dominolab.strategies.views.euronimoes import EuronimoesMove, EuronimoesView
    from dominolab.strategies.views.trominii import TrominiiMove, TrominiiView
    from dominolab.web.server import play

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
    "check",
    "compare",
    "learn",
    "load",
    "log",
    "new",
    "play",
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

_NAMES_BY_MODULE = {
    "reports.finding": ["Finding"],
    "analyses.stats.estimates": ["Estimate"],
    "api.coaching": ["advise", "review"],
    "api.experiments": ["log"],
    "api.games": ["replay", "simulate", "turns"],
    "api.marks": ["rule", "strategy"],
    "api.own_games": ["check", "new"],
    "api.played": ["transcript"],
    "api.position": ["Position"],
    "api.questions": ["compare", "sweep", "tune"],
    "api.reporting": ["report"],
    "api.stored": ["load"],
    "api.studies": ["study", "tournament"],
    "api.training": ["learn", "train"],
    "sim.errors": ["DominolabError", "InputError"],
    "strategies.views.all_fives": ["AllFivesMove", "AllFivesView"],
    "strategies.views.euronimoes": ["EuronimoesMove", "EuronimoesView"],
    "strategies.views.trominii": ["TrominiiMove", "TrominiiView"],
    "web.server": ["play"],
}


def __getattr__(name: str) -> object:
    # Each name loads on first use, so that `dominolab --help` does not wait for NumPy, nor `simulate` for the studies.
    for module, names in _NAMES_BY_MODULE.items():
        if name in names:
            return getattr(import_module(f"dominolab.{module}"), name)
    raise AttributeError(f"module 'dominolab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
