"""A folder of the networks that `expert` uses under particular rules.

Each set of rules and table size has a small JSON file, which names its network by checksum. The network lies beside
it as CHECKSUM.npz, unless it is one of the game's general networks.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.storage.writing import write_atomically
from dominolab.sim.core.game import Game
from dominolab.sim.errors import InputError, check_format
from dominolab.strategies.learned.files import NetworkWeights, read_network
from dominolab.strategies.learned.shipped import general_networks
from dominolab.strategies.player import short_hash

PRACTICE_FORMAT = 1


@dataclass(frozen=True)
class Practised:
    """The result of practice under one set of rules."""

    network: NetworkWeights
    games: int  # of practice that went into the network; 0 if a shipped one could not be bettered
    start: str  # the checksum of the network that the practice started from
    version: int  # of the method of practice
    # For a network that learned from scratch: its share of the wins against each other player. With only one side,
    # each player's own share, and expert's too.
    ladder: Mapping[str, Estimate] = field(default_factory=dict)
    ladder_players: str = ""  # a hash of those players


class NetworkFolder:
    def __init__(self, path: Path, game: Game) -> None:
        self.path = path
        self._game = game

    def find(self, table: Mapping[str, object]) -> Practised | None:
        """The result for the rules and seats in `table`, if there is one.

        Raises InputError if its files are damaged.
        """
        path = self._entry_path(table)
        if not path.exists():
            return None
        try:
            entry = dict(json.loads(path.read_bytes()))
            check_format(str(path), entry.get("format"), PRACTICE_FORMAT)
            network = self._network(f"{int(entry['network'], 16):016x}")
            ladder = {name: Estimate(*map(float, share)) for name, share in dict(entry.get("ladder", {})).items()}
            return Practised(
                network,
                int(entry["games"]),
                str(entry["start"]),
                int(entry["version"]),
                ladder,
                str(entry.get("ladder_players", "")),
            )
        except InputError:
            raise
        except (OSError, ValueError, LookupError, TypeError):
            raise InputError(f"{path} is damaged, so there is no telling which network expert used.") from None

    def save(self, table: Mapping[str, object], practised: Practised) -> None:
        network = practised.network
        if network not in general_networks(self._game):
            write_atomically(self.path / f"{network.checksum}.npz", network.as_bytes())
        entry = {
            "format": PRACTICE_FORMAT,
            **table,
            "network": network.checksum,
            "games": practised.games,
            "start": practised.start,
            "version": practised.version,
            **({"ladder": practised.ladder, "ladder_players": practised.ladder_players} if practised.ladder else {}),
        }
        write_atomically(self._entry_path(table), json.dumps(entry).encode() + b"\n")

    def networks(self) -> list[NetworkWeights]:
        return [read_network(self._game, path) for path in sorted(self.path.glob("*.npz"))]

    def _network(self, checksum: str) -> NetworkWeights:
        for network in general_networks(self._game):
            if network.checksum == checksum:
                return network
        return read_network(self._game, self.path / f"{checksum}.npz")

    def _entry_path(self, table: Mapping[str, object]) -> Path:
        return self.path / f"{short_hash(json.dumps(table, sort_keys=True).encode())}.json"
