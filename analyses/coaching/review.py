"""Every decision of a game, graded, with each seat's sum and the worst mistakes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dominolab.analyses.coaching.coach import AdviceOptions, Coach, open_coach
from dominolab.analyses.coaching.comparing import Gap
from dominolab.analyses.coaching.grading import Challenge, Grade, examine, measure
from dominolab.analyses.stats.estimates import Estimate
from dominolab.sim.errors import InputError
from dominolab.sim.played.game import Moment, PlayedGame
from dominolab.sim.position import Position

# Seconds of playouts in a whole game, on two cores. A game with few decisions is reviewed sooner, not more closely.
CHOOSING_SECONDS = 3.5
MEASURING_SECONDS = 7.0
FEWEST_SHARES = 40  # each of those times is divided into at least this many shares
MAX_MOVES = 3000
MISTAKES_SHOWN = 5


class Loss(NamedTuple):
    wins: Estimate  # as a share
    points: Estimate


@dataclass(frozen=True)
class Decision:
    turn: int
    seat: int
    made: int
    position: Position  # before the move
    grade: Grade | None  # None if the seat's tiles are unknown
    loss: Loss | None  # likewise

    @property
    def follows_a_take(self) -> bool:
        """Whether this is the second decision of its turn, as a placement in Euronimoes is."""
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
        return bool(self.grade and self.grade.is_clear and self.loss and (self.loss.wins.mean or self.loss.points.mean))


@dataclass(frozen=True)
class Review:
    game: PlayedGame
    decisions: list[Decision]
    advice_options: AdviceOptions

    def of_seat(self, seat: int) -> list[Decision]:
        """The decisions of `seat` that could be graded."""
        return [decision for decision in self.decisions if decision.seat == seat and decision.grade]

    def forced(self, seat: int) -> int:
        """How many of the graded decisions of `seat` had only one legal move."""
        return sum(decision.is_forced for decision in self.of_seat(seat))

    def loss(self, seat: int) -> Loss | None:
        """The sum of a seat's losses. None if it moved, but could not be judged."""
        of_seat = [decision for decision in self.decisions if decision.seat == seat]
        losses = [decision.loss for decision in of_seat if decision.loss]
        if of_seat and not losses:
            return None
        return Loss(_total([loss.wins for loss in losses]), _total([loss.points for loss in losses]))

    def turns(self) -> list[list[Decision]]:
        """The decisions, grouped by turn. In Euronimoes a turn has two: a take and a placement."""
        turns: dict[int, list[Decision]] = {}
        for decision in self.decisions:
            turns.setdefault(decision.turn, []).append(decision)
        return list(turns.values())

    def chances(self) -> list[list[float | None]]:
        """For each number of turns played: the chance of the side that has just moved, by what its player knew.

        Each player knows other tiles, so the sides' chances need not add up to 1. At the end they are the result.
        """
        sides = range(self.game.configured.sides)
        last_moment = self.game.at()
        end = last_moment.position
        chances: list[list[float | None]] = [[None] * len(sides)]
        for *_, last in self.turns():
            share = last.grade.win_share if last.grade else None
            chances.append([share if side == last.seat % len(sides) else None for side in sides])
        if last_moment.scores_are_known and end.is_finished():
            winners = [side for side in sides if side in end.winners()]
            judged = {decision.seat % len(sides) for decision in self.decisions if decision.grade}
            chances[-1] = [(side in winners) / len(winners) if side in judged else None for side in sides]
        return chances

    def worst(self) -> list[Decision]:
        """The few largest clear mistakes, by wins lost and then by points."""
        mistakes = [decision for decision in self.decisions if decision.is_clear_mistake]
        return sorted(mistakes, key=_size_of_loss, reverse=True)[:MISTAKES_SHOWN]


def _size_of_loss(decision: Decision) -> tuple[float, float]:
    assert decision.loss
    return decision.loss.wins.mean, decision.loss.points.mean


def _lost(mean: float, half_width: float) -> Estimate:
    return Estimate(mean, max(mean - half_width, 0.0), mean + half_width)


def _total(losses: Sequence[Estimate]) -> Estimate:
    return _lost(sum((each.mean for each in losses), 0.0), math.hypot(*(each.high - each.mean for each in losses)))


def review(game: PlayedGame, options: AdviceOptions, progress: Callable[[int, int], None]) -> Review:
    if not 0 < game.turns <= MAX_MOVES:
        raise InputError(f"{game.source} has {game.turns:,} turns. A review takes from 1 to {MAX_MOVES:,}.")
    moves = [(moment, moment.move) for moment in game.moments() if moment.move is not None]
    known = {place: move for place, move in enumerate(moves) if move[0].is_known}
    with open_coach(game.configured, options) as coach:
        grades = dict(zip(known, _grades(coach, list(known.values()), options.effort, progress), strict=True))
    losses: dict[int, Loss] = {}
    for seat in range(game.configured.seats):
        places = [place for place, (moment, _) in known.items() if moment.position.seat == seat]
        losses |= zip(places, losses_of([grades[place] for place in places]), strict=True)
    decisions = [
        Decision(each.position.turn, each.position.seat, made, each.position, grades.get(place), losses.get(place))
        for place, (each, made) in enumerate(moves)
    ]
    return Review(game, decisions, options)


def _grades(
    coach: Coach, moves: Sequence[tuple[Moment, int]], effort: float, progress: Callable[[int, int], None]
) -> list[Grade]:
    """A grade for each of `moves`.

    Every decision is examined first, so that the time for measuring can go where a move looks wrong.
    """
    seconds = CHOOSING_SECONDS / max(len(moves), FEWEST_SHARES)
    examined: list[Grade | Challenge] = []
    done = 0
    for moment, made in moves:
        progress(done, len(moves))
        examined.append(examine(coach, moment, made, seconds, effort))
        done += isinstance(examined[-1], Grade)
    shares = sum(each.weight for each in examined if isinstance(each, Challenge))
    seconds = MEASURING_SECONDS / max(shares, FEWEST_SHARES)
    grades = []
    for each in examined:
        if isinstance(each, Grade):
            grades.append(each)
        else:
            progress(done, len(moves))
            grades.append(measure(coach, each, seconds * each.weight, effort))
            done += 1
    return grades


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
