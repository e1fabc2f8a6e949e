"""Base rules and a variant, on the same deals."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import MAX_GAMES, Question
from dominolab.analyses.rule_lab.metrics import (
    COMMON_KINDS,
    DEPENDS_ON_SIDES,
    FAIRNESS,
    MEAN_SCORE,
    SKILL,
    SKILL_DEPTH,
    judged_as,
)
from dominolab.analyses.rule_lab.profiles import Measuring, Profile, measure
from dominolab.analyses.stats.estimates import Mean, total
from dominolab.analyses.stats.outcomes import Outcome
from dominolab.analyses.stats.precision import PILOT_DEALS, deals_for_precision, measure_enough
from dominolab.analyses.stats.verdicts import Judged, Scale

# Every comparison asks about these, so they are judged on their own, as the designer's own metrics are. The rest are
# searched for whatever changed, and their verdicts allow for their number.
MAIN_METRICS = (FAIRNESS, "first_seat_win_share", SKILL, SKILL_DEPTH, MEAN_SCORE)
# Two networks that taught themselves the very same Euronimoes differed by twice a slight change in how often they drew
# blind. So between two such networks, a change in how a mechanism is used must be this many times as large.
HABITS = 3


@dataclass(frozen=True)
class SideChange:
    """One side under both sets of rules."""

    shares: tuple[Mean, Mean]  # of the wins, before and after
    scores: tuple[Mean, Mean]
    share_change: Judged


@dataclass(frozen=True)
class Comparison:
    """Each profile has its own game and rules. They share the deals and the number of players."""

    before: Profile
    after: Profile

    @property
    def are_regrouped(self) -> bool:
        """Whether only one of the two sets of rules has partners."""
        return self.before.sides != self.after.sides

    @cached_property
    def changes(self) -> dict[str, Judged]:
        """For each metric that means the same under both sets of rules."""
        old, new = self.before.metrics, self.after.metrics
        unlike = set(DEPENDS_ON_SIDES if self.are_regrouped else ())
        if _scoring_rules(self.before) != _scoring_rules(self.after):
            # Who leads at half time depends on whether a rule is written to pay as it goes or at the end.
            unlike.add("comebacks")
        keys = [key for key in new if key in old and key not in unlike]
        searched = [key for key in keys if key not in MAIN_METRICS and new[key].kind.own is None]
        changes = {key: new[key].judged_against(old[key], len(searched) if key in searched else 1) for key in keys}
        if self.before.preparation.self_taught_network != self.after.preparation.self_taught_network:
            for key in changes.keys() - COMMON_KINDS.keys():
                slight, large = changes[key].scale
                changes[key] = replace(changes[key], scale=Scale(slight * HABITS, max(large, slight * HABITS)))
        return changes

    @cached_property
    def sides(self) -> list[SideChange]:
        """If only one set of rules has partners, the other's players are added up in the same pairs."""
        count = min(self.before.sides, self.after.sides)

        def both(figure: Callable[[Outcome, int], Mean], side: int) -> tuple[Mean, Mean]:
            before, after = (total(profile.by_side(figure)[side::count]) for profile in (self.before, self.after))
            return before, after

        sides = []
        for side in range(count):
            before, after = both(Outcome.side_share, side)
            change = Judged.of_change(after - before, self.after.outcome.deals, comparisons=max(count - 1, 1))
            sides.append(SideChange((before, after), both(Outcome.score, side), change))
        return sides

    @property
    def most_shifted_side(self) -> int | None:
        """The side whose wins changed most, if any changed by enough to notice. Of two that are level, the first."""
        moved = [number for number, side in enumerate(self.sides) if side.share_change.verdict.direction]
        if self.are_regrouped or len(self.sides) == 1 or not moved:
            return None
        return max(moved, key=lambda number: round(abs(self.sides[number].share_change.value), 6))

    def merit(self, key: str) -> int:
        """+1 if the metric got noticeably better, -1 if noticeably worse, and otherwise 0."""
        key = judged_as(key)
        return self.after.metrics[key].kind.better * self.changes[key].verdict.direction


def _scoring_rules(profile: Profile) -> set[str]:
    """The names of the custom rules that gave points."""
    effects = profile.rule_effects()
    return {rule.name for rule in profile.question.rules.custom if rule.kind != "allow" and effects[rule.name]}


def is_exactly_zero(change: Judged) -> bool:
    """Whether the same deals gave the same figure. One deal gives no interval."""
    mean, low, high = change.estimate
    return mean == 0 and (low == high == 0 or math.isnan(low))


def compare(lab: Lab, base: Question, variant: Question, measuring: Measuring) -> Comparison:
    lab.label = f"Base rules, table of {len(base.players)}"
    before = measure(lab, base, measuring)
    lab.label = f"Variant, table of {len(variant.players)}"
    return Comparison(before, measure(lab, variant, measuring))


def compare_to_precision(
    lab: Lab, base: Question, variant: Question, measuring: Measuring, precision: float
) -> Comparison:
    """On enough deals to give the change in every side's wins to within `precision`."""

    def needed(found: Comparison) -> int:
        changes = [side.share_change.estimate for side in found.sides]
        return deals_for_precision(changes, found.after.outcome.deals, precision)

    def on(deals: int) -> Comparison:
        return compare(lab, base.sized(deals), variant.sized(deals), measuring)

    return measure_enough(on, needed, PILOT_DEALS, MAX_GAMES)
