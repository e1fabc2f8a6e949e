"""Who would have won some games, had they begun with other points in each score."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from dominolab.sim.core.results import Results

STEPS = (1, 2, 3, 5, 10)  # in points. The larger ones get across the gaps where all scores are multiples of five

Points = NDArray[np.int64]


def rescorer(results: Results, sides: int, direction: int) -> Callable[[Points], NDArray[np.float64]]:
    """A function that gives each side's wins if these games had begun with some more points in each score."""
    scores = np.array([results[f"score_{side}"] for side in range(sides)], np.float64) * direction
    has_won = np.array([results[f"win_share_{side}"] > 0 for side in range(sides)])
    is_tied = (scores == scores.max(axis=0)) & (results["tie"] > 0)
    # The part of its ties that a side won is a fraction of a point, which breaks new ties as the rules broke these.
    if (is_tied & ~has_won).any():
        scores += ((is_tied & has_won).sum(axis=1) / (is_tied.sum(axis=1) + 1))[:, None]

    def wins(points: Points) -> NDArray[np.float64]:
        totals = scores + points[:, None] * direction
        is_best = totals == totals.max(axis=0)
        return np.asarray((is_best / is_best.sum(axis=0)).mean(axis=1))

    return wins


def evening_points(results: Results, sides: int, direction: int) -> list[int]:
    """The points to add to each side's score that would have shared these games most evenly. The least is zero."""
    wins = rescorer(results, sides, direction)

    def unfairness(points: Points) -> float:
        return float(np.square(wins(points) - 1 / sides).sum())

    moves = [
        np.eye(sides, dtype=np.int64)[side] * size * sign for size in STEPS for side in range(sides) for sign in (1, -1)
    ]
    # Where one side always wins, no small step changes anything, so the search may start from level mean scores.
    levelling = np.array([-round(float(results[f"score_{side}"].mean())) for side in range(sides)], np.int64)
    points = min(np.zeros(sides, np.int64), levelling, key=unfairness)
    while unfairness(best := min((points + move for move in moves), key=unfairness)) < unfairness(points):
        points = best
    return [int(each) for each in points - points.min()]
