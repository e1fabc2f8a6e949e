"""Does each seat win its fair share, and if not, which rules are the cause?

A *table* here is a number of players. A *side* is a seat together with its partner, if it has one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from itertools import pairwise

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.verdicts import WINS, Judged
from dominolab.analyses.studies.branching import Gain, branch, untouched
from dominolab.analyses.studies.checks import Checked, check, half_width_of_difference
from dominolab.analyses.studies.plan import StudyPlan
from dominolab.sim.core.game import Changes

OTHER_TABLE_SHARE = 1 / 4  # of the deals, to start with, for each number of players other than the question's
CAUSE_SHARE = 1 / 4  # of the deals, for each rule that `_causes` undoes


class Cause(Enum):
    """The causes that every game can have. A game's own are named by its `seat_rules`."""

    ORDER_OF_PLAY = auto()
    HANDICAP = auto()


@dataclass(frozen=True)
class SeatShares:
    """How the sides fare at a table of one size."""

    question: Question
    wins: Sequence[Judged]  # by side
    leads: Sequence[Estimate]

    @property
    def seats(self) -> int:
        return len(self.question.players)

    @property
    def sides_to_judge(self) -> range:
        """Every side, or of two only the first, since their win shares add up to 1."""
        return range(len(self.wins) if len(self.wins) > 2 else 1)

    @property
    def least_fair_side(self) -> int:
        """A side that is clearly unfair ranks above unknown, and that above fair. Distance breaks ties."""

        def unfairness(side: int) -> tuple[bool, bool, float]:
            wins = self.wins[side]
            return wins.verdict.direction != 0, not wins.is_known, abs(wins.distance)

        return max(self.sides_to_judge, key=unfairness)

    @property
    def furthest(self) -> Judged:
        return self.wins[self.least_fair_side]


@dataclass(frozen=True)
class SeatStudy:
    own: SeatShares  # the question's table
    tables: Sequence[SeatShares]  # all of them, from the smallest
    causes: Mapping[int, Mapping[Cause | str, Gain]]  # by seats, for that table's `least_fair_side`
    checks: Mapping[int, Mapping[int, Checked]]  # by seats, then by side


def seat_shares(lab: Lab, question: Question) -> SeatShares:
    outcome = untouched(lab, question)
    leads = [outcome.lead(side).estimate() for side in range(outcome.setup.sides)]
    return SeatShares(question, outcome.judged_shares(), leads)


def every_table(lab: Lab, plan: StudyPlan) -> list[SeatShares]:
    """The shares for each number of players that the plan covers, with the question's own first."""
    own = len(plan.question.players)
    plans = [plan, *(plan.at_table(seats).starting_at(OTHER_TABLE_SHARE) for seats in plan.tables if seats != own)]
    return [each.run(partial(seat_shares, lab), lambda table: table.wins) for each in plans]


def least_fair(own: SeatShares, tables: Sequence[SeatShares]) -> SeatShares:
    """The question's own table, unless another is clearly less fair, and by enough to matter."""
    unfair = [table for table in tables if table.furthest.verdict.direction]
    worst = max(unfair, key=lambda table: abs(table.furthest.distance), default=own)
    if not own.furthest.verdict.direction:
        return worst
    excess = abs(worst.furthest.distance) - abs(own.furthest.distance)
    return worst if excess > max(WINS.slight, half_width_of_difference(worst.furthest, own.furthest)) else own


def _levelling(question: Question) -> Changes:
    """The settings that take away any handicap in points or chips."""
    chips, levelled = question.game.chips, {}
    for name in ("start_points", *([chips.start] if chips else [])):
        start = question.setup().resolved.by_seat(name, len(question.players))
        if len(set(start)) > 1:
            levelled[name] = round(sum(start) / len(start))
    return levelled


def _causes(lab: Lab, plan: StudyPlan, table: SeatShares) -> dict[Cause | str, Gain]:
    """Split the least fair side's distance from a fair share among its causes, by undoing one rule after another.

    What remains when all are undone is put down to the order of play.
    """
    side, outcome = table.least_fair_side, untouched(lab, table.question)
    undoings: dict[Cause | str, Changes] = {Cause.HANDICAP: _levelling(table.question)}
    undoings.update(table.question.game.seat_rules)
    steps = [plan.scaled(CAUSE_SHARE).question]
    for undoing in undoings.values():
        steps.append(steps[-1].changed(undoing))
    effects = branch(lab, steps[0], [(before.setup(), after.setup()) for before, after in pairwise(steps)])
    parts = {
        cause: (effect.wins(seat=side), effect.lead(seat=side))
        for cause, effect in zip(undoings, effects, strict=True)
        if effect.with_it is not effect.without  # they are one object if undoing the rule changed no setting
    }
    wins_left, points_left = outcome.side_share(side) - table.question.fair_share, outcome.lead(side)
    for wins, points in parts.values():
        wins_left, points_left = wins_left - wins, points_left - points
    parts = {Cause.ORDER_OF_PLAY: (wins_left, points_left), **parts}
    return {
        cause: Gain(Judged.of_change(wins, steps[0].deals, comparisons=len(parts)), points.estimate())
        for cause, (wins, points) in parts.items()
    }


def check_table(lab: Lab, plan: StudyPlan, table: SeatShares) -> dict[int, Checked]:
    def by_side(shares: SeatShares) -> dict[int, Judged]:
        return {side: shares.wins[side] for side in shares.sides_to_judge}

    if not table.question.are_alike:
        return {}  # the shares mix seat and skill, so there is no verdict to check
    at_table = plan.at_table(table.seats)
    return check(at_table, by_side(table), lambda question: by_side(seat_shares(lab, question)), plan.tries_readings)


def measure(lab: Lab, plan: StudyPlan) -> SeatStudy:
    """The causes and the checks are for the question's own table, and for the least fair."""
    tables = every_table(lab, plan)
    own = tables[0]
    if not plan.question.are_alike:
        return SeatStudy(own, tables, {}, {})
    closer = {table.seats: table for table in (own, least_fair(own, tables))}
    return SeatStudy(
        own,
        sorted(tables, key=lambda table: table.seats),
        {seats: _causes(lab, plan.at_table(seats), table) for seats, table in closer.items()},
        {seats: check_table(lab, plan, table) for seats, table in closer.items()},
    )
