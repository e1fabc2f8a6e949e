"""One graded decision: what it lost, and how large a mistake that is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from dominolab.analyses.coaching.comparing import Gap
from dominolab.analyses.coaching.grading import Grade
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.units import nearest
from dominolab.sim.played.game import Moment
from dominolab.sim.position import Position

FEWEST_POINTS, FEWEST_WINS = 0.05, 0.0005  # smaller losses count as none
MEDIUM_WINS, LARGE_WINS = 5, 15  # in 100: the least that a mistake of each size loses


class MistakeSize(IntEnum):
    POINTS_ONLY = 1  # it was not found to cost any wins, as when the result is already settled
    SMALL = 2
    MEDIUM = 3
    LARGE = 4


class Loss(NamedTuple):
    wins: Estimate  # as a share
    points: Estimate


@dataclass(frozen=True)
class Decision:
    moment: Moment  # before the move
    made: int
    grade: Grade | None  # None if the seat's tiles are unknown
    loss: Loss | None  # likewise

    @property
    def position(self) -> Position:
        return self.moment.position

    @property
    def turn(self) -> int:
        """How many turns were finished before it."""
        return self.position.turn

    @property
    def seat(self) -> int:
        return self.position.seat

    @property
    def better(self) -> int | None:
        """A move that did better than the one made, though perhaps by chance unless this is a clear mistake."""
        return self.grade.better if self.grade else None

    @property
    def is_forced(self) -> bool:
        return len(self.position.moves()) == 1

    @property
    def is_clear_mistake(self) -> bool:
        if not (self.grade and self.grade.is_clear and self.loss):
            return False
        return self.loss.wins.mean >= FEWEST_WINS or self.loss.points.mean >= FEWEST_POINTS

    @property
    def size(self) -> MistakeSize | None:
        """None unless it is a clear mistake."""
        if not (self.loss and self.is_clear_mistake):
            return None
        if self.loss.wins.mean < FEWEST_WINS:
            return MistakeSize.POINTS_ONLY
        wins = nearest(100 * self.loss.wins.mean, 0)  # as it is printed
        if wins >= LARGE_WINS:
            return MistakeSize.LARGE
        return MistakeSize.MEDIUM if wins >= MEDIUM_WINS else MistakeSize.SMALL


def total_loss(losses: Sequence[Loss]) -> Loss:
    return Loss(_total([loss.wins for loss in losses]), _total([loss.points for loss in losses]))


def _total(losses: Sequence[Estimate]) -> Estimate:
    return _lost(sum((each.mean for each in losses), 0.0), math.hypot(*(each.high - each.mean for each in losses)))


def _lost(mean: float, half_width: float) -> Estimate:
    return Estimate(mean, max(mean - half_width, 0.0), mean + half_width)


def losses_of(grades: Sequence[Grade]) -> list[Loss]:
    """One seat's losses, none of them below zero."""
    are_firm = [grade.is_clear and not grade.has_one_deal for grade in grades]
    wins = _without_gains([grade.wins for grade in grades], are_firm)
    points = _without_gains([grade.points for grade in grades], are_firm)
    return list(map(Loss, wins, points))


def _without_gains(gaps: Sequence[Gap], are_firm: Sequence[bool]) -> list[Estimate]:
    """The `gaps` as losses, none of them negative.

    Playouts err both ways, so simply dropping the negative ones would inflate the sum. They are taken off the other
    uncertain losses instead, in proportion. A firm loss keeps its measured size.
    """
    uncertain = [gap.mean for gap, is_firm in zip(gaps, are_firm, strict=True) if not is_firm]
    gross = sum(max(loss, 0) for loss in uncertain)
    kept = max(sum(uncertain), 0) / gross if gross else 0.0
    return [
        _lost(max(gap.mean, 0.0) * (1 if is_firm else kept), gap.half_width)
        for gap, is_firm in zip(gaps, are_firm, strict=True)
    ]
