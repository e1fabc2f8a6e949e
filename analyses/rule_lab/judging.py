"""How one set of rules stands against a designer's goals."""

import math
from dataclasses import dataclass
from itertools import zip_longest

from dominolab.analyses.findings import SHARE
from dominolab.analyses.rule_lab.axes import Variant
from dominolab.analyses.rule_lab.goals import Brief, Goal
from dominolab.analyses.rule_lab.metrics import Profile
from dominolab.analyses.stats.estimates import NO_ESTIMATE, Estimate

MET, CLOSE, MISSED = "met", "too close to call", "missed"


@dataclass(frozen=True)
class Standing:
    """How one candidate stands against one goal, at the worst of the metrics that the goal covers."""

    goal: Goal
    metric: str
    label: str
    unit: str
    value: Estimate
    bound: float
    room: float  # how far inside the goal; negative is outside
    shortfall: float  # the sum of the misses, relative to the size of the goal
    verdict: str


@dataclass(frozen=True)
class Trial:
    settings: Variant
    distance: int
    deals: int
    standings: list[Standing]
    adapted: bool

    @property
    def verdict(self) -> str:
        verdicts = {standing.verdict for standing in self.standings}
        return MISSED if MISSED in verdicts else CLOSE if CLOSE in verdicts else MET

    def rank(self) -> tuple[int, float, int, float]:
        """Goals clearly met come first, and then the smallest change."""
        shortfall = sum(each.shortfall for each in self.standings)
        return (
            (MET, CLOSE, MISSED).index(self.verdict),
            shortfall,
            self.distance,
            -min(each.room for each in self.standings),
        )


def distance(before: object, after: object) -> int:
    """The size of a change: steps in numbers, item by item in lists, and 1 for anything else."""
    if type(before) is int and type(after) is int:
        return abs(before - after)
    if type(before) is int and isinstance(after, tuple):
        before = (before,) * len(after)
    if isinstance(before, tuple) and isinstance(after, tuple) and before and type(before[0]) is int:
        return sum(distance(a, b) for a, b in zip_longest(before, after))
    return int(before != after)


def judge(brief: Brief, settings: Variant, profile: Profile, base: Profile) -> Trial:
    present = base.outcome.setup.resolved
    size = sum(distance(present.value_of(name), value) for name, value in settings.items())
    standings = [_standing(goal, profile, base) for goal in brief.goals]
    return Trial(settings, size, profile.outcome.deals, standings, profile.adapted)


def _standing(goal: Goal, profile: Profile, base: Profile) -> Standing:
    rooms = goal.room(profile, base)
    if not rooms or any(math.isnan(room.mean) for room in rooms.values()):
        return Standing(goal, goal.pattern, goal.pattern, SHARE, NO_ESTIMATE, math.nan, -math.inf, math.inf, MISSED)
    is_outside, is_inside = any(it.high < 0 for it in rooms.values()), all(it.low >= 0 for it in rooms.values())
    worst = min(rooms, key=lambda key: rooms[key].mean)
    metric, room = goal.covered(profile)[worst], rooms[worst].mean
    size_of_goal = max(abs(goal.bound), 0.05 if metric.kind.unit == SHARE else 0.5)
    return Standing(
        goal=goal,
        metric=worst,
        label=metric.kind.label,
        unit=metric.kind.unit,
        value=metric.estimate(),
        bound=metric.value - room * goal.direction,
        room=room,
        shortfall=sum(max(-each.mean, 0) for each in rooms.values()) / size_of_goal,
        verdict=MISSED if is_outside else MET if is_inside else CLOSE,
    )
