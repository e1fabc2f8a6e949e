"""Sums for each game, from rows of turns that hold their game's running totals."""

import numpy as np

from dominolab.analyses.stats.estimates import Counts
from dominolab.sim.core.results import Results


class TurnSums:
    """The turns of some whole games, divided between one side and the others."""

    def __init__(self, turns: Results, side: int, sides: int) -> None:
        self._turns = turns
        self._is_first = np.diff(turns["index"], prepend=-1) != 0
        self._is_own = turns["seat"] % sides == side
        self.firsts = np.flatnonzero(self._is_first)  # by game: its first row
        self.lasts = np.append(self.firsts[1:], len(turns)) - 1

    def own(self, count: str) -> Counts:
        """What the side's turns added to a count, which may be "turns"."""
        return np.add.reduceat(self._added(count) * self._is_own, self.firsts)

    def others(self, count: str) -> Counts:
        return np.add.reduceat(self._added(count) * ~self._is_own, self.firsts)

    def _added(self, count: str) -> Counts:
        if count == "turns":
            return np.ones(len(self._turns), np.int32)
        so_far = self._turns[count]
        return np.where(self._is_first, so_far, np.diff(so_far, prepend=0))
