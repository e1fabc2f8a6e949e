"""What coaching needs to know of each game."""

from dominolab.analyses.coaching.games import all_fives, euronimoes, trominii
from dominolab.analyses.coaching.games.coaching import Coaching
from dominolab.sim.core.game import Game

_BY_GAME = {"euronimoes": euronimoes.COACHING, "trominii": trominii.COACHING, "all-fives": all_fives.COACHING}


def coaching_of(game: Game) -> Coaching:
    return _BY_GAME[game.name]
