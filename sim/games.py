"""The register of games."""

from dominolab.sim.all_fives.description import ALL_FIVES
from dominolab.sim.errors import unknown
from dominolab.sim.euronimoes.description import EURONIMOES
from dominolab.sim.game import Game
from dominolab.sim.textfiles import plain_name
from dominolab.sim.trominii.description import TROMINII

GAMES = {game.name: game for game in (EURONIMOES, TROMINII, ALL_FIVES)}


def find_game(name: str) -> Game:
    key = plain_name(name).replace("_", "-")
    if key not in GAMES:
        raise unknown("game", name, GAMES)
    return GAMES[key]
