"""How large an effect is. Every sentence, table and card takes its verdict from here, so one number has one verdict."""

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from dominolab.analyses.stats.estimates import MIN_DEALS, Estimate, Mean
from dominolab.analyses.stats.units import nearest

NEGLIGIBLE_REACH = 1.75  # times `Scale.slight`: how far the interval of a negligible effect may go
JUDGED_DIGITS = 3  # a share is judged as it is printed, to a tenth of a win in 100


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


class Verdict(NamedTuple):
    size: Size
    direction: int  # +1 above neutral, -1 below; 0 if negligible or unknown


UNKNOWN = Verdict(Size.UNKNOWN, 0)


@dataclass(frozen=True)
class Judged:
    """A figure with its verdict. The figure decides the size, and its interval decides whether that is known."""

    estimate: Estimate
    deals: int  # that were played for it
    scale: Scale = WINS
    neutral: float = 0.0  # the value that means no effect
    joint: Estimate | None = None  # a wider interval, if it is one of several figures that are judged together

    @classmethod
    def of_change(cls, change: Mean, deals: int, scale: Scale = WINS, comparisons: int = 1) -> "Judged":
        return cls(change.estimate(), deals, scale, joint=change.estimate(comparisons))

    @classmethod
    def of_share(cls, share: Mean, deals: int, fair: float, comparisons: int = 1) -> "Judged":
        joint = share.estimate(comparisons) if comparisons > 1 else None
        return cls(share.share(deals), deals, WINS, fair, joint)

    @property
    def value(self) -> float:
        return self.estimate.mean

    @property
    def distance(self) -> float:
        return self.value - self.neutral

    @property
    def is_clear(self) -> bool:
        """Whether the figure differs from neutral by more than chance, however little."""
        _, low, high = self.joint or self.estimate
        return self.deals >= MIN_DEALS and (low > self.neutral or high < self.neutral)

    @property
    def is_known(self) -> bool:
        return self.verdict != UNKNOWN

    @property
    def verdict(self) -> Verdict:
        if self.deals < MIN_DEALS or math.isnan(sum(self.estimate)):
            return UNKNOWN
        size = abs(self.distance)
        if self.scale.slight > 10**-JUDGED_DIGITS:  # a designer's own metric may be in far smaller units
            size = nearest(size, JUDGED_DIGITS)
        closest, furthest = sorted(abs(bound - self.neutral) for bound in self.estimate[1:])
        if size < self.scale.slight:
            return Verdict(Size.NEGLIGIBLE, 0) if furthest < self.scale.slight * NEGLIGIBLE_REACH else UNKNOWN
        if not self.is_clear:
            return UNKNOWN
        direction = 1 if self.distance > 0 else -1
        if closest < self.scale.large < furthest:
            return Verdict(Size.SOME, direction)
        return Verdict(Size.LARGE if size >= self.scale.large else Size.SLIGHT, direction)
