"""The general networks that come with a game, and which of them is nearest to some rules."""

from functools import cache
from pathlib import Path

from dominolab.sim.core.arena import Arena
from dominolab.sim.core.game import Game
from dominolab.strategies.games.register import roster_of
from dominolab.strategies.learned.files import About, NetworkWeights, read_about, read_network


@cache
def shipped_networks(game: Game) -> dict[Path, About]:
    return {path: read_about(path) for path in sorted(roster_of(game).folder.glob("expert-*.npz"))}


def nearest_network(arena: Arena) -> Path:
    networks, traits_of = shipped_networks(arena.game), roster_of(arena.game).learning.traits
    wanted = traits_of(arena.rules.as_json(), arena.seats)

    def distance(path: Path) -> float:
        own = traits_of(networks[path].rules, networks[path].seats)
        return sum(abs(mine - theirs) for mine, theirs in zip(own, wanted, strict=True))

    return min(networks, key=distance)


@cache
def _read(game: Game, path: Path) -> NetworkWeights:
    return read_network(game, path)


def general_networks(game: Game) -> list[NetworkWeights]:
    return [_read(game, path) for path in shipped_networks(game)]


def shipped_weights_for(arena: Arena) -> NetworkWeights:
    return _read(arena.game, nearest_network(arena))
