"""The public functions. The command line calls the same ones."""

from dominolab.analyses.findings import Finding
from dominolab.analyses.stats.estimates import Estimate
from dominolab.api.coaching import advise, review
from dominolab.api.games import load, replay, simulate, turns
from dominolab.api.played import transcript
from dominolab.api.position import Position
from dominolab.api.questions import compare, study, sweep, tournament, tune
from dominolab.api.reporting import report
from dominolab.api.training import learn, train
from dominolab.sim.errors import DominolabError, InputError
from dominolab.strategies.custom.marks import rule, strategy

__all__ = [
    "DominolabError",
    "Estimate",
    "Finding",
    "InputError",
    "Position",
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
