"""A designer's goals in words."""

from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.goals import Goal
from dominolab.reports.words.basics import listing, small
from dominolab.reports.words.rule_lab.labels import Label, column_labels, metric_labels


def labels_for(goal: Goal, questions: list[Question]) -> dict[str, Label]:
    """Of the figures that a goal covers under some sets of rules."""
    if goal.on_columns:
        labels = {name: label for question in questions for name, label in column_labels(question).items()}
    else:
        labels = metric_labels(questions)
    return {key: labels[key] for key in goal.keys if key in labels}


def goal_wording(goal: Goal, labels: dict[str, Label]) -> str:
    """Such as "turns in a game: at least 2 lower than now"."""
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
