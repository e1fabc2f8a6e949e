"""Goal files: a space of settings to search, and what the designer wants of the game."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import combinations_with_replacement, product
from pathlib import Path

from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.axes import Variant, listed_values
from dominolab.analyses.rule_lab.metrics import Metric, MetricKind, column_kinds, design_kinds
from dominolab.analyses.rule_lab.profiles import Profile
from dominolab.analyses.stats.estimates import Estimate
from dominolab.sim.errors import InputError, quoted, unknown
from dominolab.sim.inputs.textfiles import plain, plain_keys, plain_name, read_game_file
from dominolab.sim.inputs.values import real_number, whole_number

MAX_LIST_LENGTH = 8
_GOAL = re.compile(r"(<=?|>=?|≤|≥|at most|at least)\s*(?:(base)\s*(?:([+-])\s*(.+))?|(.+))")


@dataclass(frozen=True)
class Goal:
    pattern: str  # a metric, or with * several
    text: str
    direction: int  # +1 for "at least", -1 for "at most"
    bound: float
    from_base: bool  # the bound is added to the base rules' value
    on_columns: bool  # it names columns of the table of games, since no design metric matches
    is_share: bool
    keys: tuple[str, ...]  # of the metrics or columns that the pattern covers, under any of the rules to be tried

    def covered(self, profile: Profile) -> dict[str, Metric]:
        metrics = profile.columns() if self.on_columns else profile.metrics
        return {key: metric for key, metric in metrics.items() if fnmatchcase(key, self.pattern)}

    def room(self, profile: Profile, base: Profile) -> dict[str, Estimate]:
        """For each metric that it covers, how far inside the goal the rules are."""
        metrics = self.covered(profile)
        if not self.from_base:
            return {key: self._room_at(metric.estimate()) for key, metric in metrics.items()}
        was = self.covered(base)
        return {key: self._room_at(metric.change_from(was[key])) for key, metric in metrics.items() if key in was}

    def _room_at(self, value: Estimate) -> Estimate:
        mean, *ends = ((number - self.bound) * self.direction for number in value)
        return Estimate(mean, *sorted(ends))


@dataclass(frozen=True)
class Lists:
    """All the lists of a length whose items lie in a range, counted without making them."""

    items: range
    length: int
    rising: bool

    def size(self) -> int:
        choices = len(self.items)
        return math.comb(choices + self.length - 1, self.length) if self.rising else int(choices**self.length)

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        if self.rising:
            return combinations_with_replacement(self.items, self.length)
        return product(self.items, repeat=self.length)


@dataclass(frozen=True)
class Brief:
    goals: list[Goal]
    space: dict[str, list[object] | Lists]

    def identity(self) -> dict[str, object]:
        return {
            "space": {name: repr(values) for name, values in self.space.items()},
            "goals": [[goal.pattern, goal.direction, goal.bound, goal.from_base] for goal in self.goals],
        }

    def size(self) -> int:
        return math.prod(values.size() if isinstance(values, Lists) else len(values) for values in self.space.values())

    def candidates(self) -> Iterator[Variant]:
        return (dict(zip(self.space, values, strict=True)) for values in product(*self.space.values()))


def read_brief(question: Question, source: str | Path | Mapping[str, object] | None) -> Brief:
    """From a goal file, from a mapping of the same shape, or else the game's own example."""
    if not isinstance(source, str | Path):
        return _brief(question, plain_keys(dict(question.game.default_goals if source is None else source)), Path())
    content = read_game_file(Path(source), question.game.name)
    try:
        return _brief(question, content, Path(source).parent)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def _brief(question: Question, content: dict[str, object], folder: Path) -> Brief:
    for name in content:
        if name not in ("space", "goals"):
            raise unknown("section", name, ("space", "goals"))
    axes, wishes = _section(content, "space"), _section(content, "goals")
    space = {name: _axis(question, name, values, folder) for name, values in axes.items()}
    metrics, columns = design_kinds(question), column_kinds(question)
    for name, values in space.items():
        for value in [next(iter(values))] if isinstance(values, Lists) else values:
            with suppress(InputError):  # it may be playable only along with another setting
                metrics = design_kinds(question.changed({name: value})) | metrics
                columns = column_kinds(question.changed({name: value})) | columns
    goals = [
        _goal(pattern, text, metrics, columns)
        for pattern, texts in wishes.items()
        for text in (texts if isinstance(texts, list) and texts else [texts])
    ]
    return Brief(goals, space)


