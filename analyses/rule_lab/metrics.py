"""The design metrics: the figures by which one set of rules is judged against another."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Estimate, Mean
from dominolab.analyses.stats.ratings import ELO_PER_LOG_ODDS
from dominolab.analyses.stats.verdicts import WINS, Judged, Scale
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Usage

FAIRNESS = "seat_gap"
SKILL = "skill_rating"
SKILL_DEPTH = "skill_depth"
SKILL_METRICS = (SKILL, SKILL_DEPTH)
# Teams change the meaning of these.
DEPENDS_ON_SIDES = (FAIRNESS, "lead_gap", *SKILL_METRICS, "ties", "score_spread", "comebacks")
MEAN_SCORE = "mean_score"
WITHOUT_OPPONENTS = (MEAN_SCORE, "length", "score_spread")  # all that is measured where nobody plays against anyone
IN_DOUBT = 3  # standard errors within which another pair of seats may be the one that is furthest apart
RATING_PER_SHARE = 4 * ELO_PER_LOG_ODDS  # between two sides that are nearly level


@dataclass(frozen=True)
class MetricKind:
    """How a change in a metric is judged."""

    is_share: bool
    scale: Scale = WINS  # for a number, as a part of its yardstick
    better: int = 0  # +1 if designers want it higher, -1 if lower
    least_yardstick: float = 0.1  # keeps a tiny change in a tiny number from counting as large
    own: str | None = None  # for a designer's own metric: its description, which may be empty


COMMON_KINDS = {
    # A seat that gains 2 wins in 100 from another opens a gap of 4.
    FAIRNESS: MetricKind(True, WINS.times(2), better=-1),
    # As parts of the spread of scores, these open about the same gaps in wins as those above.
    "lead_gap": MetricKind(False, Scale(0.05, 0.18)),
    "first_seat_win_share": MetricKind(True),
    # The rating grows with the rate of slips, which we chose. A change is judged as a part of it, so that cancels.
    SKILL: MetricKind(False, Scale(0.1, 0.25), better=1, least_yardstick=WINS.slight * RATING_PER_SHARE / 0.1),
    SKILL_DEPTH: MetricKind(True),
    "ties": MetricKind(True, Scale(0.01, 0.03), better=-1),
    "length": MetricKind(False, Scale(0.03, 0.15)),
    "score_spread": MetricKind(False, Scale(0.05, 0.2)),
    "comebacks": MetricKind(True),
    MEAN_SCORE: MetricKind(False, Scale(0.05, 0.18)),  # as a part of the spread of scores
}


@dataclass(frozen=True)
class Metric:
    """One figure of one set of rules. It has no verdict; its change from other rules is a `Judged`.

    It is the largest of some means. Only a gap has several: one for each pair of seats that may be furthest apart.
    """

    kind: MetricKind
    means: Sequence[Mean]
    deals: int
    pairs: int = 0  # of seats, if it is a gap
    yardstick: float = 0.0  # what a change is set against, if not the value itself

    @classmethod
    def of_gap(cls, kind: MetricKind, by_side: Sequence[Mean], deals: int, yardstick: float = 0.0) -> "Metric":
        """The best side's figure less the worst side's."""
        differences = [a - b for a in by_side for b in by_side if a is not b]
        top = max(differences, key=lambda each: each.value)
        rivals = [each for each in differences if (top - each).value < IN_DOUBT * (top - each).standard_error]
        return cls(kind, [top, *rivals], deals, math.comb(len(by_side), 2), yardstick)

    @property
    def value(self) -> float:
        return max(mean.value for mean in self.means)

    def estimate(self) -> Estimate:
        if not self.pairs:
            return self.means[0].share(self.deals) if self.kind.is_share else self.means[0].estimate()
        mean, low, high = map(max, zip(*(mean.estimate(self.pairs) for mean in self.means), strict=True))
        return Estimate(mean, max(low, 0.0), high)

    def change_from(self, before: "Metric", comparisons: int = 1) -> Estimate:
        """Near fairness it is not known which seat is ahead, so the interval holds for each that may be."""
        comparisons *= math.ceil(max(len(self.means), len(before.means)) / 2)
        changes = np.array([[(new - old).estimate(comparisons) for old in before.means] for new in self.means])
        mean, low, high = changes[..., 0], changes[..., 1], changes[..., 2]
        return Estimate(float(mean.max(0).min()), float(low.max(0).min()), float(high.min(1).max()))

    def judged_against(self, before: "Metric", comparisons: int = 1) -> Judged:
        joint = self.change_from(before, comparisons)
        return Judged(self.change_from(before), self.deals, before.scale(), joint=joint)

    def scale(self) -> Scale:
        """The changes that are slight and large, in the metric's own unit."""
        if self.kind.is_share:
            return self.kind.scale
        return self.kind.scale.times(max(self.yardstick or abs(self.value), self.kind.least_yardstick))


def usages_of(question: Question) -> Sequence[Usage]:
    seats = len(question.players)
    return ConfiguredGame(question.game, question.rules.at_size(seats), seats).usages


def design_kinds(question: Question) -> dict[str, MetricKind]:
    """The metrics that the rule lab shows for these rules."""
    seats = len(question.players)
    if question.rules.at_size(seats).sides(seats) == 1:
        kinds = {key: COMMON_KINDS[key] for key in WITHOUT_OPPONENTS}
    else:
        kinds = {key: kind for key, kind in COMMON_KINDS.items() if key != MEAN_SCORE}
    for usage in usages_of(question):
        kinds[usage.key] = MetricKind(True, Scale(0.01, 0.05)) if usage.is_share else MetricKind(False, Scale(0.1, 0.5))
    return kinds


def column_names(question: Question) -> dict[str, str]:
    """The columns of the table of games, by the names that goals have for their means."""
    taken = design_kinds(question)
    return {f"{column}_per_game" if column in taken else column: column for column in question.setup().columns}


def column_kinds(question: Question) -> dict[str, MetricKind]:
    return {
        name: MetricKind(is_share=column == "tie" or column.startswith("win_share_"))
        for name, column in column_names(question).items()
    }


def judged_as(key: str) -> str:
    """The metric whose verdict this one takes. The wins behind the rating for skill take the rating's, to agree."""
    return SKILL if key == SKILL_DEPTH else key
