"""Every decision of a game, graded, with each seat's sum, the worst mistakes, and the winning chances by turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

from dominolab.analyses.coaching.coach import AdviceOptions, Coach, open_coach
from dominolab.analyses.coaching.decision import Decision, Loss, losses_of, total_loss
from dominolab.analyses.coaching.grading import Grade, PendingGrade, choose_rival, measure
from dominolab.analyses.coaching.move_playouts import Chances
from dominolab.sim.errors import InputError
from dominolab.sim.played.game import Moment, PlayedGame

# Seconds of playouts in a whole game, on two cores. A game with few decisions is reviewed sooner, not more closely.
CHOOSING_SECONDS = 3.5
MEASURING_SECONDS = 7.0
FEWEST_SHARES = 40  # each of those times is divided into at least this many shares
MAX_MOVES = 3000
MISTAKES_SHOWN = 5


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

    def unjudged_seats(self) -> list[int]:
        """The seats that moved, but whose tiles were never known."""
        return sorted({decision.seat for decision in self.decisions} - {d.seat for d in self.decisions if d.grade})

    def loss(self, seat: int) -> Loss | None:
        """The sum of a seat's losses. None if it moved, but could not be judged."""
        if seat in self.unjudged_seats():
            return None
        return total_loss([decision.loss for decision in self.of_seat(seat) if decision.loss])

    def turns(self) -> list[list[Decision]]:
        """The decisions, grouped by turn. In Euronimoes a turn has two: a take and a placement."""
        return [list(decisions) for _, decisions in groupby(self.decisions, lambda decision: decision.turn)]

    def chances(self) -> list[Chances | None]:
        """Every side's chance of winning after 0, 1, 2... turns. None where it is unknown, or there is only one side.

        The player who has just moved and the one who is about to know different tiles, so the mean of their two
        estimates is taken, unless one is exact. At the end it is the result.
        """
        turns = self.turns()
        if self.game.configured.sides == 1:
            return [None] * (len(turns) + 1)
        just_made = [None, *(turn[-1].grade for turn in turns)]
        about_to_be_made = [*(turn[0].grade for turn in turns), None]
        chances = list(map(_chances_between, just_made, about_to_be_made))
        end = self.game.at()
        if end.scores_are_known and end.position.is_finished():
            has_won = [side in end.position.winners() for side in range(self.game.configured.sides)]
            chances[-1] = tuple(each / max(sum(has_won), 1) for each in has_won)
        return chances

    def mistakes(self) -> list[Decision]:
        """The clear mistakes, in the order of play."""
        return [decision for decision in self.decisions if decision.is_clear_mistake]

    def worst(self) -> list[Decision]:
        """The few largest clear mistakes, largest first."""
        return sorted(self.mistakes(), key=size_of_loss, reverse=True)[:MISTAKES_SHOWN]


def _chances_between(last: Grade | None, following: Grade | None) -> Chances | None:
    estimates = []
    if last:
        estimates.append((last.is_exact, last.chances_after))
    if following:
        estimates.append((following.is_exact, following.chances_before))
    exact = [chances for is_exact, chances in estimates if is_exact]
    return tuple(map(fmean, zip(*(exact or [chances for _, chances in estimates]), strict=True))) or None


def size_of_loss(decision: Decision) -> tuple[float, float]:
    """A key that orders graded decisions by wins lost, and then by points."""
    assert decision.loss
    return decision.loss.wins.mean, decision.loss.points.mean


def check_length(game: PlayedGame) -> None:
    if not 0 < game.turns <= MAX_MOVES:
        raise InputError(f"{game.source} has {game.turns:,} turns. A review takes from 1 to {MAX_MOVES:,}.")


def review(game: PlayedGame, options: AdviceOptions, progress: Callable[[int, int], None]) -> Review:
    check_length(game)
    moves = [(moment, moment.move) for moment in game.moments() if moment.move is not None]
    known = {place: move for place, move in enumerate(moves) if move[0].is_known}
    with open_coach(game.configured, options) as coach:
        grades = dict(zip(known, _grades(coach, list(known.values()), progress), strict=True))
    losses: dict[int, Loss] = {}
    for seat in range(game.configured.seats):
        places = [place for place, (moment, _) in known.items() if moment.position.seat == seat]
        losses |= zip(places, losses_of([grades[place] for place in places]), strict=True)
    decisions = [
        Decision(moment, made, grades.get(place), losses.get(place)) for place, (moment, made) in enumerate(moves)
    ]
    return Review(game, decisions, options)


def _grades(coach: Coach, moves: Sequence[tuple[Moment, int]], progress: Callable[[int, int], None]) -> list[Grade]:
    """A grade for each of `moves`.

    Every rival is chosen first, so that the time for measuring can go where a move looks wrong.
    """
    seconds = CHOOSING_SECONDS / max(len(moves), FEWEST_SHARES)
    begun: list[Grade | PendingGrade] = []
    done = 0
    for moment, made in moves:
        progress(done, len(moves))
        begun.append(choose_rival(coach, moment, made, seconds))
        done += isinstance(begun[-1], Grade)
    shares = sum(each.weight for each in begun if isinstance(each, PendingGrade))
    seconds = MEASURING_SECONDS / max(shares, FEWEST_SHARES)
    grades = []
    for each in begun:
        if isinstance(each, Grade):
            grades.append(each)
        else:
            progress(done, len(moves))
            grades.append(measure(coach, each, seconds))
            done += 1
    return grades
