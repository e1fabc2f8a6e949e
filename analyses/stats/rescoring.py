"""Who would have won some games, had they begun with other points in each score."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from dominolab.sim.core.results import Results

STEPS = (1, 2, 3, 5, 10)  # in points. The larger ones get across the gaps where all scores are multiples of five
FRACTIONS = np.linspace(0, 1.5, 31)  # of a handicap that was tried in a match, among which the best is chosen

Points = NDArray[np.int64]  # by side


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


def unevenness(wins: NDArray[np.float64]) -> float:
    return float(np.square(wins - 1 / len(wins)).sum())


def evening_points(results: Results, sides: int, direction: int) -> list[int]:
    """The points to add to each side's score that would have shared these games most evenly. The least is zero."""
    wins = rescorer(results, sides, direction)

    def unfairness(points: Points) -> float:
        return unevenness(wins(points))

    moves = [
        np.eye(sides, dtype=np.int64)[side] * size * sign for size in STEPS for side in range(sides) for sign in (1, -1)
    ]
    # Where one side always wins, no small step changes anything, so the search may start from level mean scores.
    levelling = np.array([-round(float(results[f"score_{side}"].mean())) for side in range(sides)], np.int64)
    points = min(np.zeros(sides, np.int64), levelling, key=unfairness)
    while unfairness(best := min((points + move for move in moves), key=unfairness)) < unfairness(points):
        points = best
    return [int(each) for each in points - points.min()]


def parts_of(change: Points, results: Results) -> Iterator[tuple[Points, float]]:
    """Handicaps to choose among in a match, each with its size as a fraction of `change`. The first is `change`.

    In a race to a target a head start also ends the game sooner, so it is worth more than final scores show. So
    `change` is played, and what a part of it would do is read off the line between those games and `results`.
    """
    yield change, 1.0
    # Where points come in fives, fewer than five bring nobody nearer to the target.
    unit = max(int(np.gcd.reduce(np.diff(results["score_0"]))), 1)
    counted = np.trunc(change / unit) * unit if np.abs(change).max() >= unit else change
    for fraction in FRACTIONS:
        part = np.rint(fraction * counted / unit).astype(np.int64) * unit
        yield part, float(part @ counted / (counted @ counted))
