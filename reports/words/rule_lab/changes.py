"""What a change of rules does to each metric, as a phrase for a sentence and as a verdict for a table."""

import math
from dataclasses import dataclass

from dominolab.analyses.rule_lab.compare import Comparison, is_exactly_zero
from dominolab.analyses.rule_lab.metrics import COMMON_KINDS, FAIRNESS, SKILL, SKILL_DEPTH, judged_as
from dominolab.analyses.stats.units import SHARE, rounded, rounded_apart
from dominolab.analyses.stats.verdicts import Judged, Size
from dominolab.reports.words.basics import has_partners
from dominolab.reports.words.rule_lab.labels import MetricLabel, metric_labels
from dominolab.reports.words.rule_lab.seats import name_of_side
from dominolab.reports.words.verdicts import NO_DIFFERENCE, Words

UNCHANGED, UNDEFINED, UNLIKE = "no change", "not measurable", "not comparable"
TOO_SMALL = "too small to matter"  # though it is clearly there
_GAP = COMMON_KINDS[FAIRNESS].scale
_SKILL_PART = COMMON_KINDS[SKILL].scale.slight
_SKILL_POINTS = _SKILL_PART * COMMON_KINDS[SKILL].least_yardstick
HOW_JUDGED = (
    f"What one seat gains another loses, so a change in the gap in wins matters from {_GAP.slight * 100:g} in 100, and "
    f"is large from {_GAP.large * 100:g}. A change in the reward for skill matters if it is at least {_SKILL_PART:.0%} "
    f"of the rating, and at least {_SKILL_POINTS:.0f} rating points."
)

# By whether designers want the metric higher (+1), lower (-1) or neither.
_VERDICTS = {
    0: Words("about the same", "{} higher", "{} lower", greatly="much"),
    1: Words("about the same", "{} better", "{} worse", greatly="much"),
    -1: Words("about the same", "{} worse", "{} better", greatly="much"),
}


@dataclass(frozen=True)
class Change:
    """One that players would notice."""

    key: str
    noun: str  # such as "fairer seats"
    figures: str
    merit: int  # +1 for the better, -1 for the worse

    @property
    def phrase(self) -> str:
        return f"{self.noun} ({self.figures})"


def labels_of(found: Comparison) -> dict[str, MetricLabel]:
    return metric_labels([found.before.question, found.after.question], found.after.kinds)


def noticeable_changes(found: Comparison) -> list[Change]:
    """Changes for the better or the worse come first, then the designer's own metrics, and then the largest."""
    labels = labels_of(found)
    keys = [key for key, change in found.changes.items() if change.verdict.direction and labels[key].more]

    def importance(key: str) -> tuple[bool, bool, Size, bool, float]:
        change = found.changes[key]
        is_own = found.after.kinds[key].own is not None
        size = abs(change.value) / change.scale.large
        return found.merit(key) != 0, is_own, change.verdict.size, key in COMMON_KINDS, size

    changes = []
    for key in sorted(keys, key=importance, reverse=True):
        noun = labels[key].more if found.changes[key].verdict.direction > 0 else labels[key].less
        changes.append(Change(key, noun, _figures(found, key, labels[key]), found.merit(key)))
    return [*_shift_between_seats(found), *changes]


def _shift_between_seats(found: Comparison) -> list[Change]:
    """Wins can move from one seat to another, as from 47% to 53%, and leave the gap between them as it was."""
    number = found.most_shifted_side
    if number is None or found.changes[FAIRNESS].verdict.direction:
        return []
    side = found.sides[number]
    was, now = rounded_apart(side.shares[0].value, side.shares[1].value, SHARE)
    noun = f"{'more' if side.share_change.value > 0 else 'fewer'} wins for the {name_of_side(found, number)}"
    return [Change(FAIRNESS, noun, f"{now}, was {was}", merit=0)]


def _figures(found: Comparison, key: str, label: MetricLabel) -> str:
    if key == SKILL:
        return _skill_figures(found)
    if key == FAIRNESS:
        best_before, best_after = (max(side.shares[when].value for side in found.sides) for when in (0, 1))
        # With three sides or more, the gap can also change through the worst seat alone.
        if (best_after - best_before) * found.changes[key].verdict.direction > 0:
            was, now = rounded_apart(best_before, best_after, SHARE)
            noun = "side" if has_partners(found.after.outcome.setup) else "seat"
            return f"the best {noun}'s wins go from {was} to {now}"
    was, now = rounded_apart(found.before.metrics[key].value, found.after.metrics[key].value, label.unit)
    return {FAIRNESS: f"a gap in wins of {now}", "length": f"{now} turns"}.get(key, now) + f", was {was}"


def _skill_figures(found: Comparison) -> str:
    """Wins mean more to people than ratings do."""
    before, after = (each.metrics[SKILL_DEPTH].value for each in (found.before, found.after))
    was, now = rounded_apart(before, after, SHARE)
    level = "" if found.after.sides == 2 else f"; {rounded(1 / found.after.sides, SHARE)} is level"
    return f"careful play wins {now} against careless, was {was}{level}"


def direction(change: Judged) -> str:
    """The verdict for scripts, which has no size."""
    if math.isnan(change.value):
        return UNDEFINED
    if is_exactly_zero(change):
        return UNCHANGED
    if not change.is_clear:
        return NO_DIFFERENCE
    return "rises" if change.value > 0 else "falls"


def verdict(found: Comparison, key: str) -> str:
    """The verdict for people."""
    key = judged_as(key)
    change = found.changes[key]
    if direction(change) in (UNDEFINED, UNCHANGED):
        return direction(change)
    if change.verdict.size == Size.NEGLIGIBLE and change.is_clear:
        return TOO_SMALL
    return _VERDICTS[found.after.metrics[key].kind.better](change.verdict)
