"""What a run of one setup shows: win shares, scores and leads by seat."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from dominolab.analyses.stats.estimates import Counts, Estimate, Mean, Tally, average
from dominolab.analyses.stats.verdicts import Judged
from dominolab.sim.core.game import Usage
from dominolab.sim.core.results import WHOLE_WIN, Results
from dominolab.sim.running.setup import Setup

Observations = Mapping[str, Counts]
Observer = Callable[[Setup, Results], Observations]


def scores_and_wins(setup: Setup, results: Results) -> Observations:
    return {name: results[name] for name in results.names if name.startswith(("score_", "win_share_"))}


def every_column(setup: Setup, results: Results) -> Observations:
    return {name: results[name] for name in results.names}


def seats_per_side(setup: Setup) -> int:
    """The seats of one side: 1 unless there are teams."""
    return setup.seats // setup.sides


def opponents(setup: Setup, seat: int) -> list[int]:
    return [other for other in range(setup.seats) if (other - seat) % setup.sides]


def scaled_leads(setup: Setup, results: Results, seat: int) -> NDArray[np.int64]:
    """A seat's lead in each game, times its number of opponents so that it stays whole."""
    scores = results[f"score_{seat}"].astype(np.int64)
    margins: NDArray[np.int64] = np.sum(
        [scores - results[f"score_{other}"] for other in opponents(setup, seat)], axis=0
    )
    return margins * setup.game.direction


class Outcome(Tally):
    def __init__(self, setup: Setup, deals: int) -> None:
        super().__init__(deals)
        self.setup = setup

    def win_share(self, seat: int) -> Mean:
        return self[f"win_share_{seat}"] / WHOLE_WIN

    def side_share(self, seat: int) -> Mean:
        """The win share of a seat together with its partner, if it has one."""
        return self.win_share(seat) * seats_per_side(self.setup)

    def judged_shares(self) -> list[Judged]:
        """Each side's wins, against a fair share. Of two sides, one's share follows from the other's."""
        sides = self.setup.sides
        comparisons = sides if sides > 2 else 1
        return [Judged.of_share(self.side_share(side), self.deals, 1 / sides, comparisons) for side in range(sides)]

    def score(self, seat: int) -> Mean:
        return self[f"score_{seat}"]

    def lead(self, seat: int) -> Mean:
        """How many points better a seat ends than the mean of its opponents. With no opponent, better than 0."""
        theirs = average(map(self.score, opponents(self.setup, seat))) if self.setup.sides > 1 else 0
        return (self.score(seat) - theirs) * self.setup.game.direction

    def usage_estimate(self, usage: Usage) -> Estimate:
        chances = min(self.deals, self.total(usage.per)) if usage.per else self.deals
        return self.usage(usage).share(chances) if usage.is_share and chances else self.usage(usage).estimate()

    def usage(self, usage: Usage) -> Mean:
        return self[usage.count] / self[usage.per] if usage.per else self[usage.count]


def challenger_share(outcomes: list[Outcome]) -> Mean:
    """The challenger's win share over the setups of `Question.challenges`."""
    return average(outcome.side_share(side) for side, outcome in enumerate(outcomes))


def half_time_leaders(results: Results) -> Observations:
    """The games that had a leader at half time, and those among them that the leader lost."""
    has_leader = results["half_time_lead"] > 0
    return {"led": has_leader, "overtaken": has_leader & (results["comeback"] > 0)}
