"""Means over deals, and 95% intervals for anything computed from them.

Deal i belongs to group i mod GROUPS, and a tally keeps each group's exact sum. So memory does not grow with the deals,
and the order of adding cannot matter. A `Mean` holds each group's contribution to its sampling error, and arithmetic on
means propagates those (the delta method). Two runs of the same deals have the same groups, so their difference is
automatically a paired one, even if one run stops sooner.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

GROUPS = 4096
ALPHA = 0.05
MIN_DEALS = 30  # fewer give no verdict, and a case met less often gets no figure
NORMAL_95 = NormalDist().inv_cdf(1 - ALPHA / 2)
DIGITS = 12  # hides rounding noise, so that an exact answer looks exact

Counts = NDArray[np.integer] | NDArray[np.bool_]


class Estimate(NamedTuple):
    """A mean with its 95% interval. The bounds are NaN if there are too few deals for one."""

    mean: float
    low: float
    high: float

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2


NO_ESTIMATE = Estimate(math.nan, math.nan, math.nan)


@dataclass(frozen=True)
class Mean:
    value: float
    errors: NDArray[np.float64]  # by group; they add up to zero

    def __add__(self, other: "Mean | float") -> "Mean":
        if isinstance(other, Mean):
            shorter, longer = sorted((self.errors, other.errors), key=len)
            errors = longer.copy()
            errors[: len(shorter)] += shorter
            return Mean(self.value + other.value, errors)
        return Mean(self.value + other, self.errors)

    def __mul__(self, other: "Mean | float") -> "Mean":
        if isinstance(other, Mean):
            return Mean(self.value * other.value, self.errors * other.value + other.errors * self.value)
        return Mean(self.value * other, self.errors * other)

    def __neg__(self) -> "Mean":
        return self * -1

    def __sub__(self, other: "Mean | float") -> "Mean":
        return self + -other

    def __truediv__(self, other: "Mean | float") -> "Mean":
        if isinstance(other, Mean):
            ratio = self.value / other.value if other.value else math.nan
            return Mean(ratio, (self.errors - other.errors * ratio) / (other.value or math.nan))
        return Mean(self.value / other, self.errors / other)

    def __pow__(self, power: float) -> "Mean":
        if self.value <= 0:
            return Mean(0.0 if power > 0 else math.nan, self.errors * 0)
        return Mean(self.value**power, self.errors * power * self.value ** (power - 1))

    @property
    def standard_error(self) -> float:
        groups = len(self.errors)
        return math.sqrt(float(np.square(self.errors).sum()) * groups / (groups - 1)) if groups > 1 else math.nan

    def critical_value(self, comparisons: int = 1) -> float:
        return critical_t(len(self.errors) - 1, comparisons)

    def estimate(self, comparisons: int = 1) -> Estimate:
        """The 95% interval; or one of several that hold together with 95% confidence (Bonferroni)."""
        return around(self.value, self.critical_value(comparisons) * self.standard_error)

    def share(self, deals: int) -> Estimate:
        """Wilson's interval for a mean between 0 and 1. It stays in that range, and has some width even at 0 or 1."""
        share = self.value
        variance = self.standard_error**2
        if not 1e-12 < share < 1 - 1e-12:
            size = float(deals)
        elif variance > 1e-24:
            size = share * (1 - share) / variance
        else:
            return self.estimate()
        return wilson(share, size, self.critical_value())

    def clipped_estimate(self) -> Estimate:
        """The interval clipped to 0 to 1, for a fraction found by subtraction, which may stray outside by chance."""
        return Estimate(*np.clip(self.estimate(), 0, 1).tolist())

    def sign(self, comparisons: int = 1) -> int:
        """+1 or -1 if the value is clearly above or below zero, allowing for several comparisons; else 0."""
        if len(self.errors) < MIN_DEALS:
            return 0
        _, low, high = self.estimate(comparisons)
        return 1 if low > 0 else -1 if high < 0 else 0


def critical_t(freedom: int, comparisons: int = 1) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 1 - ALPHA / 2 / comparisons))


def tidy(number: float) -> float:
    return round(float(number), DIGITS) + 0.0  # the sum turns -0 into 0


def around(mean: float, half_width: float, limit: float = math.inf) -> Estimate:
    return Estimate(tidy(mean), tidy(max(mean - half_width, -limit)), tidy(min(mean + half_width, limit)))


def wilson(share: float, size: float, critical_value: float) -> Estimate:
    weight = critical_value**2 / size
    centre = (share + weight / 2) / (1 + weight)
    half_width = math.sqrt(weight * abs(share * (1 - share)) + weight**2 / 4) / (1 + weight)
    return Estimate(tidy(share), tidy(centre - half_width), tidy(centre + half_width))


def proportion(count: int, deals: int) -> Estimate:
    """The share of deals in which something happened."""
    return wilson(count / deals, deals, NORMAL_95)


def total(means: Iterable[Mean]) -> Mean:
    first, *rest = means
    return sum(rest, first)


def average(means: Iterable[Mean]) -> Mean:
    listed = list(means)
    return total(listed) / len(listed)


def mean_of(values: NDArray[np.float64]) -> Mean:
    """The mean of a number for each deal, from deal 0 on. Deals whose number is NaN are left out."""
    is_known = ~np.isnan(values)
    mean = float(values[is_known].mean())
    groups = np.arange(len(values)) % GROUPS
    return Mean(mean, np.bincount(groups, np.where(is_known, values - mean, 0)) / is_known.sum())


class Tally:
    """Sums of whole-number observations over deals 0 to `deals` - 1, added in any order."""

    def __init__(self, deals: int) -> None:
        self.deals = deals
        self._groups = min(deals, GROUPS)
        self._sums: dict[str, NDArray[np.int64]] = {}

    def add(self, start: int, observations: Mapping[str, Counts]) -> None:
        groups = self._groups
        first = start % self._groups
        for name, values in observations.items():
            if name not in self._sums:
                self._sums[name] = np.zeros(groups, np.int64)
            sums = self._sums[name]
            head = min(groups - first, len(values))
            tail = head + (len(values) - head) // groups * groups
            sums[first : first + head] += values[:head]
            if tail > head:
                sums += values[head:tail].reshape(-1, groups).sum(axis=0, dtype=np.int64)
            sums[: len(values) - tail] += values[tail:]

    def total(self, name: str) -> int:
        return int(self._sums[name].sum()) if name in self._sums else 0

    def __getitem__(self, name: str) -> Mean:
        """The mean per deal. Something never observed is zero."""
        sizes = self.deals // self._groups + (np.arange(self._groups) < self.deals % self._groups)
        value = self.total(name) / self.deals
        return Mean(value, (self._sums.get(name, 0) - sizes * value) / self.deals)
