"""The one mechanism behind the studies: a deal played with and without an intervention."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import MIN_DEALS, Estimate, Mean, average, total
from dominolab.analyses.stats.outcomes import (
    Observations,
    Outcome,
    every_column,
    opponents,
    scores_and_wins,
    seats_per_side,
)
from dominolab.analyses.stats.verdicts import Judged
from dominolab.sim.core.results import CASE_COLUMN, WHOLE_WIN, Results
from dominolab.sim.running.setup import Setup

Cases = Sequence[int] | None  # picks the deals by what the intervention met; None takes them all


class Gain(NamedTuple):
    """What a change does for a side. Its verdict goes by the wins."""

    wins: Judged
    points: Estimate  # of lead, so that more is better in every game


@dataclass(frozen=True)
class Effect:
    """What an intervention does for a seat."""

    with_it: Outcome
    without: Outcome

    def frequency(self, cases: Cases) -> Mean:
        return _within(self.without, "deals", cases)

    def deals(self, cases: Cases = None) -> int:
        return round(self.frequency(cases).value * self.without.deals)

    def change(self, column: str, cases: Cases = None) -> Mean:
        return (_within(self.with_it, column, cases) - _within(self.without, column, cases)) / self.frequency(cases)

    def lead(self, cases: Cases = None, seat: int = 0) -> Mean:
        setup = self.without.setup
        changes = [self.change(f"score_{other}", cases) for other in opponents(setup, seat)]
        theirs = average(changes) if changes else 0
        return (self.change(f"score_{seat}", cases) - theirs) * setup.game.direction

    def wins(self, cases: Cases = None, seat: int = 0) -> Mean:
        """The change in the wins of a seat together with its partner, if it has one."""
        return self.change(f"win_share_{seat}", cases) / WHOLE_WIN * seats_per_side(self.without.setup)

    def gain(self, cases: Cases = None, comparisons: int = 1) -> Gain:
        """For the first seat. Cases that are too rare get no verdict."""
        wins = Judged.of_change(self.wins(cases), self.without.deals, comparisons=comparisons)
        if self.deals(cases) < MIN_DEALS:
            wins = Judged(Estimate(wins.value, math.nan, math.nan), wins.deals)
        return Gain(wins, self.lead(cases).estimate())

    def for_picked_seat(self, measure: Callable[["Effect", Cases, int], Mean]) -> Mean:
        """`Effect.lead` or `Effect.wins`, where each deal's case is the seat that the intervention picked."""
        seats = [seat for seat in range(self.without.setup.seats) if self.deals([seat])]
        return total(measure(self, [seat], seat) * self.frequency([seat]) for seat in seats)


def _within(outcome: Outcome, column: str, cases: Cases) -> Mean:
    """The mean over all deals of a column that is taken as zero outside the cases."""
    return outcome[column] if cases is None else total(outcome[f"{column}|{case}"] for case in cases)


def _by_case(setup: Setup, results: Results) -> Observations:
    seen = {"deals": np.ones(len(results), np.int8), **every_column(setup, results)}
    if not setup.intervention.kind:
        return seen
    split = ["deals", *scores_and_wins(setup, results)]
    met = {case: results[CASE_COLUMN] == case for case in np.unique(results[CASE_COLUMN])}
    return seen | {f"{name}|{case}": seen[name] * is_met for case, is_met in met.items() for name in split}


def untouched(lab: Lab, question: Question) -> Outcome:
    """The question's deals with no intervention. The lab remembers them for the branches that need them too."""
    return lab.play([question.setup()], question.seed, question.deals, _by_case)[0]


def branch(lab: Lab, question: Question, pairs: Sequence[tuple[Setup, Setup]]) -> list[Effect]:
    """The effect of each (with, without) pair."""
    outcomes = lab.play([setup for pair in pairs for setup in pair], question.seed, question.deals, _by_case)
    return [Effect(*outcomes[n : n + 2]) for n in range(0, len(outcomes), 2)]