def _section(content: dict[str, object], name: str) -> dict[str, object]:
    """TOML reads a dotted name, such as long_runs.points, as a table in a table. Here it is one name again."""
    section = content.get(name)
    if not isinstance(section, dict) or not section:
        raise InputError(f"it needs a [{name}] section with at least one line.")
    lines: dict[str, object] = {}
    for key, value in section.items():
        is_dotted = isinstance(value, dict) and value and not {"from", "to"} & value.keys()
        for whole_key, item in (
            {f"{key}.{inner}": it for inner, it in value.items()}.items() if is_dotted else [(key, value)]
        ):
            if whole_key in lines:
                raise InputError(f"{whole_key} is given twice.")
            lines[whole_key] = item
    return lines


def _axis(question: Question, name: str, values: object, folder: Path) -> list[object] | Lists:
    if question.rules.allowed(name).is_file and isinstance(values, list):
        values = [question.rules.changed({name: value}, folder).value_of(name) for value in values]
    if not isinstance(values, dict):
        return listed_values(question.rules, name, values)
    for key in values:
        if key not in ("from", "to", "length", "order"):
            raise unknown(f"key for {name}:", key, ("from", "to", "length", "order"))
    try:
        low, high = whole_number(values.get("from")), whole_number(values.get("to"))
        per_seat = isinstance(values.get("length"), str) and plain_name(values["length"]) == "players"
        length = len(question.players) if per_seat else whole_number(values.get("length", 1))
    except ValueError as error:
        raise InputError(f"for {name}, each of from, to and length {error}.") from None
    order = plain_name(str(values.get("order", "any")))
    if order not in ("rising", "any"):
        raise unknown(f"order for {name}:", order, ("rising", "any"))
    if low > high or not 1 <= length <= MAX_LIST_LENGTH:
        raise InputError(f"for {name}, from must not be above to, and length must be from 1 to {MAX_LIST_LENGTH}.")
    for end in (low, high):
        question.rules.changed({name: [end] * length if "length" in values else end})
    items = range(low, high + 1)
    return Lists(items, length, order == "rising") if "length" in values else listed_values(question.rules, name, items)


def _goal(pattern: str, text: object, metrics: dict[str, MetricKind], columns: dict[str, MetricKind]) -> Goal:
    is_pattern = re.fullmatch(r"[\w.]*\*?[\w.]*", pattern)
    in_metrics, in_columns = (
        {key: kind for key, kind in kinds.items() if is_pattern and fnmatchcase(key, pattern)}
        for kinds in (metrics, columns)
    )
    covered = in_metrics or in_columns
    if not covered:
        raise unknown("metric", pattern, metrics | columns)
    are_shares = [kind.is_share for kind in covered.values()]
    parsed = _GOAL.fullmatch(plain(text).lower()) if isinstance(text, str) else None
    if not parsed:
        raise InputError(f'the goal for {pattern} should read like "<= 1%" or ">= base - 1%", not {quoted(text)}.')
    relation, from_base, sign, offset, number = parsed.groups()
    try:
        bound = real_number(offset or number or 0) * (-1 if sign == "-" else 1)
    except ValueError as error:
        raise InputError(f"the bound for {pattern} {error}.") from None
    in_percent = "%" in (offset or number or "")
    if any(are_shares) and (abs(bound) > 1 or (abs(bound) == 1 and not in_percent)):
        raise InputError(f"{pattern} is a share: write its bound as a percentage up to 100%, such as 5%.")
    if in_percent and not all(are_shares):
        raise InputError(f"{pattern} is not a share, so its bound cannot be a percentage.")
    direction = 1 if relation in (">", ">=", "≥", "at least") else -1
    shown = plain(str(text))
    return Goal(pattern, shown, direction, bound, bool(from_base), not in_metrics, all(are_shares), tuple(covered))
