"""Finding a handicap from the scores of games that were played, in place of playing each list of starting points."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations, islice

import numpy as np
from numpy.typing import NDArray

from dominolab.analyses.rule_lab.axes import distance
from dominolab.analyses.rule_lab.goals import Goal
from dominolab.analyses.rule_lab.metrics import FAIRNESS
from dominolab.analyses.stats.rescoring import STEPS, Points, evening_points, parts_of, rescorer
from dominolab.sim.core.results import Results
from dominolab.sim.errors import InputError
from dominolab.sim.running.setup import Setup

START_POINTS = "start_points"
# Standard errors by which a handicap must be inside a goal to be likely to meet it clearly on fresh deals.
SAFE_MARGIN = 4

Handicap = tuple[int, ...]
Outlook = NDArray[np.float64]  # a row of each side's wins, and a row of their mean scores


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


@dataclass(frozen=True)
class HandicapSearch:
    """Seeks the smallest change to the present handicap that is safely inside the goals, or else the nearest."""

    setup: Setup  # it may have any handicap
    play: Callable[[Setup], Results]  # always on the same deals
    bounds: Mapping[tuple[Goal, str], float]  # the limit for each figure that a goal covers
    allowed: HandicapRange
    present: Handicap

    def best(self) -> Handicap:
        from_scores = self._from_scores()
        return self._corrected(from_scores) if self.setup.resolved.is_match() else from_scores

    @cached_property
    def _results(self) -> Results:
        return self.play(self.setup)

    @cached_property
    def _played(self) -> Points:
        """By side: the starting points of the games that were played."""
        return np.array(self.setup.resolved.by_seat(START_POINTS, self.setup.seats)[: self.setup.sides])

    def _from_scores(self) -> Handicap:
        sides = self.setup.sides
        outlook = _rescored(self.setup, self._results)

        @cache
        def rank(handicap: Handicap) -> tuple[float, int]:
            return self._rank(handicap, outlook(handicap[:sides] - self._played))

        def descend(handicap: Handicap) -> Handicap:
            while True:
                neighbours = dict.fromkeys(self._placed(handicap[:sides] + step) for step in _steps(sides))
                better = sorted((each for each in neighbours if rank(each) < rank(handicap)), key=rank)
                best = next(filter(self._is_allowed, better), None)
                if best is None:
                    return handicap
                handicap = best

        # One search starts from as much of the most even handicap as is allowed, and another from the present one.
        even = self._played + evening_points(self._results, sides, self.setup.game.direction)
        parts_of_even = filter(self._is_allowed, (self._placed(even // divisor) for divisor in (1, 2, 4, 8)))
        present = filter(self._is_allowed, [self._placed(np.array(self.present[:sides]))])
        return min(map(descend, [*islice(parts_of_even, 1), *present]), key=rank, default=self.present)

    def _corrected(self, handicap: Handicap) -> Handicap:
        """The best part of `handicap`, for a match."""
        sides = self.setup.sides
        change = handicap[:sides] - self._played
        if not change.any():
            return handicap
        nothing = np.zeros(sides, np.int64)
        before = _rescored(self.setup, self._results)(nothing)
        after = _rescored(self.setup, self.play(self._with(handicap)))(nothing)
        outlooks: dict[Handicap, Outlook] = {}
        for part, fraction in parts_of(change, self._results):
            outlooks.setdefault(self._placed(self._played + part), before + fraction * (after - before))
        return min(
            filter(self._is_allowed, outlooks), key=lambda each: self._rank(each, outlooks[each]), default=handicap
        )

    def _placed(self, by_side: Points) -> Handicap:
        """The same differences by seat, cut to fit the range, and on the level of the present points if possible."""
        above = np.minimum(by_side - by_side.min(), self.allowed.high - self.allowed.low)
        level = min(max(min(self.present), self.allowed.low), self.allowed.high - above.max())
        return tuple((above + level).tolist()) * (self.setup.seats // self.setup.sides)

    def _with(self, handicap: Handicap) -> Setup:
        return replace(self.setup, rules=self.setup.rules.changed({START_POINTS: handicap}))

    def _is_allowed(self, handicap: Handicap) -> bool:
        try:
            self._with(handicap)
        except InputError:
            return False
        return not self.allowed.rising or list(handicap) == sorted(handicap)

    def _rank(self, handicap: Handicap, outlook: Outlook) -> tuple[float, int]:
        figures = self._figures(outlook)
        shortfall = 0.0
        for (goal, key), bound in self.bounds.items():
            value, error = figures[key]
            shortfall += max(SAFE_MARGIN * error - (value - bound) * goal.direction, 0) / goal.size
        return round(shortfall, 9), distance(self.present, handicap)

    def _figures(self, outlook: Outlook) -> dict[str, tuple[float, float]]:
        """Those that follow from the scores, each with a rough standard error."""
        seats = self.setup.seats
        sides = self.setup.sides
        deals = len(self._results)
        wins, scores = outlook.tolist()
        share_error = math.sqrt((sides - 1) / deals) / seats
        by_seat = {f"win_share_{seat}": (wins[seat % sides] * sides / seats, share_error) for seat in range(seats)}
        return by_seat | {
            FAIRNESS: (max(wins) - min(wins), math.sqrt(2 / sides / deals)),
            "lead_gap": (max(scores) - min(scores), self._score_spread * math.sqrt(2 / deals)),
            "first_seat_win_share": by_seat["win_share_0"],
        }

    @cached_property
    def _score_spread(self) -> float:
        return float(self._results["score_0"].std())


def _rescored(setup: Setup, results: Results) -> Callable[[Points], Outlook]:
    """A function that gives the outlook if these games had begun with some more points in each side's score."""
    wins = rescorer(results, setup.sides, setup.game.direction)
    means = np.array([results[f"score_{side}"].mean() for side in range(setup.sides)])
    return lambda added: np.array([wins(added), means + added])


def _steps(sides: int) -> Iterator[Points]:
    """More or fewer points for one side; or one point for each of two, where no single step helps."""
    single = np.eye(sides, dtype=np.int64)
    for sign in (1, -1):
        yield from (row * size * sign for row in single for size in STEPS)
        yield from ((first + second) * sign for first, second in combinations(single, 2))
