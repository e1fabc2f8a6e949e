"""A designer's goals in words."""

from collections.abc import Sequence

from dominolab.analyses.rule_lab.goals import Goal
from dominolab.analyses.rule_lab.judging import GoalStanding
from dominolab.analyses.rule_lab.tune import Tuning
from dominolab.analyses.stats.units import NUMBER, SHARE
from dominolab.reports.words.basics import listing, small
from dominolab.reports.words.rule_lab.labels import MetricLabel, column_labels, metric_labels
from dominolab.reports.words.rule_lab.table_sizes import size_of


def by_line(standings: Sequence[GoalStanding]) -> list[list[GoalStanding]]:
    """The standings for each line of the goal file: one for each size of table at which it holds."""
    lines: dict[tuple[str, str], list[GoalStanding]] = {}
    for standing in standings:
        lines.setdefault((standing.goal.pattern, standing.goal.text), []).append(standing)
    return list(lines.values())


def goal_unit(goal: Goal) -> str:
    return SHARE if goal.is_share else NUMBER


def goal_labels(found: Tuning, goal: Goal) -> dict[str, MetricLabel]:
    """Of the figures that a goal covers, under the present rules and the pick."""
    compared = next(each for each in found.confirmations if size_of(each) == goal.seats)
    questions = [compared.before.question, compared.after.question]
    if goal.on_columns:
        labels = {name: label for question in questions for name, label in column_labels(question).items()}
    else:
        labels = metric_labels(questions, compared.after.kinds)
    return {key: labels[key] for key in goal.keys if key in labels}


def goal_wording(found: Tuning, goal: Goal) -> str:
    """Such as "turns in a game: at least 2 lower than now"."""
    labels = goal_labels(found, goal)
    families = {label.family for label in labels.values()}
    if len(labels) > 1 and len(families) == 1 and all(families):
        subject = small(families.pop())
    else:
        subject = listing(small(label.text) for label in labels.values()) or goal.pattern
    return f"{subject}: {_bound(goal)}"


def _bound(goal: Goal) -> str:
    size = f"{abs(goal.bound) * (100 if goal.is_share else 1):.6g}"
    if not goal.from_base:
        sign, percent = "−" if goal.bound < 0 else "", "%" if goal.is_share else ""
        return f"at {'least' if goal.direction > 0 else 'most'} {sign}{size}{percent}"
    if not goal.bound:
        return f"no {'lower' if goal.direction > 0 else 'higher'} than now"
    amount = f"{size} in 100" if goal.is_share else size
    limit = "least" if goal.bound * goal.direction > 0 else "most"
    return f"at {limit} {amount} {'higher' if goal.bound > 0 else 'lower'} than now"
