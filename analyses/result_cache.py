"""Results kept in memory, so that the analyses of one command can share games without playing them again."""

from typing import NamedTuple

from dominolab.sim.core.results import Results, join
from dominolab.sim.running.setup import Setup

MAX_VALUES = 8_000_000  # about 32 MB


class _Run(NamedTuple):
    results: Results  # from game 0 on
    cost: float  # the seconds that it took to play, for each value that it holds
    priority: float


class ResultCache:
    """When it is full, runs that are quick to play again and long unused go first (the GreedyDual-Size policy)."""

    def __init__(self) -> None:
        self._runs: dict[tuple[Setup, int], _Run] = {}
        self._values = 0
        self._floor = 0.0  # the priority of the last run that was dropped. As it rises, unused runs fall behind

    def find(self, setup: Setup, seed: int, start: int, stop: int) -> Results | None:
        """As many of these games as are known, from `start` on."""
        run = self._runs.get((setup, seed))
        if run is None or start >= run.results.stop:
            return None
        self._runs[setup, seed] = run._replace(priority=self._floor + run.cost)
        return run.results.between(start, stop)

    def add(self, setup: Setup, seed: int, pieces: list[Results], seconds: float) -> None:
        """Keep consecutive games that took `seconds` to play, if they follow on from those that are kept."""
        pieces = sorted(pieces, key=lambda results: results.start)
        earlier = self._runs.get((setup, seed))
        if pieces[0].start != (earlier.results.stop if earlier else 0):
            return
        added = sum(piece.values.size for piece in pieces)
        cost = seconds / added
        results = join([earlier.results, *pieces] if earlier else pieces)
        self._runs[setup, seed] = _Run(results, cost, self._floor + cost)
        self._values += added
        while self._values > MAX_VALUES:
            dropped = self._runs.pop(min(self._runs, key=lambda key: self._runs[key].priority))
            self._floor = dropped.priority
            self._values -= dropped.results.values.size
