"""Reading a goal file: a space of settings to search, and the goals, at every size of table or at one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.axes import listed_values
from dominolab.analyses.rule_lab.goals import Figures, Goal, parse_goal
from dominolab.analyses.rule_lab.handicaps import START_POINTS, HandicapRange, distinct_handicaps, follows_from_scores
from dominolab.analyses.rule_lab.metrics import FAIRNESS, column_kinds, design_kinds
from dominolab.analyses.rule_lab.space import Lists, Space, Values
from dominolab.sim.core.game import Game
from dominolab.sim.errors import InputError, unknown
from dominolab.sim.inputs.table_sizes import name_at, size_and_setting
from dominolab.sim.inputs.textfiles import plain_keys, plain_name, read_game_file
from dominolab.sim.inputs.values import whole_number

MAX_LIST_LENGTH = 8
MAX_HANDICAPS_LISTED = 100_000  # more are not searched for equivalents, since the space is refused anyway
AUTO = "auto"
FAIR_SEATS = {"space": {START_POINTS: AUTO}, "goals": {FAIRNESS: "<= 4%"}}  # for a game with no example of its own

_SECTIONS = {  # what each holds, for whoever has no example to copy
    "space": 'the settings to search, as in start_points = "auto", NAME = [1, 2, 4] or NAME = { from = 1, to = 5 }',
    "goals": f'what the rules should achieve, as in {FAIRNESS} = "<= 4%"',
}

_Axis = Values | HandicapRange


@dataclass(frozen=True)
class GoalSearch:
    goals: list[Goal]
    space: Space
    identity: dict[str, object]  # what must stay the same for a stored search to be resumed

    def goals_at(self, seats: int) -> list[Goal]:
        return [goal for goal in self.goals if goal.seats == seats]


@dataclass(frozen=True)
class GoalFile:
    """The lines of the two sections, not yet checked. A line for one size is named like seats.3.seat_gap."""

    space: dict[str, object]
    goals: dict[str, object]
    path: Path | None

    @classmethod
    def read(cls, game: Game, source: Path | Mapping[str, object] | None) -> "GoalFile":
        """From a file, from a mapping of the same shape, or else the game's own example."""
        if isinstance(source, Path):
            path, content = source, read_game_file(source, game.name)
        else:
            path, content = None, plain_keys(dict((game.default_goals or FAIR_SEATS) if source is None else source))
        with _naming(path):
            for name in content:
                if name.startswith(("seats", "players")):
                    raise InputError("lines for one size of table go under [goals.seats.3] or [space.seats.3].")
                if name not in _SECTIONS:
                    raise unknown("section", name, _SECTIONS)
            return cls(_section(content, "space"), _section(content, "goals"), path)

    def table_sizes(self) -> set[int]:
        """The numbers of players that have lines of their own."""
        return {size for size, _ in map(size_and_setting, [*self.space, *self.goals]) if size is not None}

    def search(self, questions: Sequence[Question], own_metrics: Sequence[str] = ()) -> GoalSearch:
        """`questions` has the present rules at each size."""
        with _naming(self.path):
            if missing := self.table_sizes() - {len(question.players) for question in questions}:
                raise InputError(f"it has lines for {min(missing)} players. Include that number in --seats.")
            axes = self._axes(questions)
            goals = self._goals(questions, axes, own_metrics)
            identity: dict[str, object] = {
                "space": {name: repr(values) for name, values in axes.items()},
                "goals": [[goal.pattern, goal.direction, goal.bound, goal.from_base] for goal in goals],
            }
            return GoalSearch(goals, _space(questions, axes, goals, own_metrics), identity)

    def _axes(self, questions: Sequence[Question]) -> dict[str, _Axis]:
        """A line with an item for each seat becomes an axis for each size, unless that size has a line of its own."""
        folder = self.path.parent if self.path else Path()
        needs_sizes = len(questions) > 1 or questions[0].rules.table_sizes()
        axes: dict[str, _Axis] = {}
        for name, values in self.space.items():
            size, setting = size_and_setting(name)
            if size is None and not (needs_sizes and _is_by_seat(values)):
                axes[name] = _axis(questions[0], name, values, folder)
                continue
            for question in questions:
                seats = len(question.players)
                if size == seats or (size is None and name_at(seats, setting) not in self.space):
                    axes[name_at(seats, setting)] = _axis(question, name_at(seats, setting), values, folder)
        return axes

    def _goals(self, questions: Sequence[Question], axes: dict[str, _Axis], own_metrics: Sequence[str]) -> list[Goal]:
        """A goal for one size takes the place of a general one on the same figure."""
        figures = {len(question.players): _figures(question, axes, own_metrics) for question in questions}
        goals: list[Goal] = []
        for name, texts in self.goals.items():
            size, pattern = size_and_setting(name)
            sizes = list(figures) if size is None else [size]
            for text in texts if isinstance(texts, list) and texts else [texts]:
                parsed = [goal for seats in sizes if (goal := parse_goal(pattern, text, seats, *figures[seats]))]
                if not parsed:
                    error = unknown("metric", pattern, [key for each in figures[sizes[-1]] for key in each])
                    raise InputError(f"{error} For a metric of your own, give --metric FILE.py:NAME too.")
                goals += [goal for goal in parsed if size or name_at(goal.seats, pattern) not in self.goals]
        return goals


