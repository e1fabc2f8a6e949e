"""How large an effect is. Every sentence, table and card takes its verdict from here, so one number has one verdict."""

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from dominolab.analyses.stats.estimates import MIN_DEALS, Estimate, Mean

NO_DIFFERENCE, NOT_KNOWN, TOO_FEW = "no clear difference", "not known at this size", "too few deals"
NEGLIGIBLE_REACH = 1.5  # times `slight`: how far the interval of a negligible effect may go
POINTS_PER_SHARE = math.sqrt(2 * math.pi)  # in standard deviations of a bell-shaped lead, near an even game


class Size(IntEnum):
    UNKNOWN = 0
    NEGLIGIBLE = 1
    SLIGHT = 2
    SOME = 3  # clearly there, but it may or may not be large
    LARGE = 4


class Scale(NamedTuple):
    """The distances from neutral at which an effect becomes slight, and large."""

    slight: float
    large: float

    def times(self, factor: float) -> "Scale":
        return Scale(self.slight * factor, self.large * factor)


WINS = Scale(0.02, 0.05)


def share_scale(sides: int) -> Scale:
    """At a larger table each share is smaller, and so is a change that people would notice."""
    return WINS.times(2 * math.sqrt(sides - 1) / sides)


def points_scale(spread: float) -> Scale:
    """The points that move the wins as far as `WINS`, where the final lead has this standard deviation."""
    return WINS.times(POINTS_PER_SHARE * max(spread, 1e-6))


class Verdict(NamedTuple):
    size: Size
    direction: int  # +1 above neutral, -1 below; 0 if negligible or unknown


def judge(distance: Estimate, scale: Scale, is_clear: bool) -> Verdict:
    """The verdict on a distance from neutral. `is_clear` says that it is not zero, allowing for those beside it."""
    mean, low, high = distance
    if math.isnan(mean + low + high):
        return Verdict(Size.UNKNOWN, 0)
    nearest, furthest = sorted((abs(low), abs(high)))
    if abs(mean) < scale.slight and furthest < scale.slight * NEGLIGIBLE_REACH:
        return Verdict(Size.NEGLIGIBLE, 0)
    if not is_clear:
        return Verdict(Size.UNKNOWN, 0)
    direction = 1 if mean > 0 else -1
    if nearest < scale.large < furthest:
        return Verdict(Size.SOME, direction)
    return Verdict(Size.LARGE if abs(mean) >= scale.large else Size.SLIGHT, direction)


@dataclass(frozen=True)
class Words:
    """What to call each verdict. A word for its size takes the place of {} in `above` and `below`."""

    negligible: str
    above: str
    below: str
    slightly: str = "a little"
    greatly: str = "a lot"
    somewhat: str = ""

    def __call__(self, verdict: Verdict) -> str:
        if not verdict.direction:
            return self.negligible if verdict.size == Size.NEGLIGIBLE else NOT_KNOWN
        degree = {Size.SLIGHT: self.slightly, Size.LARGE: self.greatly}.get(verdict.size, self.somewhat)
        return " ".join((self.above if verdict.direction > 0 else self.below).format(degree).split())


HELPS = Words("hardly matters", "helps {}", "hurts {}")


@dataclass(frozen=True)
class Measurement:
    """A mean, with all that is needed to judge it."""

    mean: Mean
    deals: int  # those that bear on it
    scale: Scale
    neutral: float = 0.0
    is_share: bool = False
    comparisons: int = 1  # how many like it are judged together
    is_part: bool = False  # as for `Mean.part`

    @property
    def value(self) -> float:
        return self.mean.value

    @property
    def distance(self) -> Mean:
        return self.mean - self.neutral

    @property
    def estimate(self) -> Estimate:
        if self.is_part:
            return self.mean.part()
        return self.mean.share(self.deals) if self.is_share else self.mean.estimate()

    @property
    def verdict(self) -> Verdict:
        if self.deals < MIN_DEALS:
            return Verdict(Size.UNKNOWN, 0)
        return judge(self.distance.estimate(), self.scale, self.distance.sign(self.comparisons) != 0)
