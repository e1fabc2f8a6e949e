"""Every decision of a game, graded, with each seat's sum and the worst mistakes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from dominolab.analyses.coaching.coach import Terms, open_coach
from dominolab.analyses.coaching.grading import Grade, grade
from dominolab.analyses.stats.estimates import NORMAL_95, Estimate
from dominolab.sim.errors import InputError
from dominolab.sim.played.game import Moment, PlayedGame
from dominolab.sim.position import Position

SECONDS = 11.0  # of playouts in a whole game, on two cores
FEWEST_MOVES = 40  # a shorter game is reviewed sooner, not more closely
MAX_MOVES = 3000
MISTAKES_SHOWN = 5


@dataclass(frozen=True)
class Decision:
    turn: int
    seat: int
    made: int
    position: Position  # before the move
    grade: Grade | None  # None if the seat's tiles are unknown
    points_lost: float | None

    @property
    def follows_a_take(self) -> bool:
        """Whether it is the second decision of its turn."""
        return any(step.turn == self.turn for step in self.position.history)

    @property
    def is_forced(self) -> bool:
        return len(self.position.moves()) == 1

    def points_at_once(self, move: int) -> int | None:
        """What a move adds to the seat's score. None if it ends the hand, when unseen tiles may count."""
        after = self.position.copy()
        after.advance(move)
        return None if after.is_over else after.scores()[self.seat] - self.position.scores()[self.seat]

    @property
    def is_clear_mistake(self) -> bool:
        grade = self.grade
        return bool(grade and (grade.wins_lost or (self.points_lost and grade.margin > grade.reach)))


@dataclass(frozen=True)
class Review:
    game: PlayedGame
    decisions: list[Decision]
    terms: Terms

    def of_seat(self, seat: int) -> list[Decision]:
        """Those that could be judged."""
        return [decision for decision in self.decisions if decision.seat == seat and decision.grade]

    def forced(self, seat: int) -> int:
        """How many of those left no choice."""
        return sum(decision.is_forced for decision in self.of_seat(seat))

    def points_lost(self, seat: int) -> Estimate | None:
        if not (decisions := self.of_seat(seat)):
            return None if any(decision.seat == seat for decision in self.decisions) else Estimate(0.0, 0.0, 0.0)
        lost = sum(decision.points_lost or 0.0 for decision in decisions)
        reach = NORMAL_95 * math.hypot(*(decision.grade.error for decision in decisions if decision.grade))
        return Estimate(lost, max(lost - reach, 0.0), lost + reach)

    def turns(self) -> list[list[Decision]]:
        """In Euronimoes a turn has two."""
        turns: dict[int, list[Decision]] = {}
        for decision in self.decisions:
            turns.setdefault(decision.turn, []).append(decision)
        return list(turns.values())

    def chances(self) -> list[list[float | None]]:
        """For each number of turns played: the chance of the side that has just moved, by what its player knew.

        Each player knows other tiles, so the sides' chances need not add up to 1. At the end they are the result.
        """
        sides, end = range(self.game.arena.sides), self.game.at().position
        chances: list[list[float | None]] = [[None] * len(sides)]
        for *_, last in self.turns():
            share = last.grade.win_share if last.grade else None
            chances.append([share if side == last.seat % len(sides) else None for side in sides])
        if end.is_finished():
            winners = [side for side in sides if side in end.winners()]
            judged = {decision.seat % len(sides) for decision in self.decisions if decision.grade}
            chances[-1] = [(side in winners) / len(winners) if side in judged else None for side in sides]
        return chances

    def worst(self) -> list[Decision]:
        mistakes = [decision for decision in self.decisions if decision.is_clear_mistake]
        return sorted(mistakes, key=lambda decision: -(decision.points_lost or 0))[:MISTAKES_SHOWN]


def review(game: PlayedGame, terms: Terms, progress: Callable[[int, int], None]) -> Review:
    if not 0 < game.turns <= MAX_MOVES:
        raise InputError(f"{game.source} has {game.turns:,} turns. A review takes from 1 to {MAX_MOVES:,}.")
    moves = [(moment, moment.move) for moment in game.moments() if moment.move is not None]
    seconds, grades = SECONDS / max(len(moves), FEWEST_MOVES), list[Grade | None]()
    with open_coach(game.arena, terms, stops_early=True) as coach:
        for moment, made in moves:
            progress(len(grades), len(moves))
            grades.append(grade(coach, moment, made, seconds, terms.effort) if moment.is_known else None)
    losses: dict[int, float] = {}
    for seat in range(game.arena.seats):
        own = {place: each for place, each in enumerate(grades) if each and moves[place][0].position.seat == seat}
        losses |= zip(own, without_gains(list(own.values())), strict=True)
    decisions = [_decision(*move, grades[place], losses.get(place)) for place, move in enumerate(moves)]
    return Review(game, decisions, terms)


def _decision(moment: Moment, made: int, graded: Grade | None, points_lost: float | None) -> Decision:
    return Decision(moment.position.turn, moment.position.seat, made, moment.position, graded, points_lost)


def without_gains(grades: Sequence[Grade]) -> list[float]:
    """One seat's losses, with none below zero and yet the same sum.

    Chance makes some margins negative, and just dropping those would inflate the sum. So as much is taken off the
    others, in proportion to their variances, which gives the likeliest such losses. Exact ones are left alone.
    """
    margins, variances = np.array([each.margin for each in grades]), np.array([each.error for each in grades]) ** 2
    is_noisy = variances > 0
    wanted, kept = margins[is_noisy].sum(), is_noisy & (margins > 0)
    losses = np.where(is_noisy, 0.0, np.maximum(margins, 0))
    while wanted > 0 and kept.any():
        shrunk = margins - variances * (margins[kept].sum() - wanted) / variances[kept].sum()
        if (shrunk[kept] >= 0).all():
            losses[kept] = shrunk[kept]
            break
        kept &= shrunk > 0
    return [float(loss) for loss in losses]
