"""Why one move is better than another: what differs between their playouts.

Of several possible differences, the largest is picked on half of the playouts. It is kept only if it is clear on the
other half, which also supplies its figures.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from statistics import mode
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dominolab.analyses.coaching.comparing import Gap
from dominolab.analyses.coaching.move_playouts import MovePlayouts
from dominolab.analyses.stats.estimates import critical_t
from dominolab.sim.core.game import ScorePart
from dominolab.strategies.search.playout_results import (
    FIRST_MOVES,
    HAND_LEAD,
    MOVES_KEPT,
    NEXT_TURN,
    PARTS,
    REPLY,
    THIS_TURN,
    TURN_POINTS,
    TURN_SEAT,
    TURN_START,
    TURN_STUCK,
    FloatArray,
)

CHECKS = 4  # the most that are made for one pair of moves
SMALLEST_POINTS = 0.2  # smaller differences are not worth telling
SMALLEST_SHARE = 0.1  # likewise, in the share of playouts in which a player is stuck
PART_OF_THE_GAP = 1 / 4  # nor is a difference in points that is less than this part of the gap between the moves
MOST_OF_THE_GAP = 3 / 4  # once the present turn accounts for this much, nothing later is looked for
MOST_GAINS = 2  # that are told

PICKING, CHECKING, ALL = slice(0, None, 2), slice(1, None, 2), slice(None)  # of the playouts


class Topic(Enum):
    """What a difference is in. The mover is the player whose move is judged."""

    THIS_TURN = auto()  # the points that the mover scores on this turn
    REPLY = auto()  # the points that the next opponent to move scores on that turn
    NEXT_TURN = auto()  # the points that the mover scores on its next turn
    OPPONENT_STUCK = auto()  # how often that opponent has no tile to play
    MOVER_STUCK = auto()  # how often the mover has no tile to play on its next turn
    OWN_PART = auto()  # what the rest of the hand adds to one part of the mover's score
    OPPONENTS_PART = auto()  # the same for the mean of its opponents


@dataclass(frozen=True)
class Difference:
    topic: Topic
    made: float  # the mean after the move made
    better: float  # the mean after the better move
    is_constant: bool  # each of those was the same in every playout
    is_a_gain: bool = True  # for the better move. Only the present turn can be a loss
    part: ScorePart | None = None
    opponent: int | None = None  # the seat that replies, if that is always the same
    example: Sequence[str] = ()  # the names of the moves of one such reply to the move made

    @property
    def size(self) -> float:
        return abs(self.better - self.made)


class _Figure(NamedTuple):
    topic: Topic
    column: int  # of the playouts' results
    sign: int  # +1 if more of it is good for the mover, else -1
    part: ScorePart | None = None


def clear_differences(playouts: MovePlayouts, better: int, made: int) -> list[Difference]:
    """The clear differences between two moves, in the order in which they come about. There may be none."""
    configured = playouts.position.configured
    good = configured.game.direction
    pair = _Pair(playouts, better, made)
    now = pair.checked(_Figure(Topic.THIS_TURN, TURN_POINTS + THIS_TURN, good), ALL)
    found = [now] if now and (not now.is_a_gain or pair.is_large(now)) else []
    if found and found[0].is_a_gain and found[0].size >= MOST_OF_THE_GAP * pair.gap:
        return found

    soon = [
        _Figure(Topic.REPLY, TURN_POINTS + REPLY, -good),
        _Figure(Topic.NEXT_TURN, TURN_POINTS + NEXT_TURN, good),
    ]
    stuck = [
        _Figure(Topic.OPPONENT_STUCK, TURN_STUCK + REPLY, 1),
        _Figure(Topic.MOVER_STUCK, TURN_STUCK + NEXT_TURN, -1),
    ]
    parts = [
        figure
        for number, part in enumerate(configured.score_parts)
        for figure in (
            _Figure(Topic.OWN_PART, PARTS + 2 * number, good, part),
            _Figure(Topic.OPPONENTS_PART, PARTS + 2 * number + 1, -good, part),
        )
    ]
    for figures in (soon, list(filter(pair.goes_with_the_lead, stuck)), parts):
        if not figures or sum(each.is_a_gain for each in found) == MOST_GAINS:
            continue
        largest = max(figures, key=lambda figure: pair.gains(figure)[PICKING].mean())
        difference = pair.checked(largest, CHECKING)
        if difference and difference.is_a_gain and pair.is_large(difference):
            found.append(pair.with_reply(difference, largest))
    return found


class _Pair:
    """The playouts of two moves, in the same samples."""

    def __init__(self, playouts: MovePlayouts, better: int, made: int) -> None:
        self._playouts = playouts
        self._better = playouts[better]
        self._made = playouts[made]
        self._differences = playouts.differences(better, made)
        self.gap = float(self._differences[:, HAND_LEAD].mean())

    def gains(self, figure: _Figure) -> FloatArray:
        """By sample: how much better for the mover `figure` is after the better move."""
        return figure.sign * self._differences[:, figure.column]

    def goes_with_the_lead(self, figure: _Figure) -> bool:
        """Whether the better move gains no less than usual in the samples where `figure` favours it.

        Having no tile to play is not always bad: in All Fives, drawing often pays.
        """
        leads = self._differences[PICKING, HAND_LEAD]
        return float(self.gains(figure)[PICKING] @ (leads - leads.mean())) >= -1e-9

    def checked(self, figure: _Figure, rows: slice) -> Difference | None:
        """The difference in `figure`, in either direction, if it is clear in these `rows` and not tiny."""
        gains = self.gains(figure)[rows]
        gap = Gap.of(gains)
        if abs(gap.mean) <= critical_t(len(gains) - 1, CHECKS) * gap.error:
            return None
        made, better = self._made[:, figure.column], self._better[:, figure.column]
        is_constant = not (np.ptp(made) or np.ptp(better))
        difference = Difference(
            figure.topic, float(made[rows].mean()), float(better[rows].mean()), is_constant, gap.mean > 0, figure.part
        )
        return difference if difference.size >= (SMALLEST_SHARE if _is_share(difference) else SMALLEST_POINTS) else None

    def is_large(self, difference: Difference) -> bool:
        return _is_share(difference) or difference.size >= PART_OF_THE_GAP * self.gap

    def with_reply(self, difference: Difference, figure: _Figure) -> Difference:
        """If `difference` is about the reply, add who makes it and, for its points, an example."""
        if difference.topic not in (Topic.REPLY, Topic.OPPONENT_STUCK):
            return difference
        both = np.concatenate([self._made, self._better])
        seats = set(both[both[:, TURN_START + REPLY] > 0, TURN_SEAT + REPLY].tolist())
        return replace(
            difference,
            opponent=int(seats.pop()) if len(seats) == 1 else None,
            example=self._usual_reply(self.gains(figure) > 0) if difference.topic == Topic.REPLY else (),
        )

    def _usual_reply(self, is_costly: NDArray[np.bool_]) -> list[str]:
        """The commonest reply to the move made among the samples that are marked, named on its own position."""
        starts = self._made[:, TURN_START + REPLY].astype(int)
        samples = np.flatnonzero(is_costly & (starts > 0) & (starts < MOVES_KEPT)).tolist()
        if not samples:
            return []
        replies = [self._made[sample, FIRST_MOVES + starts[sample]] for sample in samples]
        sample = samples[replies.index(mode(replies))]
        moves = self._made[sample, FIRST_MOVES : FIRST_MOVES + MOVES_KEPT].astype(int).tolist()
        position = self._playouts.sample(sample)
        for move in moves[: starts[sample]]:
            position.advance(move)
        turn = position.turn
        names = []
        for move in moves[starts[sample] :]:
            names.append(position.name(move))
            position.advance(move)
            if position.is_over or position.turn != turn:
                return names
        return []  # the turn has more moves than were kept


def _is_share(difference: Difference) -> bool:
    return difference.topic in (Topic.OPPONENT_STUCK, Topic.MOVER_STUCK)
