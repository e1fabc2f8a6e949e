"""The register of games: each game's rules, joined to what the layers above `sim` have for it."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import TypeAlias, cast

from dominolab.sim.core.game import Game, Games, game_named
from dominolab.sim.games.all_fives import description as all_fives
from dominolab.sim.games.euronimoes import description as euronimoes
from dominolab.sim.games.trominii import description as trominii

_IN_A_FILE = re.compile(r"\s*(.+\.py)\s*(?::\s*(\w*)\s*)?", re.IGNORECASE | re.DOTALL)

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
    return replace(game, capabilities=loaders, found_again=partial(resolve_name, f"{__name__}:{module.upper()}"))


EURONIMOES = _with_every_capability(euronimoes.EURONIMOES.for_any_rules())
TROMINII = _with_every_capability(trominii.TROMINII.for_any_rules())
ALL_FIVES = _with_every_capability(all_fives.ALL_FIVES.for_any_rules())

GAMES = {game.name: game for game in (EURONIMOES, TROMINII, ALL_FIVES)}


GivenGame: TypeAlias = str | Path | Game | type  # the class is one that extends TileGame


def find_game(game: GivenGame) -> Game:
    """A built-in game by its name, or a game in one file: "FILE.py", "FILE.py:NAME", or its class.

    A `Game` is returned as it is, and need not be registered.
    """
    if isinstance(game, Game):
        return game
    in_file = file_and_name(game)
    if not (in_file or isinstance(game, type)):
        return game_named(str(game), GAMES)

    from dominolab import users_games  # late, since it loads Numba

    if in_file:
        return users_games.game_in_file(*in_file)
    return users_games.game_of_class(cast(type, game))


def games_with(game: Game | None) -> Games:
    """The built-in games, with `game` and those that it is a variant of. Stored files may name any of these."""
    games = dict(GAMES)
    while game:
        games[game.name] = game
        game = game.variant_of() if game.variant_of else None
    return games


def file_and_name(game: GivenGame) -> tuple[str, str] | None:
    """The two parts of "FILE.py:NAME", of which the second may be empty. None if `game` names no Python file."""
    found = _IN_A_FILE.fullmatch(str(game))
    return found and (found[1], found[2] or "")
