"""How far a report has come."""

from collections.abc import Sequence

from dominolab.analyses.lab import Lab


class Overall:
    """Steps of known cost, in the seconds of play that the lab counts."""

    def __init__(self, lab: Lab, costs: Sequence[float]) -> None:
        self._lab, self._costs = lab, costs
        self._steps_done, self._work_before = 0, lab.work

    def step_done(self) -> None:
        self._steps_done, self._work_before = self._steps_done + 1, self._lab.work

    def fraction(self) -> float:
        done, this_step = sum(self._costs[: self._steps_done]), sum(self._costs[self._steps_done :][:1])
        return (done + min(self._lab.work - self._work_before, this_step)) / sum(self._costs)
