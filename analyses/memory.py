"""One player's games, kept in memory so that several studies can draw on them. A slow player's games are dear."""

from dominolab.sim.core.results import Results, join
from dominolab.sim.running.setup import Setup
from dominolab.strategies.player import Player

MAX_VALUES = 12_000_000  # about 50 MB


class Memory:
    def __init__(self, player: Player | None = None) -> None:
        self.player = player
        self._runs: dict[tuple[Setup, int], Results] = {}
        self._room = MAX_VALUES

    def recall(self, setup: Setup, seed: int, start: int, stop: int) -> Results | None:
        run = self._runs.get((setup, seed))
        return run.between(start, stop) if run is not None and stop <= run.stop else None

    def reserve(self, setup: Setup, start: int, stop: int) -> bool:
        """Whether such a run is to be kept."""
        size = stop * len(setup.columns)
        is_wanted = start == 0 and self.player in setup.players and size <= self._room
        self._room -= size * is_wanted
        return is_wanted

    def keep(self, setup: Setup, seed: int, pieces: list[Results]) -> None:
        self._runs[setup, seed] = join(sorted(pieces, key=lambda results: results.start))
