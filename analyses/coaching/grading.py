"""Grading one decision by what its player knew.

The best of many noisy values is too high, so the better move is chosen in one set of worlds, and its margin over the
move that was made is measured in another.
"""

import math
from dataclasses import dataclass

import numpy as np

from dominolab.analyses.coaching.coach import Coach
from dominolab.analyses.coaching.samples import Samples
from dominolab.analyses.stats.estimates import NORMAL_95
from dominolab.sim.played.game import Moment
from dominolab.sim.position import Position
from dominolab.strategies.search.solver import Result
from dominolab.strategies.search.trials import LEAD_AT_HORIZON, WIN_SHARE, Real

CANDIDATES = 3  # of the adviser's favourites
CHOOSING_SHARE = 0.5  # of the playouts
FEWEST_WORLDS, MOST_WORLDS = 16, 4000
NODES = 1_000_000
CLEAR = 2.5  # standard errors by which a move must beat the adviser's own favourite


@dataclass(frozen=True)
class Grade:
    better: int | None  # None if the move made was the best found
    margin: float  # of the better move's lead, as measured, so chance may make it negative
    error: float  # its standard error
    win_share: float  # after the move made
    is_exact: bool = False
    wins_lost: float = 0.0  # known only if it is exact

    @property
    def reach(self) -> float:
        return NORMAL_95 * self.error


def grade(coach: Coach, moment: Moment, made: int, seconds: float, effort: float) -> Grade:
    """`seconds` is about how long two cores may take at the usual effort."""
    seen = coach.as_seen(moment)
    solved = coach.solve(seen, int(NODES * max(effort, 1)))
    return _exactly(coach, seen, made, solved) if solved else _by_playouts(coach, seen, made, seconds, effort)


def _exactly(coach: Coach, position: Position, made: int, solved: dict[int, Result]) -> Grade:
    best = max([made, *coach.favourites(position)], key=solved.__getitem__)
    margin = max(solved[best].lead - solved[made].lead, 0)
    share, wins_lost = solved[made].win_share, solved[best].win_share - solved[made].win_share
    return Grade(None if best == made else best, margin, 0, share, is_exact=True, wins_lost=wins_lost)


def _by_playouts(coach: Coach, position: Position, made: int, seconds: float, effort: float) -> Grade:
    # With no tile hidden both sets are the same world, so picking the best playout could not be checked.
    breadth = 1 if position.nothing_hidden() else CANDIDATES
    favourites, choosing = coach.favourites(position, made)[:breadth], coach.samples(position, "choosing")
    candidates, playouts = list(dict.fromkeys([*favourites, made])), coach.playouts_in(seconds, choosing, made)

    def worlds(share: float) -> int:
        return max(int(min(playouts * share, MOST_WORLDS) * effort), FEWEST_WORLDS)

    choosing.extend(candidates, worlds(CHOOSING_SHARE / max(len(candidates), CANDIDATES)))
    best = _chosen(choosing, candidates, coach.win_points)
    if best == made:
        return Grade(None, 0, 0, float(choosing[made][:, WIN_SHARE].mean()))
    measuring = coach.samples(position, "measuring")
    measuring.extend([best, made], worlds((1 - CHOOSING_SHARE) / 2))
    margins = measuring.differences(best, made)[:, LEAD_AT_HORIZON]
    win_share = float(np.concatenate([choosing[made], measuring[made]])[:, WIN_SHARE].mean())
    if _is_clear(-margins):  # no chance result, which would have to be set against the seat's other losses
        return Grade(None, 0, 0, win_share)
    return Grade(best, float(margins.mean()), _error(margins), win_share)


def _error(differences: Real) -> float:
    return float(differences.std(ddof=1)) / math.sqrt(len(differences))


def _is_clear(gains: Real) -> bool:
    return bool(gains.mean() > CLEAR * _error(gains))


def _chosen(samples: Samples, candidates: list[int], win_points: float) -> int:
    """The adviser knows more than a few playouts show, so its favourite stands unless another clearly beats it."""
    favourite, gains = candidates[0], {candidates[0]: 0.0}
    for move in candidates[1:]:
        differences = samples.differences(move, favourite)
        merits = differences[:, LEAD_AT_HORIZON] + win_points * differences[:, WIN_SHARE]
        if _is_clear(merits):
            gains[move] = float(merits.mean())
    return max(gains, key=gains.__getitem__)
