"""How many deals a figure needs.

Every size here comes from the width of an interval, and never from where it lies. To stop as soon as a verdict looks
clear would bias the figure, and its interval would hold the truth less than 95 times in 100.
"""

import math
from collections.abc import Callable, Iterable
from typing import TypeVar

from dominolab.analyses.stats.estimates import MIN_DEALS, Estimate
from dominolab.analyses.stats.verdicts import NEGLIGIBLE_REACH, Judged
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.inputs.values import real_number

PILOT_DEALS = 500
FINEST, COARSEST = 0.0001, 0.25
SPARE = 1.1  # times the deals that seem to be needed, since the width that says so is itself an estimate
PILOT_SPARE = 1.25  # the same, where there is no second chance
UNSEEN_EVENTS = 3  # what never happened in n deals may still happen in 3 of every n

Result = TypeVar("Result")


def parse_precision(precision: float | str) -> float:
    """Half the width of an interval, as a share of the wins: "0.5%" is 0.005."""
    try:
        wanted = real_number(precision)
    except ValueError as error:
        raise InputError(f"precision {error}.") from None
    if not FINEST <= wanted <= COARSEST:
        raise InputError(f"precision must be from 0.01% to 25%, such as 0.5% or 0.005, not {quoted(precision)}.")
    return wanted


def _deals_for_reach(estimate: Estimate, deals: int, reach: float) -> int:
    """The deals at which an interval would reach this far on either side of its mean."""
    present = max(estimate.high - estimate.mean, estimate.mean - estimate.low)
    if math.isnan(present):
        return MIN_DEALS
    return max(math.ceil(deals * (present / reach) ** 2), MIN_DEALS)


def deals_for_precision(shares: Iterable[Estimate], deals: int, precision: float) -> int:
    """The deals that give each of some shares of the wins, now measured on `deals`, to within `precision`."""
    needs = [_deals_for_reach(share, deals, precision) for share in shares]
    return max([*needs, math.ceil(UNSEEN_EVENTS / precision)])


def deals_from_pilot(shares: Iterable[Estimate], precision: float) -> int:
    """The size of a run that will not be looked at again, from shares of the wins on `PILOT_DEALS` other deals."""
    return math.ceil(deals_for_precision(shares, PILOT_DEALS, precision) * PILOT_SPARE)


def deals_to_settle(figures: Iterable[Judged]) -> int:
    """The deals at which every figure has a known verdict, whatever its value turns out to be."""
    needs = [MIN_DEALS]
    for figure in figures:
        slight = figure.scale.slight
        # Just under `slight` the interval must stay within reach, and just over it, it must leave out neutral.
        needs.append(_deals_for_reach(figure.estimate, figure.deals, slight * (NEGLIGIBLE_REACH - 1)))
        needs.append(_deals_for_reach(figure.joint or figure.estimate, figure.deals, slight * 0.95))
    return max(needs)


def measure_enough(measure: Callable[[int], Result], needed: Callable[[Result], int], first: int, most: int) -> Result:
    """Measure on `first` deals, and then on as many as the result says are `needed`, up to `most`."""
    deals = min(first, most)
    while True:
        result = measure(deals)
        wanted = needed(result)
        if wanted <= deals or deals == most:
            return result
        deals = min(math.ceil(wanted * SPARE), most)
