"""What a table of strong players does otherwise than a table of greedy ones, and when."""

import math
from collections.abc import Sequence

from dominolab.analyses.cast import part
from dominolab.analyses.coaching.games import coaching_of
from dominolab.analyses.coaching.games.coaching import Habit
from dominolab.analyses.coaching.watching import STAGES, Figure, Watched
from dominolab.analyses.findings import SHARE, Column, Row, Table, usage_unit
from dominolab.analyses.findings.units import rounded_apart
from dominolab.analyses.findings.words import capital
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import NO_ESTIMATE, Estimate
from dominolab.analyses.stats.outcomes import Outcome, every_column
from dominolab.analyses.studies.habits.section import WEAK, Section

COUNTED, WATCHED = 1 / 4, 1 / 16  # shares of the deals
MARKED = 0.2  # a difference is worth a sentence from so many standard deviations of single moves
STAGE_MARGIN = 1.5  # a stage is named only if the difference there is this many times the overall one
SENTENCES = 4


def section(lab: Lab, question: Question) -> Section:
    coaching, strong = coaching_of(question.game), question.players[0].name
    tables = [question, question.all_playing(question.player(WEAK))]
    deals = part(question, COUNTED).deals
    outcomes = lab.play([each.setup() for each in tables], question.seed, deals, every_column)
    ours, theirs = (Watched(part(each, WATCHED), coaching.habits) for each in tables)
    habits = [habit for habit in coaching.habits if any(_shows(each, habit) for each in (ours, theirs))]
    sentences = coaching.remarks(*outcomes) + _sentences(strong, habits, ours, theirs)
    return Section(
        sentences or [f"No habit of {strong} differs clearly from those of {WEAK} at this size."],
        [_habit_table(habits, {strong: ours, WEAK: theirs}), _usage_table(*outcomes)],
        f"Habits are counted in {ours.games:,} games, and the mechanisms in {deals:,}, with {strong} in every seat "
        f"and then {WEAK} in every seat. Early, middle and late are thirds of a game or, in a match, of each hand.",
    )


def _shows(watched: Watched, habit: Habit) -> bool:
    figure = watched.figure(habit)
    return figure is not None and figure.mean.value != 0


def _gap(one: Figure | None, other: Figure | None, comparisons: int) -> float:
    """How far apart they are in standard deviations, or 0 unless that is clear."""
    if one is None or other is None or not (one.mean - other.mean).sign(comparisons):
        return 0
    return abs(one.mean.value - other.mean.value) / max(math.sqrt((one.variance + other.variance) / 2), 1e-9)


def _sentences(strong: str, habits: Sequence[Habit], ours: Watched, theirs: Watched) -> list[str]:
    spans, found = {"Overall": STAGES, "Early on": STAGES[:1], "Towards the end": STAGES[-1:]}, []
    for habit in habits:
        figures = {when: (ours.figure(habit, stages), theirs.figure(habit, stages)) for when, stages in spans.items()}
        gaps = {when: _gap(*pair, len(habits) * len(spans)) for when, pair in figures.items()}
        when = max(gaps, key=(gaps | {"Overall": gaps["Overall"] * STAGE_MARGIN}).__getitem__)
        own, other = figures[when]
        if gaps[when] >= MARKED and own and other:
            figure, against = rounded_apart(own.mean.value, other.mean.value, habit.unit)
            found.append((gaps[when], f"{when}, {strong} {habit.phrase.format(figure)}, against {against} for {WEAK}."))
    return [said for _, said in sorted(found, reverse=True)[:SENTENCES]]


def _estimate(watched: Watched, habit: Habit, stages: Sequence[str]) -> Estimate:
    if (figure := watched.figure(habit, stages)) is None:
        return NO_ESTIMATE
    return figure.mean.share(figure.moves) if habit.unit == SHARE else figure.mean.estimate()


def _habit_table(habits: Sequence[Habit], players: dict[str, Watched]) -> Table:
    rows: list[Row] = [
        {"habit": habit.label, "player": name, "unit": habit.unit, "overall": _estimate(watched, habit, STAGES)}
        | {stage: _estimate(watched, habit, [stage]) for stage in STAGES}
        for habit in habits
        for name, watched in players.items()
    ]
    names = [Column("habit", "Habit"), Column("player", "Player")]
    figures = [Column(key, capital(key), unit_from="unit") for key in ("overall", *STAGES)]
    return Table("habits", "Habits, and when they show", rows, [*names, *figures])


def _usage_table(strong: Outcome, weak: Outcome) -> Table:
    rows: list[Row] = [
        {
            "mechanism": usage.label,
            "unit": usage_unit(usage),
            "strong": strong.usage_estimate(usage),
            "greedy": weak.usage_estimate(usage),
        }
        for usage in strong.setup.usages
    ]
    figures = [Column("strong", strong.setup.names[0], unit_from="unit"), Column("greedy", WEAK, unit_from="unit")]
    return Table("mechanisms", "Use of each mechanism", rows, [Column("mechanism", "Mechanism"), *figures])
