"""The one mechanism behind the studies: a deal played with and without an intervention."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dominolab.analyses.estimates import Mean
from dominolab.analyses.lab import Lab
from dominolab.analyses.outcomes import Observations, Outcome, opponents, scaled_leads
from dominolab.analyses.question import Question
from dominolab.sim.results import CASE_COLUMN, WHOLE_WIN, Results
from dominolab.sim.setup import Setup

Cases = Sequence[int] | None


@dataclass(frozen=True)
class Effect:
    """What an intervention does for a seat. `cases` picks the deals by what the intervention met; None takes all."""

    with_it: Outcome
    without: Outcome

    def _total(self, outcome: Outcome, name: str, cases: Cases) -> Mean:
        if cases is None:
            return outcome[name]
        return sum((outcome[f"{name}|{case}"] for case in cases), outcome["nothing"])

    def frequency(self, cases: Cases) -> Mean:
        return self._total(self.without, "deals", cases)

    def deals(self, cases: Cases = None) -> int:
        return round(self.frequency(cases).value * self.without.deals)

    def change(self, name: str, cases: Cases = None) -> Mean:
        return (self._total(self.with_it, name, cases) - self._total(self.without, name, cases)) / self.frequency(cases)

    def lead(self, cases: Cases = None) -> Mean:
        return self.change("lead", cases) / len(opponents(self.without.setup, 0))

    def win_share(self, cases: Cases = None) -> Mean:
        return self.change("win", cases) / WHOLE_WIN


def branch(
    lab: Lab,
    question: Question,
    pairs: Sequence[tuple[Setup, Setup]],
    seat: int | None = 0,
    columns: Sequence[str] = (),
) -> list[Effect]:
    """The effect of each (with, without) pair on a seat, or with None on the seat that the intervention picked."""
    outcomes = lab.play(
        [setup for pair in pairs for setup in pair], question.seed, question.deals, _observer(seat, columns)
    )
    return [Effect(*outcomes[n : n + 2]) for n in range(0, len(outcomes), 2)]


def _observer(seat: int | None, columns: Sequence[str]) -> Callable[[Setup, Results], Observations]:
    def observe(setup: Setup, results: Results) -> Observations:
        cases = results[CASE_COLUMN] if setup.intervention.kind else np.zeros(len(results), np.int32)
        seats = range(setup.seats)
        if seat is None:
            return {
                "deals": np.ones(len(results), np.int8),
                "lead": np.choose(cases, [scaled_leads(setup, results, each) for each in seats]),
                "win": np.choose(cases, [results[f"win_share_{each}"] for each in seats]),
            }
        seen: dict[str, NDArray[Any]] = {
            "deals": np.ones(len(results), np.int8),
            "lead": scaled_leads(setup, results, seat),
            "win": results[f"win_share_{seat}"],
            **{name: results[name] for name in columns},
        }
        return seen | {
            f"{name}|{case}": values * (cases == case) for case in np.unique(cases) for name, values in seen.items()
        }

    return observe
