"""A study's main figures, measured again with weaker players and under other readings of the rules.

With many games, those two are the main sources of error.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dominolab.analyses.findings import SHARE_CHANGE, Finding, Holds, rounded
from dominolab.analyses.findings.words import wins_in_100
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import MIN_DEALS
from dominolab.analyses.stats.verdicts import Measurement, Size, Words

OTHER_SIZE = 1.5  # one effect is this many times another


@dataclass(frozen=True)
class Headline:
    label: str
    phrase: str  # such as "the first player wins {}"
    unit: str
    words: Words
    measure: Callable[[Question], Measurement | None]  # None where the rules leave nothing to measure
    seats: int | None = None  # the table that it is about, if that is another than the question's
    by_skill: bool = True
    is_minor: bool = False  # it stands in the tables, but the finding does not rest on it

    def figure(self, measured: Measurement) -> str:
        if self.unit == SHARE_CHANGE:
            return "−" * (measured.value < 0) + wins_in_100(measured.value)
        return rounded(measured.estimate.mean, self.unit)

    def with_verdict(self, measured: Measurement, in_full: bool = True) -> str:
        figure = self.figure(measured)
        return f"{self.phrase.format(figure) if in_full else figure} ({self.words(measured.verdict)})"


class Answer(NamedTuple):
    finding: Finding
    headlines: Sequence[Headline]  # the main one first


def holds(main: Measurement, other: Measurement, comparisons: int) -> Holds:
    """Two results disagree only if their difference is clear, and large enough to matter."""
    difference = other.distance - main.distance
    is_enough = min(main.deals, other.deals) >= MIN_DEALS
    differ = is_enough and difference.sign(comparisons) != 0 and abs(difference.value) >= main.scale.slight / 2
    ours, theirs = main.verdict, other.verdict
    if Size.UNKNOWN in (ours.size, theirs.size):
        if not differ:
            return Holds.UNKNOWN
        unsure, direction = (main, theirs.direction) if ours.size == Size.UNKNOWN else (other, ours.direction)
        may_agree = not direction or (unsure.distance * direction).estimate().high >= unsure.scale.slight
        return Holds.IN_DIRECTION if may_agree else Holds.NO
    if not differ:
        return Holds.YES
    if ours.direction != theirs.direction:
        return Holds.NO
    smaller, larger = sorted(abs(each.distance.value) for each in (main, other))
    is_other_size = {ours.size, theirs.size} == {Size.SLIGHT, Size.LARGE} or larger > OTHER_SIZE * smaller
    return Holds.IN_DIRECTION if ours.direction and is_other_size else Holds.YES
