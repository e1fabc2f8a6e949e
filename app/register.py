"""The register of games: each game's rules, joined to what the layers above `sim` have for it."""

from dataclasses import replace
from functools import partial
from pkgutil import resolve_name

from dominolab.sim.core.game import Game, game_named
from dominolab.sim.games.all_fives import description as all_fives
from dominolab.sim.games.euronimoes import description as euronimoes
from dominolab.sim.games.trominii import description as trominii

# Where a game keeps each capability. They are given as text, so that a command imports only those that it uses.
_CAPABILITIES = {
    "PlayerSupport": "dominolab.strategies.games.{}:PLAYER_SUPPORT",
    "ExpertSupport": "dominolab.strategies.games.{}:EXPERT_SUPPORT",
    "PublicView": "dominolab.strategies.views.{}:PUBLIC",
    "CribCard": "dominolab.strategies.cribs.{}:CARD",
    "Coaching": "dominolab.analyses.coaching.games.{}:COACHING",
    "BoardRenderer": "dominolab.reports.boards.{}:RENDERER",
}


def _with_every_capability(game: Game) -> Game:
    module = game.name.replace("-", "_")
    loaders = {kind: partial(resolve_name, place.format(module)) for kind, place in _CAPABILITIES.items()}
    return replace(game, capabilities=loaders, import_path=f"{__name__}:{module.upper()}")


EURONIMOES = _with_every_capability(euronimoes.EURONIMOES.for_any_rules())
TROMINII = _with_every_capability(trominii.TROMINII.for_any_rules())
ALL_FIVES = _with_every_capability(all_fives.ALL_FIVES.for_any_rules())

GAMES = {game.name: game for game in (EURONIMOES, TROMINII, ALL_FIVES)}


def find_game(game: str | Game) -> Game:
    """The registered game with this name. A `Game` is returned as it is, and need not be registered."""
    return game if isinstance(game, Game) else game_named(game, GAMES)
