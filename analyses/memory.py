"""One player's games, kept in memory so that several studies can draw on them. A slow player's games are dear."""

from dominolab.sim.core.results import Results, join
from dominolab.sim.running.setup import Setup
from dominolab.strategies.player import Player

MAX_VALUES = 8_000_000  # about 32 MB


class Memory:
    def __init__(self, player: Player | None = None) -> None:
        self.player = player
        self._runs: dict[tuple[Setup, int], Results] = {}
        self._room = MAX_VALUES

    def recall(self, setup: Setup, seed: int, start: int, stop: int) -> Results | None:
        """As many of these games as are known, from `start` on."""
        run = self._runs.get((setup, seed))
        return run.between(start, stop) if run is not None and start < run.stop else None

    def reserve(self, setup: Setup, seed: int, start: int, stop: int) -> bool:
        """Whether these games are to be kept. They must follow on from those that are."""
        run, size = self._runs.get((setup, seed)), (stop - start) * len(setup.columns)
        is_dear = self.player is not None and any(each.pace == self.player.pace for each in setup.players)
        is_wanted = is_dear and start == (0 if run is None else run.stop) and size <= self._room
        self._room -= size * is_wanted
        return is_wanted

    def keep(self, setup: Setup, seed: int, pieces: list[Results]) -> None:
        earlier = [self._runs[setup, seed]] if (setup, seed) in self._runs else []
        self._runs[setup, seed] = join(earlier + sorted(pieces, key=lambda results: results.start))
