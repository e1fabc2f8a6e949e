"""A finding at a glance, for the scorecard at the top of a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dominolab.analyses.stats.verdicts import Judged, Size


class Check(NamedTuple):
    """Whether the answer stands when something else is changed."""

    holds: bool
    text: str


class Picture(NamedTuple):
    """A few labelled bars."""

    bars: Sequence[tuple[str, float]]
    unit: str
    least_reach: float = 0  # of the scale on either side of zero, so that a small figure looks small


class Split(NamedTuple):
    """One bar, divided among the sides at a table."""

    label: str
    shares: Sequence[Judged]


@dataclass(frozen=True)
class Card:
    question: str
    verdict: str
    figure: str  # one number, written as in the finding's sentences
    caption: str  # what it counts
    size: Size
    picture: Picture | None = None
    splits: Sequence[Split] = ()
    checks: Sequence[Check] = ()
    note: str = ""
    is_main: bool = False  # a report shows it whole, and the others as a line each

    def remarks(self) -> list[str]:
        """What must go with the answer wherever it is quoted: whatever would change it, and the note."""
        doubts = [check.text for check in self.checks if not check.holds]
        return [*doubts, self.note] if self.note else doubts
