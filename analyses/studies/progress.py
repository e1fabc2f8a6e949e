"""How far a report has come."""

from collections.abc import Sequence

from dominolab.analyses.lab import Lab


class Overall:
    """Steps of known cost, in the seconds of play that the lab counts."""

    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self._costs_to_come: list[float] = []
        self._share_done = 0.0
        self._work_before = lab.work

    def expect(self, costs: Sequence[float]) -> None:
        """Give the costs of all the steps that are still to come. They share what is left, so nothing goes back."""
        self._costs_to_come = list(costs)

    def step_done(self) -> None:
        self._share_done = self._share_after(self._costs_to_come[0])
        del self._costs_to_come[0]
        self._work_before = self._lab.work

    def fraction(self) -> float:
        if not self._costs_to_come:
            return self._share_done
        return self._share_after(min(self._lab.work - self._work_before, self._costs_to_come[0]))

    def _share_after(self, work: float) -> float:
        return self._share_done + (1 - self._share_done) * work / sum(self._costs_to_come)
