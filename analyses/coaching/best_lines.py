"""Why one move is better than another in a solved position: how best play goes on after each."""

from collections.abc import Sequence
from math import isclose
from typing import NamedTuple

from dominolab.analyses.coaching.coach import Coach
from dominolab.analyses.coaching.differences import Difference, Topic
from dominolab.sim.position import Position
from dominolab.strategies.search.solver import Result


class LineMove(NamedTuple):
    seat: int
    name: str  # on the position in which it is made


class BestLine(NamedTuple):
    """Best play after a move, to the end of the game."""

    moves: Sequence[LineMove]  # only the mover's own, if the seats can no longer affect each other
    result: Result  # for the mover


class BestLines(NamedTuple):
    made: BestLine
    better: BestLine


def best_line(coach: Coach, position: Position, move: int, result: Result, nodes: int) -> BestLine | None:
    """The line after `move` in a position with one possible deal, or None if none is found that ends in `result`.

    With over two sides, `result` assumes that the others play against the mover, and here each plays for itself.
    """
    mover = position.seat
    is_alone = coach.seats_play_alone(position)
    line = position.copy()
    line.advance(move)
    moves = []
    while legal := line.moves():
        best = legal[0]
        if len(legal) > 1:
            if not (solved := coach.solve([line], nodes)):
                return None
            best = max(legal, key=solved.__getitem__)
        if line.seat == mover or not is_alone:
            moves.append(LineMove(line.seat, line.name(best)))
        line.advance(best)
    return BestLine(moves, result) if isclose(_lead(line, mover), result.lead, abs_tol=1e-9) else None


def _lead(position: Position, seat: int) -> float:
    configured = position.configured
    scores = position.scores()
    theirs = [score for other, score in enumerate(scores) if (other - seat) % configured.sides]
    return configured.game.direction * (scores[seat] - sum(theirs) / max(len(theirs), 1))


def points_this_turn(deals: Sequence[Position], better: int, made: int) -> list[Difference]:
    """The difference in the points of two moves, if each ends the turn and scores the same in all `deals`."""
    outcomes = {(_points(deal, made), _points(deal, better)) for deal in deals}
    by_made, by_better = outcomes.pop()
    if outcomes or by_made is None or by_better is None or by_made == by_better:
        return []
    is_a_gain = (by_better - by_made) * deals[0].configured.game.direction > 0
    return [Difference(Topic.THIS_TURN, by_made, by_better, is_constant=True, is_a_gain=is_a_gain)]


def _points(position: Position, move: int) -> int | None:
    after = position.copy()
    after.advance(move)
    if after.turn == position.turn and not after.is_over:
        return None
    return after.scores()[position.seat] - position.scores()[position.seat]
