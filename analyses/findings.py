"""What an analysis gives back, and the words for its numbers."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Estimate
from dominolab.sim.core.game import Usage

if TYPE_CHECKING:
    import pandas as pd

NO_DIFFERENCE = "no clear difference"
# Units. A share lies between 0 and 1; a percent is shown in the same way, but its estimate may stray outside.
SHARE, PERCENT, SHARE_CHANGE, NUMBER, CHANGE = "share", "percent", "share change", "number", "change"
IN_HUNDREDTHS = (SHARE, PERCENT, SHARE_CHANGE)


@dataclass(frozen=True)
class Finding:
    """An answer. In its tables an estimate `x` has its 95% interval in `x_low` and `x_high`."""

    name: str
    title: str
    sentences: list[str]  # the first is the answer
    tables: dict[str, "pd.DataFrame"] = field(repr=False)
    method: str = field(repr=False)
    question: Question = field(repr=False)
    headline: Estimate | None = None
    details: dict[str, Any] = field(default_factory=dict, repr=False)  # more keys for the JSON
    page: Path | None = None


def usage_unit(usage: Usage) -> str:
    return SHARE if usage.is_share else NUMBER


def table(rows: list[dict[str, Any]]) -> "pd.DataFrame":
    """Rows as a DataFrame, with each Estimate spread over three columns."""
    import pandas as pd

    def spread(row: dict[str, Any]) -> dict[str, Any]:
        cells: dict[str, Any] = {}
        for name, value in row.items():
            if isinstance(value, Estimate):
                cells |= {name: value.mean, f"{name}_low": value.low, f"{name}_high": value.high}
            else:
                cells[name] = value
        return cells

    return pd.DataFrame([spread(row) for row in rows])


def about(question: Question) -> dict[str, Any]:
    """The keys with which every JSON document starts."""
    game, setup = question.game, question.setup()
    keys = {"game": game.name, "rules": setup.resolved.as_json(), "players": setup.names}
    return keys | {"seed": question.seed, "games": question.deals} | ({"caveat": game.caveat} if game.caveat else {})


def as_json(value: Any) -> Any:
    """Plain JSON values: an estimate is {"mean", "low", "high"}, and a missing number is null."""
    if isinstance(value, Estimate):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {key: as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def show(estimate: Estimate, unit: str = NUMBER, suffix: str = "") -> str:
    """Such as "45.5% (45.2 to 45.8)", with as many digits as the interval makes meaningful."""
    if math.isnan(estimate.mean):
        return "n/a"
    mean, low, high = (number * (100 if unit in IN_HUNDREDTHS else 1) for number in estimate)
    digits = min(max(1 - math.floor(math.log10(high - low)), 0), 3) if high > low else 1
    digits = min(digits, 2) if unit in IN_HUNDREDTHS else digits
    form = f"{'+' if unit in (CHANGE, SHARE_CHANGE) else ''}z,.{digits}f"
    sign = {SHARE: "%", PERCENT: "%", SHARE_CHANGE: " pp"}.get(unit, "")
    interval = "" if math.isnan(low) or low == high else f" ({low:{form}} to {high:{form}})"
    return f"{mean:{form}}{sign}{suffix}{interval}".replace("-", "−")


def points(estimate: Estimate) -> str:
    return show(estimate, CHANGE, " points")


def verdict(sign: int, above: str, below: str) -> str:
    return above if sign > 0 else below if sign < 0 else NO_DIFFERENCE


def listing(items: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def who(question: Question) -> str:
    names = [player.name for player in question.players]
    return f"{len(names)} {names[0]} players" if len(set(names)) == 1 else listing(names)
