"""The playouts of one position so far, and what they say of each move.

A *world* is one random guess at all that the mover cannot see. A playout makes a move in a world and plays on to the
end of the game. World n is the same for every move, so differences between moves are paired.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from dominolab.sim.position import Position
from dominolab.strategies.search.pool import PlayoutPool
from dominolab.strategies.search.trials import CAREFUL_MOVES, COLUMNS, WIN_SHARE, FloatArray

PILOT_WORLDS = 8


class Samples:
    """The results of playouts, by move. Each move has been played in sampled worlds 0 to n - 1, with its own n."""

    def __init__(self, pool: PlayoutPool, position: Position, seed: int) -> None:
        self.is_match = position.configured.rules.is_match()
        self._play = partial(pool.play, position, seed)
        self._results: dict[int, FloatArray] = {}

    def __getitem__(self, move: int) -> FloatArray:
        """The results of `move`: a row for each world, with the columns of strategies/search/trials.py."""
        return self._results.get(move, np.empty((0, COLUMNS)))

    def worlds(self, move: int) -> int:
        return len(self[move])

    def extend(self, moves: Sequence[int], worlds: int) -> None:
        """Play out each of `moves` until it has been played in at least `worlds` worlds."""
        missing = {move: range(self.worlds(move), worlds) for move in moves}
        tasks = [(move, world) for move, numbers in missing.items() for world in numbers]
        results = self._play(tasks)
        start = 0
        for move, numbers in missing.items():
            self._results[move] = np.concatenate([self[move], results[start : start + len(numbers)]])
            start += len(numbers)

    def pilot(self, move: int) -> FloatArray:
        """The mean results of a few playouts, for estimating what one costs. They are not kept."""
        tasks = [(move, world) for world in range(PILOT_WORLDS)]
        means: FloatArray = self._play(tasks).mean(axis=0)
        return means

    def wins_at_once(self, move: int) -> bool:
        """Whether `move` itself ended the game with an unshared win in every world."""
        results = self[move]
        # The columns from CAREFUL_MOVES on count the moves that were made after this one.
        return bool((results[:, WIN_SHARE] == 1).all() and not results[:, CAREFUL_MOVES:].any())

    def differences(self, move: int, other: int) -> FloatArray:
        """The results of one move less those of another, in the worlds that they share."""
        shared = min(self.worlds(move), self.worlds(other))
        return self[move][:shared] - self[other][:shared]
