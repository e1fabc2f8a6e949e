"""The units of figures, and how a figure is written: with its interval in a table, and rounded in a sentence."""

import math

from dominolab.analyses.stats.estimates import Estimate
from dominolab.sim.core.game import Usage

# A share counts events, so near 0 or 1 it keeps more digits. A percent is any other part of a whole.
SHARE, PERCENT, SHARE_CHANGE, NUMBER, CHANGE = "share", "percent", "share change", "number", "change"
# Figures with a verdict are written to the digit at which they are judged. A change in wins is in 100 games.
WIN_SHARE, WIN_CHANGE = "win share", "win change"
FINE_NUMBER = "fine number"  # always to two decimals, for points that are judged against a small face value
JUDGED = (WIN_SHARE, WIN_CHANGE)
IN_HUNDREDTHS = (SHARE, PERCENT, SHARE_CHANGE, *JUDGED)
CHANGE_OF = {SHARE: SHARE_CHANGE, PERCENT: SHARE_CHANGE, NUMBER: CHANGE}
_SYMBOLS = {SHARE: "%", PERCENT: "%", SHARE_CHANGE: " pp", WIN_SHARE: "%", WIN_CHANGE: ""}


def usage_unit(usage: Usage) -> str:
    return SHARE if usage.is_share else NUMBER


def nearest(value: float, decimals: int) -> float:
    """Halves go to the even digit, whatever their binary noise, so 51.5% and 48.5% always add up to 100."""
    return round(round(value * 10.0**decimals, 6), 0) / 10.0**decimals


def _digits(value: float, unit: str, decimals: int) -> str:
    value = nearest(value, decimals)
    sign = "+" if unit in (CHANGE, SHARE_CHANGE, WIN_CHANGE) and value else ""
    return f"{value:{sign}z,.{decimals}f}".replace("-", "−")


def _magnitude(value: float) -> int:
    return math.floor(math.log10(abs(value))) if value else 0


def show(estimate: Estimate, unit: str = NUMBER, significant: int = 3, interval: bool = True) -> str:
    """Such as "45.5% (45.2 to 45.8)", with no more digits than the interval makes meaningful."""
    if math.isnan(estimate.mean):
        return "n/a"
    mean, low, high = (number * (100 if unit in IN_HUNDREDTHS else 1) for number in estimate)
    symbol = _SYMBOLS.get(unit, "")
    if math.isinf(low) or math.isinf(high):
        return f"{'under' if math.isinf(low) else 'over'} {_digits(high if math.isinf(low) else low, unit, 0)}{symbol}"
    meaningful = significant - 3 - _magnitude((high - low) / 4) if high > low else 2
    most = 3 if unit not in IN_HUNDREDTHS else 2 if 0.005 <= abs(mean) < 1 else significant - 2
    decimals = max(min(meaningful, significant - 1 - _magnitude(mean), most), 0)
    decimals *= not all(number % 1 == 0 for number in (mean, low, high))
    if unit in JUDGED:
        decimals = 1
    elif unit == FINE_NUMBER:
        decimals = 2
    middle, bottom, top = (_digits(number, unit, decimals) for number in (mean, low, high))
    has_interval = interval and not math.isnan(low) and bottom != top
    return f"{middle}{symbol} ({bottom} to {top})" if has_interval else f"{middle}{symbol}"


def rounded(value: float, unit: str = NUMBER, more_digits: int = 0) -> str:
    """Such as "46%" or "+0.3". What is rare is never rounded to never, nor what is nearly certain to always."""
    if math.isnan(value):
        return "n/a"
    if unit == FINE_NUMBER:
        return _digits(value, unit, 2)
    if unit == WIN_SHARE and 0 < min(value, 1 - value) < 0.0005:
        return rounded(value, SHARE)
    if unit in JUDGED:
        return _digits(100 * value, unit, 1) + _SYMBOLS[unit]
    if unit not in IN_HUNDREDTHS:
        decimals = 0 if abs(value) >= 10 or value == round(value) else 1 if abs(value) >= 0.095 else 2
        return _digits(value, unit, decimals + more_digits)
    from_an_end = min(abs(value), abs(1 - value)) if unit == SHARE else abs(value)
    if unit == SHARE and 0 < from_an_end < 0.0005:
        return "under 0.1%" if value < 0.5 else "over 99.9%"
    return _digits(100 * value, unit, (0 < from_an_end < 0.0095) + more_digits) + _SYMBOLS[unit]


def rounded_apart(before: float, after: float, unit: str) -> tuple[str, str]:
    """Two figures, with digits enough to tell them apart."""
    pairs = [(rounded(before, unit, more), rounded(after, unit, more)) for more in range(3)]
    return next((pair for pair in pairs if pair[0] != pair[1]), pairs[0])
