"""What a table of strong players does otherwise than a table of casual ones, and when."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from dominolab.analyses.coaching.games.coaching import Coaching, Habit, PileDrawn
from dominolab.analyses.default_players import CASUAL_PLAYER, on_fewer_deals
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import NO_ESTIMATE, Estimate
from dominolab.analyses.stats.outcomes import every_column
from dominolab.analyses.stats.units import SHARE
from dominolab.sim.core.game import Usage

if TYPE_CHECKING:
    from dominolab.analyses.coaching.habit_counts import HabitCounts, HabitFigure

COUNTED_SHARE, WATCHED_SHARE = 1 / 4, 1 / 16  # of the deals
FEWEST_WATCHED = 150  # games. They are read move by move in Python, which is slow
MARKED = 0.2  # standard deviations of single moves, from which a difference is worth telling
STAGE_MARGIN = 1.5  # a stage is named only if the difference there is this many times the overall one

Stage = str | None  # a third of a hand, or None for the whole


class StrongAndCasual(NamedTuple):
    strong: Estimate
    casual: Estimate


@dataclass(frozen=True)
class Differences:
    habits: Mapping[Habit, Mapping[Stage, StrongAndCasual]]
    marked: Sequence[tuple[Habit, Stage]]  # the habits that clearly differ, each where it does most; largest first
    usages: Mapping[Usage, StrongAndCasual]  # those that either player uses
    pile_drawn: PileDrawn | None
    games_watched: int
    games_counted: int


def _gap(one: "HabitFigure | None", other: "HabitFigure | None", comparisons: int) -> float:
    """How far apart two figures are in standard deviations, or 0 unless that is clear."""
    if one is None or other is None or not (one.mean - other.mean).sign(comparisons):
        return 0
    return abs(one.mean.value - other.mean.value) / max(math.sqrt((one.variance + other.variance) / 2), 1e-9)


def _estimate(habit: Habit, figure: "HabitFigure | None") -> Estimate:
    if figure is None:
        return NO_ESTIMATE
    return figure.mean.share(figure.moves) if habit.unit == SHARE else figure.mean.estimate()


def _is_seen(watched: "HabitCounts", habit: Habit) -> bool:
    figure = watched.figure(habit)
    return figure is not None and figure.mean.value != 0


def compare_habits(lab: Lab, question: Question) -> Differences:
    from dominolab.analyses.coaching.habit_counts import STAGES, HabitCounts  # late, since it loads Numba

    coaching = question.game.capability(Coaching)
    tables = [question, question.all_playing(question.player(CASUAL_PLAYER))]
    possible = [habit for habit in coaching.habits if habit.fits(question.setup().resolved)]
    games = min(question.deals, max(question.deals * WATCHED_SHARE, FEWEST_WATCHED))
    watched = [HabitCounts(lab.prepared(each).sized(games), possible) for each in tables]
    shown = [habit for habit in possible if any(_is_seen(each, habit) for each in watched)]

    spans: dict[Stage, Sequence[str]] = {None: STAGES, **{stage: [stage] for stage in STAGES}}
    habits, marked = {}, {}
    for habit in shown:
        figures = {stage: [each.figure(habit, span) for each in watched] for stage, span in spans.items()}
        habits[habit] = {
            stage: StrongAndCasual(*(_estimate(habit, it) for it in pair)) for stage, pair in figures.items()
        }
        gaps = {stage: _gap(strong, casual, len(shown) * len(spans)) for stage, (strong, casual) in figures.items()}
        stage = max(gaps, key=(gaps | {None: gaps[None] * STAGE_MARGIN}).__getitem__)
        if gaps[stage] >= MARKED:
            marked[habit, stage] = gaps[stage]

    counted = on_fewer_deals(question, COUNTED_SHARE).deals
    strong, casual = lab.play([each.setup() for each in tables], question.seed, counted, every_column)
    usages = {
        usage: StrongAndCasual(strong.usage_estimate(usage), casual.usage_estimate(usage))
        for usage in strong.setup.usages
        if strong.total(usage.count) or casual.total(usage.count)
    }
    largest_first = sorted(marked, key=lambda key: -marked[key])
    pile_drawn = coaching.pile_drawn(strong, casual)
    return Differences(habits, largest_first, usages, pile_drawn, watched[0].games, counted)
