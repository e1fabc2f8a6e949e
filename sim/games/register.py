"""The register of games."""

from dominolab.sim.core.game import Game
from dominolab.sim.errors import unknown
from dominolab.sim.games.all_fives.description import ALL_FIVES
from dominolab.sim.games.euronimoes.description import EURONIMOES
from dominolab.sim.games.trominii.description import TROMINII
from dominolab.sim.inputs.textfiles import plain_name

GAMES = {game.name: game for game in (EURONIMOES.for_any_rules(), TROMINII.for_any_rules(), ALL_FIVES.for_any_rules())}


def find_game(name: str) -> Game:
    key = plain_name(name).replace("_", "-")
    if key not in GAMES:
        raise unknown("game", name, GAMES)
    return GAMES[key]
