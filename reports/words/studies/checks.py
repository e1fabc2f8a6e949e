"""Whether an answer holds for weaker players, and under other readings of the rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from dominolab.analyses.default_players import CASUAL_PLAYER
from dominolab.analyses.question import Question
from dominolab.analyses.stats.verdicts import Judged
from dominolab.analyses.studies.checks import Checked, Holds
from dominolab.reports.content import Check, Column, Row, Table
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import capital, listing, strategies_of
from dominolab.reports.words.studies.common import VERDICT, on_open_rows
from dominolab.reports.words.verdicts import NOT_KNOWN, Words

OUR_READING = "our reading"
NOT_CHECKED = "not checked"
HOLDS = {
    Holds.YES: "yes",
    Holds.ROUGHLY: "nearly",
    Holds.IN_DIRECTION: "in direction",
    Holds.UNKNOWN: NOT_KNOWN,
    Holds.NO: "no",
}
_ON_A_CARD = {
    Holds.YES: "holds",
    Holds.ROUGHLY: "much the same",
    Holds.IN_DIRECTION: "same direction",
    Holds.NO: "differs",
}


@dataclass(frozen=True)
class Subject:
    """A checked figure, and how to speak of it."""

    label: str  # such as "Wins of the first of two players"
    checked: Checked
    unit: str
    words: Words
    clause: Callable[[Judged], str]  # such as "the first of two players wins 50.1%"

    def says(self, figure: Judged) -> str:
        return f"{self.clause(figure)} ({self.words(figure.verdict)})" if figure.is_known else self.clause(figure)


Trials = Sequence[tuple[Subject, str, Judged]]  # each figure with the name of its level of skill, or of its reading


def by_reading(subjects: Sequence[Subject]) -> Trials:
    return [(it, reading, figure) for it in subjects for reading, figure in it.checked.by_reading.items()]


def _by_casual_players(subjects: Sequence[Subject]) -> Trials:
    """The other levels are only in the table: nobody plays like `random`, nor like `tuned`."""
    return [
        (it, CASUAL_PLAYER, it.checked.by_level[CASUAL_PLAYER])
        for it in subjects
        if CASUAL_PLAYER in it.checked.by_level
    ]


def worst(trials: Trials) -> Holds | None:
    return max((subject.checked.holds(figure) for subject, _, figure in trials), default=None)


def differences(trials: Trials) -> dict[str, str]:
    """By level or reading: what it makes of the figures whose verdicts it changes."""
    clauses: dict[str, list[str]] = {}
    for subject, name, figure in trials:
        if subject.checked.holds(figure) == Holds.NO:
            clauses.setdefault(name, []).append(subject.says(figure))
    return {name: listing(each) for name, each in clauses.items()}


def on_readings(trials: Trials) -> list[str]:
    return [f"If {reading}, {clause}." for reading, clause in differences(trials).items()]


def _summary(holds: Holds | None, where: str) -> str:
    if holds is None:
        return NOT_CHECKED
    return NOT_KNOWN if holds == Holds.UNKNOWN else f"{_ON_A_CARD[holds]} {where}"


def with_checks(finding: Finding, subjects: Sequence[Subject]) -> Finding:
    """The finding with its checks, which its sentences, card, tables and JSON all take from the same trials."""
    casual, readings = _by_casual_players(subjects), by_reading(subjects)
    sentences = [f"Among casual players ({name}), {clause}." for name, clause in differences(casual).items()]
    if changes := on_readings(readings):
        sentences.append(" ".join(["The answer rests on our reading of the rules.", *changes]))
    changed_by = list(differences(readings))
    where = f"if {listing(changed_by, 'or')}" if changed_by else "under other readings of the rules"
    results = {"skill": (worst(casual), "for casual players"), "readings": (worst(readings), where)}
    checks = [
        Check(holds != Holds.NO, capital(_summary(holds, where)))
        for holds, where in results.values()
        if holds in _ON_A_CARD
    ]
    return replace(
        finding,
        sentences=finding.sentences + sentences,
        declared=[
            *finding.declared,
            _skill_table(subjects, finding.question),
            reading_table(subjects, finding.question),
        ],
        details=finding.details | {key: _summary(*result) for key, result in results.items()},
        card=finding.card and replace(finding.card, checks=checks),
    )


def _skill_table(subjects: Sequence[Subject], question: Question) -> Table:
    own = strategies_of(question)
    cases = [(it, {**it.checked.by_level, own: it.checked.main}) for it in subjects if it.checked.by_level]
    return _table("by_skill", "At each level of skill", "players", cases, question)


def reading_table(subjects: Sequence[Subject], question: Question) -> Table:
    cases = [(it, {OUR_READING: it.checked.main, **it.checked.by_reading}) for it in subjects if it.checked.by_reading]
    return _table("by_reading", "Under other readings of the rules", "reading", cases, question)


def _table(
    name: str, title: str, key: str, cases: Sequence[tuple[Subject, Mapping[str, Judged]]], question: Question
) -> Table:
    rows: list[Row] = [
        {
            "case": f"{subject.label}: {case}" if len(cases) > 1 else case,
            "measure": subject.label,
            key: case,
            "unit": subject.unit,
            "value": figure.estimate,
            "verdict": subject.words(figure.verdict),
            "holds": "" if figure is subject.checked.main else HOLDS[subject.checked.holds(figure)],
        }
        for subject, figures in cases
        for case, figure in figures.items()
    ]
    columns = [
        Column("case", capital(key)),
        Column("value", cases[0][0].label if len(cases) == 1 else "Figure", unit_from="unit"),
        VERDICT,
        Column("holds", "Same answer?"),
    ]
    note = on_open_rows((figure for _, figures in cases for figure in figures.values()), question)
    return Table(name, title, rows, columns, note=note)
