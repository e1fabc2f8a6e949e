"""Each game's roster of players."""

from dominolab.sim.core.game import Game
from dominolab.strategies.games import all_fives, euronimoes, trominii
from dominolab.strategies.parts.roster import Roster

_ROSTERS = {"euronimoes": euronimoes.ROSTER, "trominii": trominii.ROSTER, "all-fives": all_fives.ROSTER}


def roster_of(game: Game) -> Roster:
    return _ROSTERS[game.name]
