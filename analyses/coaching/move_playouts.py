"""The playouts of one position so far, by move.

A *sample* is one random guess at all that the mover cannot see. A playout makes a move in a sample and plays on to the
end of the game. Sample n is the same for every move, so differences between moves are paired.
"""

from collections.abc import Sequence
from functools import partial
from threading import Event

import numpy as np

from dominolab.sim.core.streams import signed
from dominolab.sim.position import Position
from dominolab.strategies.search.playout_results import (
    BASIC_COLUMNS,
    MOVES_IN_LATER_HANDS,
    MOVES_WITH_HIDDEN,
    PARTS,
    SIDE_SHARES,
    USED_CHANCE,
    WIN_SHARE,
    FloatArray,
    sample_key,
)
from dominolab.strategies.search.pool import PlayoutPool

PILOT_SAMPLES = 8

Chances = tuple[float, ...]  # each side's chance of winning. They add up to 1


class MovePlayouts:
    """Each move has been played out in samples 0 to n - 1, with its own n.

    Without `in_detail`, only the BASIC_COLUMNS of each playout are kept.
    """

    def __init__(
        self, pool: PlayoutPool, position: Position, seed: int, in_detail: bool, stop: Event | None = None
    ) -> None:
        self.position = position
        self.is_match = position.configured.rules.is_match()
        self._seed = seed
        self._columns = PARTS + 2 * len(position.configured.score_parts) if in_detail else BASIC_COLUMNS
        self._play = partial(pool.play, position, seed, columns=self._columns, stop=stop)
        self._results: dict[int, FloatArray] = {}

    def __getitem__(self, move: int) -> FloatArray:
        """The results of `move`: a row for each sample, with the columns of strategies/search/playout_results.py."""
        return self._results.get(move, np.empty((0, self._columns)))

    def count(self, move: int) -> int:
        return len(self[move])

    def extend(self, moves: Sequence[int], samples: int) -> None:
        """Play out each of `moves` until it has been played in at least `samples` samples."""
        missing = {move: range(self.count(move), samples) for move in moves}
        results = self._play([(move, sample) for move, numbers in missing.items() for sample in numbers])
        start = 0
        for move, numbers in missing.items():
            self._results[move] = np.concatenate([self[move], results[start : start + len(numbers)]])
            start += len(numbers)

    def pilot(self, move: int) -> FloatArray:
        """The results of a few playouts, for estimating what one costs. They are not kept."""
        return self._play([(move, sample) for sample in range(PILOT_SAMPLES)])

    def sample(self, number: int) -> Position:
        """The position, with the hidden tiles as they lay in one of the samples."""
        return self.position.sampled(sample_key(signed(self._seed), number) % 2**64)

    def used_chance(self) -> bool:
        """Whether the game itself drew random numbers in any playout, as it does for a later deal."""
        return any(results[:, USED_CHANCE].any() for results in self._results.values())

    def wins_at_once(self, move: int) -> bool:
        """Whether `move` itself ended the game with an unshared win over some opponent, in every sample."""
        results = self[move]
        later_moves = results[:, MOVES_WITH_HIDDEN : MOVES_IN_LATER_HANDS + 1]
        return bool(self.position.configured.sides > 1 and (results[:, WIN_SHARE] == 1).all() and not later_moves.any())

    def chances(self, move: int) -> Chances:
        """Each side's share of the wins after `move`. The playouts must be `in_detail`."""
        return tuple(self[move][:, SIDE_SHARES : SIDE_SHARES + self.position.configured.sides].mean(axis=0).tolist())

    def differences(self, move: int, other: int) -> FloatArray:
        """The results of one move less those of another, in the samples that they share."""
        shared = min(self.count(move), self.count(other))
        return self[move][:shared] - self[other][:shared]
