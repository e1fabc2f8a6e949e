"""The tables and charts of `tune`."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.judging import GoalStanding, JudgedVariant
from dominolab.analyses.rule_lab.tune import Tuning
from dominolab.analyses.stats.units import CHANGE_OF, NUMBER
from dominolab.reports.content import Column, Row, Scatter, Table
from dominolab.reports.words.basics import capital, listing, who, with_sizes
from dominolab.reports.words.rule_lab.goals import by_line, goal_unit, goal_wording
from dominolab.reports.words.rule_lab.notes import show_variant
from dominolab.reports.words.rule_lab.seats import seats_table
from dominolab.reports.words.rule_lab.table_sizes import at_size, size_of
from dominolab.sim.inputs.settings import show_value

PRESENT, PICK = "now", "the pick"


def tune_tables(found: Tuning) -> list[Table]:
    best = found.finalists[0]
    everyone = [*found.dropped, *found.finalists]
    candidates = [
        row | {"on_front": is_on_front, "is_best": trial is best}
        for trial, is_on_front in zip(everyone, _on_front(everyone), strict=True)
        for row in _rows(trial)
    ]
    return [
        _best_table(found),
        *_seats_tables(found),
        _variants_table(found),
        Table("finalists", "The finalists, goal by goal", [row for each in found.finalists for row in _rows(each)]),
        Table("candidates", "Every variant, goal by goal", candidates),
    ]


def _seats_tables(found: Tuning) -> list[Table]:
    tables = [seats_table(each) for each in found.confirmations]
    if len(tables) == 1:
        return [replace(tables[0], printed=found.finalists[0].distance > 0)]
    return [
        at_size(replace(table, charts=table.charts[:1], printed=False), size_of(each))
        for table, each in zip(tables, found.confirmations, strict=True)
    ]


def _worst_by_line(trial: JudgedVariant) -> list[GoalStanding]:
    """For each line of the goal file, the standing at the size where it is worst."""
    return [min(standings, key=lambda each: each.margin) for standings in by_line(trial.standings)]


def _on_front(trials: Sequence[JudgedVariant]) -> list[bool]:
    """Whether no other variant is as good on every goal and better on one. With one goal, a smaller change counts."""
    merits = np.array([[standing.margin for standing in _worst_by_line(trial)] for trial in trials])
    if merits.shape[1] == 1:
        merits = np.column_stack([merits, [-trial.distance for trial in trials]])
    return [not ((merits >= own).all(axis=1) & (merits > own).any(axis=1)).any() for own in merits]


def _in_order(trial: JudgedVariant) -> list[GoalStanding]:
    return [standing for standings in by_line(trial.standings) for standing in standings]


def _rows(trial: JudgedVariant) -> list[Row]:
    """One for each goal at each size."""
    return [
        {
            "rules": show_variant(trial.settings),
            "goal": f"{each.goal.pattern} {each.goal.text}",
            "seats": each.goal.seats,
            "value": each.value,
            "verdict": each.verdict,
            "bound": each.bound,
            "metric": each.metric,
            "unit": goal_unit(each.goal),
            "change_size": trial.distance,
            "deals": trial.deals,
        }
        for each in _in_order(trial)
    ]


def _best_table(found: Tuning) -> Table:
    rows = [
        row | {"wording": capital(goal_wording(found, now.goal)), "present": now.value, "present_verdict": now.verdict}
        for row, now in zip(_rows(found.finalists[0]), _in_order(found.present), strict=True)
    ]
    columns = [
        Column("wording", "Goal"),
        *([Column("seats", "Players")] if len(found.questions) > 1 else []),
        Column("present", "Now", unit_from="unit"),
        Column("present_verdict", "Verdict now"),
        Column("value", "With the pick", unit_from="unit"),
        Column("verdict", "Verdict"),
    ]
    return Table("best", "The goals, now and with the pick", rows, columns)


def _goal_columns(found: Tuning) -> list[Column]:
    columns = []
    for number, standings in enumerate(by_line(found.present.standings), 1):
        goal = standings[0].goal
        heading = capital(goal_wording(found, goal))
        if len(found.questions) > 1:
            heading += " (the worst size)" if len(standings) > 1 else f" ({with_sizes([goal.seats])})"
        columns.append(Column(f"goal_{number}", heading, goal_unit(goal)))
    return columns


def _plotted(standing: GoalStanding) -> float:
    """A goal that is set from the present rules is drawn as the change from them, since players differ in its level."""
    return (
        standing.goal.bound + standing.margin * standing.goal.direction if math.isfinite(standing.margin) else math.nan
    )


def _players(questions: Sequence[Question]) -> str:
    return who(questions[0]) if len(questions) == 1 else questions[0].players[0].name


def _handicaps(trial: JudgedVariant) -> str:
    return " / ".join(show_value(*size.handicap.values()) if size.handicap else "as now" for size in trial.sizes)


def _variants_table(found: Tuning) -> Table:
    """A row for each variant, the nearest to the goals first."""
    best = found.finalists[0]
    trials = [*found.finalists, *sorted(found.dropped, key=JudgedVariant.rank)]
    if best.distance:  # the present rules have their own, latest measurement
        trials = [trial for trial in trials if trial.distance] + [found.present]
    dropped = set(map(id, found.dropped))
    rows: list[Row] = [
        {
            "rules": show_variant(trial.settings) or "the present rules",
            "label": show_variant(trial.without_handicaps) or ("a handicap" if trial.settings else "the present rules"),
            "handicaps": _handicaps(trial),
            "mark": listing(mark for mark, is_so in ((PRESENT, not trial.distance), (PICK, trial is best)) if is_so),
            "verdict": trial.verdict,
            **{f"goal_{number}": each.value for number, each in enumerate(_worst_by_line(trial), 1)},
            **{f"plotted_{number}": _plotted(each) for number, each in enumerate(_worst_by_line(trial), 1)},
            "change_size": trial.distance,
            "deals": trial.deals,
            "played_by": _players(found.screeners if id(trial) in dropped else found.questions),
            "on_front": is_on_front,
        }
        for trial, is_on_front in zip(trials, _on_front(trials), strict=True)
    ]
    goals = _goal_columns(found)
    size = Column("change_size", "Size of the change", NUMBER)
    lines = [standings[0].goal for standings in by_line(best.standings)]
    plotted = [
        Column(f"plotted_{number}", column.heading, CHANGE_OF[goal_unit(goal)] if goal.from_base else column.unit)
        for number, (column, goal) in enumerate(zip(goals, lines, strict=True), 1)
    ]
    caption = "Each dot is a variant; blue ones are beaten by no other, and dashed lines are the goals"
    others: list[tuple[Column, float | None]] = [(plotted[n], lines[n].bound) for n in range(1, len(lines))]
    charts = [
        Scatter(caption, column.key, plotted[0].key, "on_front", bound, lines[0].bound)
        for column, bound in others or [(size, None)]
    ]
    sizes = " / ".join(str(len(question.players)) for question in found.questions)
    handicaps = [Column("handicaps", f"Start points with {sizes} players")] if found.search.space.handicaps else []
    columns = [
        Column("label", "Rules"),
        *handicaps,
        Column("verdict", "Verdict"),
        *goals,
        size,
        Column("deals", "Deals"),
    ]
    if found.has_stand_in:
        columns.append(Column("played_by", "Played by"))
    title = "Every variant, at its latest measurement"
    has_choice = bool(found.search.space.axes)  # a search for a handicap alone has only the pick
    return Table(
        "variants", title, rows, columns, charts if has_choice else (), mark="mark", printed=has_choice, plotted=plotted
    )
