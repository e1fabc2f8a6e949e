"""How one set of rules stands against a designer's goals."""

import math
from dataclasses import dataclass

from dominolab.analyses.rule_lab.axes import Variant, distance
from dominolab.analyses.rule_lab.goals import Brief, Goal
from dominolab.analyses.rule_lab.profiles import Preparation, Profile
from dominolab.analyses.stats.estimates import NO_ESTIMATE, Estimate

MET, CLOSE, MISSED = "met", "too close to call", "missed"


@dataclass(frozen=True)
class GoalStanding:
    """How one candidate stands against one goal, at the worst of the metrics that the goal covers."""

    goal: Goal
    metric: str
    value: Estimate
    bound: float
    room: float  # how far inside the goal; negative is outside
    shortfall: float  # the sum of the misses, relative to the size of the goal
    verdict: str
    deals_to_settle: float  # at which a verdict that is too close to call would be clear, if the figure stayed put


@dataclass(frozen=True)
class JudgedVariant:
    settings: Variant
    distance: int
    deals: int
    standings: list[GoalStanding]
    preparation: Preparation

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


def judge(brief: Brief, settings: Variant, profile: Profile, base: Profile) -> JudgedVariant:
    present = base.outcome.setup.resolved
    size = sum(distance(present.value_of(name), value) for name, value in settings.items())
    standings = [_standing(goal, profile, base) for goal in brief.goals]
    return JudgedVariant(settings, size, profile.outcome.deals, standings, profile.preparation)


def _standing(goal: Goal, profile: Profile, base: Profile) -> GoalStanding:
    rooms = goal.room(profile, base)
    if not rooms or any(math.isnan(room.mean) for room in rooms.values()):
        return GoalStanding(goal, goal.pattern, NO_ESTIMATE, math.nan, -math.inf, math.inf, MISSED, math.inf)
    is_outside = any(room.high < 0 for room in rooms.values())
    is_inside = all(room.low >= 0 for room in rooms.values())
    worst = min(rooms, key=lambda key: rooms[key].mean)
    metric, room = goal.covered(profile)[worst], rooms[worst]
    size_of_goal = max(abs(goal.bound), 0.05 if goal.is_share else 0.5)
    reach = (room.high - room.low) / 2
    return GoalStanding(
        goal=goal,
        metric=worst,
        value=metric.estimate(),
        bound=metric.value - room.mean * goal.direction,
        room=room.mean,
        shortfall=sum(max(-each.mean, 0) for each in rooms.values()) / size_of_goal,
        verdict=MISSED if is_outside else MET if is_inside else CLOSE,
        deals_to_settle=profile.outcome.deals * (reach / room.mean) ** 2 if room.mean else math.inf,
    )
