"""What a designer wants of a game."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase

from dominolab.analyses.rule_lab.metrics import Metric
from dominolab.analyses.rule_lab.profiles import Profile
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.inputs.textfiles import plain
from dominolab.sim.inputs.values import real_number

_GOAL = re.compile(r"(<=?|>=?|≤|≥|at most|at least)\s*(?:(base)\s*(?:([+-])\s*(.+))?|(.+))")

# By name, whether each figure is a share. For a designer's own metric that is not known before it has been measured.
Figures = Mapping[str, bool | None]


@dataclass(frozen=True)
class Goal:
    """One goal at one size of table."""

    pattern: str  # a metric, or with * several
    text: str
    seats: int
    direction: int  # +1 for "at least", -1 for "at most"
    bound: float
    from_base: bool  # the bound is added to the base rules' value
    on_columns: bool  # it names columns of the table of games, since no metric matches
    is_share: bool
    keys: tuple[str, ...]  # of the metrics or columns that the pattern covers, under any of the rules to be tried

    @property
    def size(self) -> float:
        """What a miss is measured against, so that misses of different goals can be added."""
        return max(abs(self.bound), 0.05 if self.is_share else 0.5)

    def covered(self, profile: Profile) -> dict[str, Metric]:
        metrics = profile.columns() if self.on_columns else profile.metrics
        return {key: metric for key, metric in metrics.items() if fnmatchcase(key, self.pattern)}


def parse_goal(pattern: str, text: object, seats: int, metrics: Figures, columns: Figures) -> Goal | None:
    """None if the pattern names none of the `metrics` and `columns`."""
    if not re.fullmatch(r"[\w.]*\*?[\w.]*", pattern):
        return None
    in_metrics = {key: is_share for key, is_share in metrics.items() if fnmatchcase(key, pattern)}
    covered = in_metrics or {key: is_share for key, is_share in columns.items() if fnmatchcase(key, pattern)}
    if not covered:
        return None
    parsed = _GOAL.fullmatch(plain(text).lower()) if isinstance(text, str) else None
    if not parsed:
        raise InputError(f'the goal for {pattern} should read like "<= 1%" or ">= base - 1%", not {quoted(text)}.')
    relation, from_base, sign, offset, number = parsed.groups()
    try:
        bound = real_number(offset or number or 0) * (-1 if sign == "-" else 1)
    except ValueError as error:
        raise InputError(f"the bound for {pattern} {error}.") from None
    in_percent = "%" in (offset or number or "")
    are_shares = [in_percent if is_share is None else is_share for is_share in covered.values()]
    if any(are_shares) and (abs(bound) > 1 or (abs(bound) == 1 and not in_percent)):
        raise InputError(f"{pattern} is a share: write its bound as a percentage up to 100%, such as 5%.")
    if in_percent and not all(are_shares):
        raise InputError(f"{pattern} is not a share, so its bound cannot be a percentage.")
    return Goal(
        pattern=pattern,
        text=plain(str(text)),
        seats=seats,
        direction=1 if relation in (">", ">=", "≥", "at least") else -1,
        bound=bound,
        from_base=bool(from_base),
        on_columns=not in_metrics,
        is_share=all(are_shares),
        keys=tuple(covered),
    )
