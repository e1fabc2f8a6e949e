"""The one order of moves that advice and reviews share: by wins first, and by points where the wins are level."""

import math
from typing import NamedTuple

from dominolab.analyses.coaching.move_playouts import MovePlayouts
from dominolab.analyses.stats.estimates import NORMAL_95
from dominolab.sim.position import Position
from dominolab.strategies.search.playout_results import HAND_LEAD, LEAD, WIN_SHARE, FloatArray
from dominolab.strategies.search.solver import Result

CLEAR = 2.5  # standard errors; more than for one comparison, since a game has many
LIKELY = 1.0  # standard errors


class MoveStanding(NamedTuple):
    """A move's results. Of two moves, the one with the greater standing is the better."""

    win_share: float
    wins_at_once: bool  # an immediate win ranks above one that every playout happened to reach
    lead: float


def exact_standings(position: Position, solved: dict[int, Result]) -> dict[int, MoveStanding]:
    """The standings of solved moves.

    A solved win is as sure as an immediate one, so the lead decides between them. But in a match only the win counts,
    so the immediate one ranks first.
    """
    is_match = position.configured.rules.is_match()
    return {
        move: MoveStanding(share, is_match and share == 1 and _ends_hand(position, move), lead)
        for move, (share, lead) in solved.items()
    }


def _ends_hand(position: Position, move: int) -> bool:
    after = position.copy()
    after.advance(move)
    return after.is_over


class Gap(NamedTuple):
    """How far one move is ahead of another, as measured."""

    mean: float
    error: float = 0.0  # the standard error

    @classmethod
    def of(cls, differences: FloatArray) -> "Gap":
        return cls(float(differences.mean()), float(differences.std(ddof=1)) / math.sqrt(len(differences)))

    @property
    def half_width(self) -> float:
        """Half the width of its 95% interval."""
        return NORMAL_95 * self.error

    def is_above(self, errors: float) -> bool:
        return self.mean > errors * self.error


class MoveComparison(NamedTuple):
    wins: Gap
    points: Gap  # at the end of the hand: later hands of a match would only add noise
    is_better: bool  # as far as the playouts show, though it may be by chance
    is_clearly_better: bool


def compare(playouts: MovePlayouts, move: int, other: int) -> MoveComparison:
    """How `move` compares with `other`. Points alone never make it better than a move that is likely to win more."""
    differences = playouts.differences(move, other)
    wins, points = Gap.of(differences[:, WIN_SHARE]), Gap.of(differences[:, HAND_LEAD])
    if playouts.wins_at_once(other) and (playouts.is_match or not playouts.wins_at_once(move)):
        return MoveComparison(wins, points, is_better=False, is_clearly_better=False)
    if not differences[:, WIN_SHARE].any():
        is_better = points.mean > 0 and differences[:, LEAD].mean() > 0
        return MoveComparison(wins, points, bool(is_better), bool(is_better) and points.is_above(CLEAR))
    return MoveComparison(
        wins,
        points,
        is_better=wins.mean > 0 or (wins.is_above(-LIKELY) and points.mean > 0),
        is_clearly_better=wins.is_above(CLEAR) or (wins.is_above(LIKELY) and points.is_above(CLEAR)),
    )
