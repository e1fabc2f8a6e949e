"""Finding a handicap from the scores of games that were played, in place of playing each list of starting points."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, islice

import numpy as np

from dominolab.analyses.rule_lab.axes import distance
from dominolab.analyses.rule_lab.goals import Goal
from dominolab.analyses.rule_lab.metrics import FAIRNESS
from dominolab.analyses.stats.rescoring import STEPS, Points, evening_points, rescorer
from dominolab.sim.core.results import Results
from dominolab.sim.errors import InputError
from dominolab.sim.running.setup import Setup

START_POINTS = "start_points"
# Standard errors by which a handicap must be inside a goal to be likely to meet it clearly on fresh deals.
SAFE_MARGIN = 4

Handicap = tuple[int, ...]


@dataclass(frozen=True)
class HandicapRange:
    """The starting points that a search may give each seat. The rules may allow fewer."""

    low: int = -1000
    high: int = 1000
    rising: bool = False


def follows_from_scores(key: str) -> bool:
    """Whether a figure under another handicap can be worked out from the final scores alone."""
    return key in (FAIRNESS, "lead_gap", "first_seat_win_share") or bool(re.fullmatch(r"win_share_\d", key))


def distinct_handicaps(handicaps: Sequence[object], present: object) -> list[object]:
    """Of handicaps that differ only by the same points for everyone, keep the nearest to the `present` one."""
    nearest: dict[Handicap, object] = {}
    for handicap in handicaps:
        points = handicap if isinstance(handicap, tuple) else ()
        differences = tuple(each - min(points) for each in points) if len(set(points)) > 1 else ()
        if differences not in nearest or distance(present, handicap) < distance(present, nearest[differences]):
            nearest[differences] = handicap
    return list(nearest.values())


def best_handicap(
    setup: Setup, results: Results, bounds: Mapping[tuple[Goal, str], float], allowed: HandicapRange, present: Handicap
) -> Handicap:
    """The smallest change to `present` that is safely inside the goals on these games, or else the nearest to that.

    `bounds` has the limit for each figure that a goal covers. The games may have had any handicap.
    """
    sides = setup.sides
    played = np.array(setup.resolved.by_seat(START_POINTS, setup.seats)[:sides])
    figures = _figures(setup, results)

    def placed(by_side: Sequence[int]) -> Handicap:
        """The same differences by seat, cut to fit the range, and on the level of the present points if possible."""
        above = np.minimum(np.subtract(by_side, min(by_side)), allowed.high - allowed.low)
        level = min(max(min(present), allowed.low), allowed.high - above.max())
        return tuple((above + level).tolist()) * (setup.seats // sides)

    @cache
    def rank(handicap: Handicap) -> tuple[float, int]:
        measured = figures(np.array(handicap[:sides]) - played)
        shortfall = 0.0
        for (goal, key), bound in bounds.items():
            value, error = measured[key]
            shortfall += max(SAFE_MARGIN * error - (value - bound) * goal.direction, 0) / goal.size
        return round(shortfall, 9), distance(present, handicap)

    def is_allowed(handicap: Handicap) -> bool:
        try:
            setup.game.resolve(setup.rules.changed({START_POINTS: handicap}), setup.seats)
        except InputError:
            return False
        return not allowed.rising or list(handicap) == sorted(handicap)

    def descend(handicap: Handicap) -> Handicap:
        while True:
            neighbours = dict.fromkeys(placed((handicap[:sides] + step).tolist()) for step in _steps(sides))
            better = sorted((each for each in neighbours if rank(each) < rank(handicap)), key=rank)
            best = next(filter(is_allowed, better), None)
            if best is None:
                return handicap
            handicap = best

    # One search starts from as much of the most even handicap as is allowed, and another from the present one.
    even = played + evening_points(results, sides, setup.game.direction)
    fractions = (placed((even // divisor).tolist()) for divisor in (1, 2, 4, 8))
    starts = [*islice(filter(is_allowed, fractions), 1), *filter(is_allowed, [placed(present[:sides])])]
    return min(map(descend, starts), key=rank, default=present)


def _steps(sides: int) -> Iterator[Points]:
    """More or fewer points for one side; or one point for each of two, where no single step helps."""
    single = np.eye(sides, dtype=np.int64)
    for sign in (1, -1):
        yield from (row * size * sign for row in single for size in STEPS)
        yield from ((first + second) * sign for first, second in combinations(single, 2))


def _figures(setup: Setup, results: Results) -> Callable[[Points], dict[str, tuple[float, float]]]:
    """A function from added points to the figures that follow from the scores, each with a rough standard error."""
    sides = setup.sides
    partners = setup.seats // sides
    wins_with = rescorer(results, sides, setup.game.direction)
    scores = np.array([results[f"score_{side}"] for side in range(sides)])
    means = scores.mean(axis=1)
    share_error = math.sqrt((sides - 1) / len(results)) / sides / partners
    gap_error = math.sqrt(2 / sides / len(results))
    lead_error = float(scores.std(axis=1).mean()) * math.sqrt(2 / len(results))

    def figures(added: Points) -> dict[str, tuple[float, float]]:
        wins = wins_with(added).tolist()
        by_seat = {f"win_share_{seat}": (wins[seat % sides] / partners, share_error) for seat in range(setup.seats)}
        return by_seat | {
            FAIRNESS: (max(wins) - min(wins), gap_error),
            "lead_gap": (float(np.ptp(means + added)), lead_error),
            "first_seat_win_share": by_seat["win_share_0"],
        }

    return figures
