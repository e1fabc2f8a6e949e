"""How one set of rules stands against a designer's goals."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dominolab.analyses.rule_lab.axes import Variant
from dominolab.analyses.rule_lab.goals import Goal
from dominolab.analyses.rule_lab.profiles import Preparation, Profile
from dominolab.analyses.stats.estimates import NO_ESTIMATE, Estimate

MET, CLOSE, MISSED = "met", "too close to call", "missed"

Rank = tuple[int, float, int, float]


@dataclass(frozen=True)
class GoalStanding:
    """How one variant stands against one goal, at the worst of the metrics that the goal covers."""

    goal: Goal
    metric: str
    value: Estimate
    bound: float
    margin: float  # how far inside the goal; negative is outside
    shortfall: float  # the sum of the misses, relative to the size of the goal
    verdict: str
    deals_to_settle: float  # at which a verdict that is too close to call would be clear, if the figure stayed put


@dataclass(frozen=True)
class JudgedAtSize:
    """A variant at one size of table."""

    settings: Variant  # those from the space that hold only at this size
    handicap: Variant  # the starting points that were found from the scores, if any
    distance: int  # of those two from the present rules
    standings: list[GoalStanding]
    preparation: Preparation
    refined_handicap: Variant  # found again from all of these games, where that was asked for; else `handicap`

    def rank(self) -> Rank:
        return _rank(self.standings, self.distance)


@dataclass(frozen=True)
class JudgedVariant:
    shared: Variant  # the settings for every size of table
    shared_distance: int
    sizes: Sequence[JudgedAtSize]
    deals: int  # at each size

    @property
    def without_handicaps(self) -> Variant:
        """The variant as the space gave it."""
        return self.shared | {name: value for size in self.sizes for name, value in size.settings.items()}

    @property
    def settings(self) -> Variant:
        return self.without_handicaps | {name: value for size in self.sizes for name, value in size.handicap.items()}

    @property
    def distance(self) -> int:
        return self.shared_distance + sum(size.distance for size in self.sizes)

    @property
    def standings(self) -> list[GoalStanding]:
        return [standing for size in self.sizes for standing in size.standings]

    @property
    def verdict(self) -> str:
        return worst_verdict(self.standings)

    def rank(self) -> Rank:
        return _rank(self.standings, self.distance)


def worst_verdict(standings: Sequence[GoalStanding]) -> str:
    verdicts = {standing.verdict for standing in standings}
    return MISSED if MISSED in verdicts else CLOSE if CLOSE in verdicts else MET


def _rank(standings: Sequence[GoalStanding], distance: int) -> Rank:
    """Goals clearly met come first, then the nearest miss, and then the smallest change."""
    return (
        (MET, CLOSE, MISSED).index(worst_verdict(standings)),
        sum(each.shortfall for each in standings),
        distance,
        -min((each.margin for each in standings), default=0),
    )


def standing(goal: Goal, profile: Profile, base: Callable[[], Profile]) -> GoalStanding:
    """`base` gives the present rules on the same deals. It is called only if the goal refers to them."""
    metrics = goal.covered(profile)
    if goal.from_base:
        was = goal.covered(base())
        values = {key: metric.change_from(was[key]) for key, metric in metrics.items() if key in was}
    else:
        values = {key: metric.estimate() for key, metric in metrics.items()}
    margins = {key: _margin(goal, value) for key, value in values.items()}
    if not margins or any(math.isnan(margin.mean) for margin in margins.values()):
        return GoalStanding(goal, goal.pattern, NO_ESTIMATE, math.nan, -math.inf, math.inf, MISSED, math.inf)
    is_outside = any(margin.high < 0 for margin in margins.values())
    is_inside = all(margin.low >= 0 for margin in margins.values())
    worst = min(margins, key=lambda key: margins[key].mean)
    margin = margins[worst]
    half_width = margin.half_width
    return GoalStanding(
        goal=goal,
        metric=worst,
        value=metrics[worst].estimate(),
        bound=metrics[worst].value - margin.mean * goal.direction,
        margin=margin.mean,
        shortfall=sum(max(-each.mean, 0) for each in margins.values()) / goal.size,
        verdict=MISSED if is_outside else MET if is_inside else CLOSE,
        deals_to_settle=profile.outcome.deals * (half_width / margin.mean) ** 2 if margin.mean else math.inf,
    )


def _margin(goal: Goal, value: Estimate) -> Estimate:
    mean, *ends = ((number - goal.bound) * goal.direction for number in value)
    return Estimate(mean, *sorted(ends))
