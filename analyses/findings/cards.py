"""A finding at a glance, for the scorecard at the top of the report."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from dominolab.analyses.stats.verdicts import Size


class Holds(IntEnum):
    """Whether an answer stands when something else is changed, from the best case to the worst."""

    YES = 0
    UNKNOWN = 1
    IN_DIRECTION = 2  # but not in size
    NO = 3


@dataclass(frozen=True)
class Check:
    holds: Holds
    text: str


@dataclass(frozen=True)
class Picture:
    """A few labelled bars."""

    bars: Sequence[tuple[str, float]]
    unit: str
    line: float | None = None


@dataclass(frozen=True)
class Card:
    question: str
    verdict: str
    figure: str  # one rounded number
    caption: str  # what it counts
    size: Size  # large effects come first
    picture: Picture
    rests_on: Sequence[str] = ()  # the labels of the headlines whose checks it shows
    checks: Sequence[Check] = ()
