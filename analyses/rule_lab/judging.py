"""How one set of rules stands against a designer's goals."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from dominolab.analyses.findings import SHARE
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.goals import Brief, Goal
from dominolab.analyses.rule_lab.metrics import Metric
from dominolab.analyses.stats.estimates import Estimate

MET, CLOSE, MISSED = "met", "too close to call", "missed"


@dataclass(frozen=True)
class Standing:
    """How one candidate stands against one goal, at the worst of the metrics that the goal covers."""

    goal: str
    metric: str
    unit: str
    value: Estimate
    bound: float
    room: float  # how far inside the goal; negative is outside
    shortfall: float  # the sum of the misses, relative to the size of the goal
    verdict: str


@dataclass(frozen=True)
class Trial:
    settings: dict[str, Any]
    distance: int
    deals: int
    standings: list[Standing]

    @property
    def verdict(self) -> str:
        verdicts = {standing.verdict for standing in self.standings}
        return MISSED if MISSED in verdicts else CLOSE if CLOSE in verdicts else MET

    def rank(self) -> tuple[bool, float, int, float]:
        """Goals clearly met come first, and then the smallest change."""
        shortfall = sum(each.shortfall for each in self.standings)
        return self.verdict != MET, shortfall, self.distance, -min(each.room for each in self.standings)


def distance(before: Any, after: Any) -> int:
    """The size of a change: steps in numbers, item by item in lists, and 1 for anything else."""
    if type(before) is int and type(after) is int:
        return abs(before - after)
    if type(before) is int and isinstance(after, tuple):
        before = (before,) * len(after)
    if isinstance(before, tuple) and isinstance(after, tuple) and type(before[0]) is int:
        return sum(distance(a, b) for a, b in zip_longest(before, after))
    return int(before != after)


def judge(
    brief: Brief,
    question: Question,
    settings: dict[str, Any],
    metrics: Mapping[str, Metric],
    base: Mapping[str, Metric],
) -> Trial:
    standings = [_standing(goal, metrics, base, question.deals) for goal in brief.goals]
    resolved = question.setup().resolved
    size = sum(distance(getattr(resolved, name), value) for name, value in settings.items())
    return Trial(settings, size, question.deals, standings)


def _standing(goal: Goal, metrics: Mapping[str, Metric], base: Mapping[str, Metric], deals: int) -> Standing:
    rooms, name = goal.room(metrics, base), f"{goal.pattern} {goal.text}"
    if not rooms or any(math.isnan(room.value) for room in rooms.values()):
        unknown = Estimate(math.nan, math.nan, math.nan)
        return Standing(name, goal.pattern, SHARE, unknown, math.nan, -math.inf, math.inf, MISSED)
    intervals = [
        room.estimate() if goal.from_base else goal.room_at(metrics[key].estimate(key, deals))
        for key, room in rooms.items()
    ]
    is_outside, is_inside = any(each.high < 0 for each in intervals), all(each.low >= 0 for each in intervals)
    worst = min(rooms, key=lambda key: rooms[key].value)
    metric, room = metrics[worst], rooms[worst].value
    size_of_goal = max(abs(goal.bound), 0.05 if metric.unit == SHARE else 0.5)
    return Standing(
        goal=name,
        metric=worst,
        unit=metric.unit,
        value=metric.estimate(worst, deals),
        bound=metric.mean.value - room * goal.direction,
        room=room,
        shortfall=sum(max(-each.value, 0) for each in rooms.values()) / size_of_goal,
        verdict=MISSED if is_outside else MET if is_inside else CLOSE,
    )
