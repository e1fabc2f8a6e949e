"""What the design metrics are called, and what a change in each gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.metrics import (
    FAIRNESS,
    MEAN_SCORE,
    SKILL,
    SKILL_DEPTH,
    MetricKind,
    column_names,
    design_kinds,
    usages_of,
)
from dominolab.analyses.stats.units import NUMBER, SHARE, rounded, usage_unit
from dominolab.reports.words.basics import capital, has_partners, in_words, small
from dominolab.sim.core.game import Usage
from dominolab.sim.core.spelling import ORDINALS


@dataclass(frozen=True)
class MetricLabel:
    text: str
    unit: str
    more: str = ""  # completes "it gives ..."; empty where another metric tells the same
    less: str = ""
    family: str = ""  # if it is one of a set: what they are called together


COMMON_LABELS = {
    FAIRNESS: MetricLabel("Gap in wins between the best and worst seats", SHARE, "less fair seats", "fairer seats"),
    "lead_gap": MetricLabel("Gap in points between the best and worst seats", NUMBER),
    "first_seat_win_share": MetricLabel("The first seat's wins", SHARE),
    SKILL: MetricLabel("Reward for skill, in rating points", NUMBER, "more reward for skill", "less reward for skill"),
    SKILL_DEPTH: MetricLabel("Wins of careful play against careless", SHARE),
    "ties": MetricLabel("Games with tied scores", SHARE, "more ties", "fewer ties"),
    "length": MetricLabel("Turns in a game", NUMBER, "longer games", "shorter games"),
    "score_spread": MetricLabel("Spread of scores", NUMBER, "a wider spread of scores", "a narrower spread of scores"),
    "comebacks": MetricLabel("Half-time leaders who lose", SHARE, "more comebacks", "fewer comebacks"),
    MEAN_SCORE: MetricLabel("Mean score", NUMBER, "higher scores", "lower scores"),
}
_WITH_PARTNERS = {
    FAIRNESS: "Gap in wins between the sides",
    "lead_gap": "Gap in points between the sides",
    "first_seat_win_share": "The first seat's half of its side's wins",
}


def metric_labels(
    questions: Sequence[Question], kinds: Mapping[str, MetricKind] | None = None
) -> dict[str, MetricLabel]:
    """Labels that are true under all of some sets of rules. The designer's own metrics are taken from `kinds`."""
    setups = [question.setup() for question in questions]
    texts = dict(_WITH_PARTNERS) if all(map(has_partners, setups)) else {}
    if all(question.is_match for question in questions):
        texts["length"] = "Turns in a game (a whole match)"
    sides = {setup.sides for setup in setups}
    if len(sides) == 1 and sides != {2}:
        texts[SKILL_DEPTH] = f"{COMMON_LABELS[SKILL_DEPTH].text} ({rounded(1 / min(sides), SHARE)} is level)"
    measured = {key for question in questions for key in design_kinds(question)}
    labels = {
        key: replace(label, text=texts.get(key, label.text)) for key, label in COMMON_LABELS.items() if key in measured
    }
    labels |= {key: _own_label(key, kind) for key, kind in (kinds or {}).items() if kind.own is not None}

    usages: dict[str, list[Usage]] = {}
    for question in questions:
        for usage in usages_of(question):
            usages.setdefault(usage.key, []).append(usage)
    return labels | {key: _usage_label(versions) for key, versions in usages.items()}


def _own_label(key: str, kind: MetricKind) -> MetricLabel:
    name = in_words(key)
    text = f"{capital(name)} ({small(kind.own)})" if kind.own else capital(name)
    return MetricLabel(text, SHARE if kind.is_share else NUMBER, f"a rise in “{name}”", f"a fall in “{name}”")


def _usage_label(versions: list[Usage]) -> MetricLabel:
    first = versions[0]
    is_same_in_all = all(usage.label == first.label for usage in versions)
    text = first.label if is_same_in_all else first.plain_label or first.label
    return MetricLabel(text, usage_unit(first), f"more {small(text)}", f"fewer {small(text)}", first.family)


def column_labels(question: Question) -> dict[str, MetricLabel]:
    """For the means of the table of games, which goals may name."""
    labels = {column: MetricLabel(f"{column} in an average game", NUMBER) for column in question.setup().columns}
    labels["tie"] = COMMON_LABELS["ties"]
    for seat, ordinal in enumerate(ORDINALS[: len(question.players)]):
        labels[f"score_{seat}"] = MetricLabel(
            f"The {ordinal} seat's mean score", NUMBER, family="Each seat's mean score"
        )
        labels[f"win_share_{seat}"] = MetricLabel(f"The {ordinal} seat's wins", SHARE, family="Each seat's wins")
    return {name: labels[column] for name, column in column_names(question).items()}
