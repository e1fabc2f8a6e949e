"""The general networks that come with a game, and which of them is nearest to some rules."""

from functools import cache
from pathlib import Path

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Game
from dominolab.sim.errors import InputError
from dominolab.strategies.learned.files import About, NetworkWeights, read_about, read_network
from dominolab.strategies.parts.expert_support import ExpertSupport


@cache
def shipped_networks(game: Game) -> dict[Path, About]:
    folder = game.capability(ExpertSupport).folder
    return {path: read_about(path) for path in sorted(folder.glob("expert-*.npz"))} if folder else {}


def has_networks(game: Game) -> bool:
    """Whether any come with the game. If not, `expert` learns each set of rules from scratch."""
    return game.capability(ExpertSupport).folder is not None


def nearest_network(configured: ConfiguredGame) -> Path:
    if not has_networks(configured.game):
        raise InputError(f"Expert has not practised {configured.game.title}, and has no network for it.")
    networks, traits_of = shipped_networks(configured.game), configured.game.capability(ExpertSupport).learning.traits
    wanted = traits_of(configured.rules.as_json(), configured.seats)

    def distance(path: Path) -> float:
        own = traits_of(networks[path].rules, networks[path].seats)
        return sum(abs(mine - theirs) for mine, theirs in zip(own, wanted, strict=True))

    return min(networks, key=distance)


@cache
def _read(game: Game, path: Path) -> NetworkWeights:
    return read_network(game, path)


def general_networks(game: Game) -> list[NetworkWeights]:
    return [_read(game, path) for path in shipped_networks(game)]


def shipped_weights_for(configured: ConfiguredGame) -> NetworkWeights:
    return _read(configured.game, nearest_network(configured))
