"""A study's main figures, measured again with weaker players and under other readings of the rules.

A *reading* is another way to interpret a point that the published rules leave open. Once many deals are played,
sampling error is small, and the players' skill and the reading are the main sources of error.
"""

import math
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TypeVar

from dominolab.analyses.question import Question
from dominolab.analyses.stats.verdicts import Judged, Size
from dominolab.analyses.studies.plan import StudyPlan
from dominolab.sim.errors import InputError

CHECK_SHARE = 1 / 4  # of a study's deals

Key = TypeVar("Key", bound=Hashable)


class Holds(IntEnum):
    """Whether a verdict stands when something else is changed, from the best case to the worst."""

    YES = 0
    ROUGHLY = 1  # the verdicts differ, but the two figures are close
    IN_DIRECTION = 2  # the same sign, but one effect is slight and the other large
    UNKNOWN = 3
    NO = 4


@dataclass(frozen=True)
class Checked:
    """A figure, and the same figure for other players and readings."""

    main: Judged
    by_level: Mapping[str, Judged] = field(default_factory=dict)  # by the name of the player in every seat
    by_reading: Mapping[str, Judged] = field(default_factory=dict)  # by the reading's label

    def holds(self, other: Judged) -> Holds:
        """A verdict fails only if a person would decide otherwise, and the difference is clear and not negligible."""
        main = self.main
        do_differ = abs(other.distance - main.distance) > max(half_width_of_difference(main, other), main.scale.slight)
        if not main.is_known:
            return Holds.UNKNOWN
        if not other.is_known:
            # Even with no verdict of its own, `other` refutes the effect if its whole interval falls short of slight.
            direction = main.verdict.direction
            # `estimate[1:]` is the interval's two ends. Take the one that goes furthest in the effect's direction.
            most_left = max((bound - other.neutral) * direction for bound in other.estimate[1:])
            return Holds.NO if direction and do_differ and most_left < main.scale.slight else Holds.UNKNOWN
        ours, theirs = main.verdict, other.verdict
        if ours.direction == theirs.direction and {ours.size, theirs.size} != {Size.SLIGHT, Size.LARGE}:
            return Holds.YES
        if not do_differ:
            return Holds.ROUGHLY
        return Holds.IN_DIRECTION if ours.direction == theirs.direction else Holds.NO


def half_width_of_difference(one: Judged, other: Judged) -> float:
    """Half the width of the 95% interval of `one - other`. If the two share their deals, this errs on the wide side."""
    return math.hypot(one.estimate.half_width, other.estimate.half_width)


def check(
    plan: StudyPlan,
    main: Mapping[Key, Judged],
    measure: Callable[[Question], Mapping[Key, Judged]],
    with_readings: bool,
) -> dict[Key, Checked]:
    """Measure the figures in `main` again with each weaker player and, if `with_readings`, under each other reading.

    `measure` gives those figures for any question. It may omit the ones that do not arise there.
    """
    question, smaller = plan.question, plan.for_checks(CHECK_SHARE)

    def again(other: Question) -> Mapping[Key, Judged]:
        return smaller.asking(other.sized(smaller.question.deals)).run(measure, lambda figures: figures.values())

    if not main:
        return {}
    levels = {name: again(question.all_playing(question.player(name))) for name in plan.weaker}
    readings = {label: again(other) for label, other in other_readings(question).items() if with_readings}
    return {
        key: Checked(
            figure,
            {name: figures[key] for name, figures in levels.items() if key in figures},
            {label: figures[key] for label, figures in readings.items() if key in figures},
        )
        for key, figure in main.items()
    }


def other_readings(question: Question) -> dict[str, Question]:
    """The readings that change the rules at this table, and do not contradict the user's own settings."""
    readings = {}
    for reading in question.game.readings:
        try:
            changed = question.changed(reading.changes)
            if changed.setup().resolved != question.setup().resolved:
                readings[reading.label] = changed
        except InputError:
            continue
    return readings
