"""Coaching during a game: a hint that sharpens as it thinks, and a quick judgement of one move."""

from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass
from threading import Event

from dominolab.analyses.coaching.advice import NODES, rank_by_playouts, rank_solved
from dominolab.analyses.coaching.coach import ADVICE_SAMPLES, Coach
from dominolab.analyses.coaching.decision import Decision, losses_of
from dominolab.analyses.coaching.grading import PendingGrade, choose_rival, measure
from dominolab.analyses.coaching.ranking import RankedMove
from dominolab.sim.errors import InputError
from dominolab.sim.played.game import Moment

MOVES_HINTED = 3
# Parts of the work of advice. The first hint tries only the adviser's favourites, and the later ones every move.
FIRST_SHARE = 1 / 40
LATER_SHARES = (1 / 4, 1)
CHOOSING_SECONDS = 0.06  # of playouts on two cores, for a judgement
MEASURING_SECONDS = 0.06  # a move that looks like a mistake gets several times this


@dataclass(frozen=True)
class Hint:
    moves: Sequence[RankedMove]  # the best few, best first
    is_exact: bool = False
    is_final: bool = False  # no sharper hint follows, and this one is what `advise` would say


def hints(coach: Coach, moment: Moment, stop: Event | None = None) -> Iterator[Hint]:
    """Ever sharper hints for the seat to move, the first almost at once. They end early once `stop` is set."""
    _check_can_move(moment)
    seen = coach.as_seen(moment)
    favourites = coach.favourites(seen)

    def ranked(moves: list[int], share: float) -> list[RankedMove]:
        playouts = coach.playouts(seen, ADVICE_SAMPLES, stop=stop)
        return rank_by_playouts(coach, playouts, moves, share)[:MOVES_HINTED]

    with suppress(CancelledError):
        yield Hint(ranked(favourites[:MOVES_HINTED], FIRST_SHARE))
        if stop and stop.is_set():
            return
        if solved := coach.solve(coach.deals(seen), NODES):
            yield Hint(rank_solved(seen, favourites, solved)[:MOVES_HINTED], is_exact=True, is_final=True)
            return
        for share in LATER_SHARES:
            yield Hint(ranked(favourites, share), is_final=share == LATER_SHARES[-1])


def judge(coach: Coach, moment: Moment, move: int) -> Decision:
    """Grade a move that the seat to move has in mind, as a review would but with fewer playouts."""
    _check_can_move(moment)
    if move not in moment.position.moves():
        raise InputError("That is not a legal move here.")
    grade = choose_rival(coach, moment, move, CHOOSING_SECONDS)
    if isinstance(grade, PendingGrade):
        grade = measure(coach, grade, MEASURING_SECONDS)
    (loss,) = losses_of([grade])
    return Decision(moment, move, grade, loss)


def _check_can_move(moment: Moment) -> None:
    if moment.position.is_over:
        raise InputError("Nobody is to move.")
    if not moment.is_known:
        raise InputError("The tiles of the player to move are not all known.")
