"""Finding a game's `PlayerSupport`."""

from dominolab.sim.core.game import Game
from dominolab.strategies.games import all_fives, euronimoes, trominii
from dominolab.strategies.parts.player_support import PlayerSupport

_PLAYER_SUPPORT = {
    "euronimoes": euronimoes.PLAYER_SUPPORT,
    "trominii": trominii.PLAYER_SUPPORT,
    "all-fives": all_fives.PLAYER_SUPPORT,
}


def player_support_of(game: Game) -> PlayerSupport:
    return _PLAYER_SUPPORT[game.name]