@contextmanager
def _naming(path: Path | None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{path or 'In the goals'}: {error}") from None


def _section(content: dict[str, object], section: str) -> dict[str, object]:
    table = content.get(section)
    lines: dict[str, object] = {}
    for key, value in _dotted(table) if isinstance(table, dict) else ():
        size, setting = size_and_setting(key)
        name = key if size is None else name_at(size, setting)
        if name in lines:
            raise InputError(f"{name} is given twice.")
        lines[name] = value
    if not lines:
        raise InputError(f"it needs a [{section}] section with at least one line: {_SECTIONS[section]}.")
    return lines


def _dotted(table: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    """TOML reads a dotted name, such as long_runs.points, as a table in a table. Here it is one name again."""
    for key, value in table.items():
        if isinstance(value, dict) and not {"from", "to"} & value.keys():
            yield from ((f"{key}.{inner}", each) for inner, each in _dotted(value))
        else:
            yield key, value


def _is_auto(values: object) -> bool:
    return isinstance(values, str) and plain_name(values) == AUTO


def _is_by_seat(values: object) -> bool:
    return _is_auto(values) or (isinstance(values, dict) and plain_name(str(values.get("length"))) == "players")


def _axis(question: Question, name: str, values: object, folder: Path) -> _Axis:
    if _is_auto(values) and size_and_setting(name)[1] == START_POINTS:
        return HandicapRange()
    if question.rules.allowed(name).is_file and isinstance(values, list):
        values = [question.rules.changed({name: value}, folder).value_of(name) for value in values]
    if not isinstance(values, dict):
        return listed_values(question.rules, name, values)
    for key in values:
        if key not in ("from", "to", "length", "order"):
            raise unknown(f"key for {name}:", key, ("from", "to", "length", "order"))
    try:
        low = whole_number(values.get("from"))
        high = whole_number(values.get("to"))
        length = len(question.players) if _is_by_seat(values) else whole_number(values.get("length", 1))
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


def _with_each_value(question: Question, axes: dict[str, _Axis]) -> Iterator[Question]:
    """The present rules, and then the same with each value of the space in turn. Of `Lists`, one is enough."""
    yield question
    for name, values in axes.items():
        for value in values if isinstance(values, list) else islice(values, 1) if isinstance(values, Lists) else ():
            yield question.changed({name: value})


def _figures(question: Question, axes: dict[str, _Axis], own_metrics: Sequence[str]) -> tuple[Figures, Figures]:
    """The metrics and the columns that goals may name."""
    metrics: dict[str, bool | None] = {}
    columns: dict[str, bool | None] = {}
    for variant in _with_each_value(question, axes):
        with suppress(InputError):  # it may be playable only along with another setting
            metrics |= {key: kind.is_share for key, kind in design_kinds(variant).items()}
            columns |= {key: kind.is_share for key, kind in column_kinds(variant).items()}
    return metrics | dict.fromkeys(own_metrics), columns


def _space(questions: Sequence[Question], axes: dict[str, _Axis], goals: list[Goal], own: Sequence[str]) -> Space:
    """Handicaps are found from the scores where the goals allow it. Otherwise each different one is played."""
    keys = {key for goal in goals for key in goal.keys}
    reads_scores = any(re.fullmatch(rf"(score|{START_POINTS})_\d", key) for key in keys)
    can_be_found = any(map(follows_from_scores, keys)) and not reads_scores
    played: dict[str, Values] = {}
    handicaps: dict[int, tuple[str, HandicapRange]] = {}
    equivalent = 0
    for name, values in axes.items():
        size, setting = size_and_setting(name)
        question = next((each for each in questions if len(each.players) == size), questions[0])
        is_for_one_size = size is not None or len(questions) == 1
        if setting == START_POINTS and can_be_found and is_for_one_size:
            values = _as_range(values, len(question.players))
        if isinstance(values, HandicapRange):
            if not can_be_found:
                raise InputError(
                    f'{START_POINTS} = "{AUTO}" needs a goal on the seats, such as seat_gap = "<= 4%", and none on '
                    "the scores themselves. Otherwise list the handicaps to try."
                )
            handicaps[len(question.players)] = name, values
            continue
        played[name] = values
        if setting != START_POINTS or (isinstance(values, Lists) and values.size() > MAX_HANDICAPS_LISTED):
            continue
        # The level of the scores matters in a race to a target, and it may matter to a designer's own metric.
        if not (reads_scores or keys & set(own) or any(each.is_match for each in _with_each_value(question, axes))):
            every: list[object] = list(values)
            played[name] = distinct = distinct_handicaps(every, question.setup().resolved.value_of(START_POINTS))
            equivalent += len(every) - len(distinct)
    return Space(played, handicaps, equivalent)


def _as_range(values: _Axis, seats: int) -> _Axis:
    """Every list of starting points for `seats` is a range to search."""
    if isinstance(values, Lists) and values.length == seats:
        return HandicapRange(values.items[0], values.items[-1], values.rising)
    return values
