"""From "mine.py:Snake", or from a class, to the definition of a game."""

from dominolab.sim.errors import InputError, quoted, unknown
from dominolab.sim.inputs.paths import user_path
from dominolab.sim.one_file.definition import Definition
from dominolab.sim.one_file.source import GameSource
from dominolab.sim.one_file.tile_game import TileGame
from dominolab.sim.user_code.files import Module, read_modules, run_modules

_definitions: dict[tuple[type, GameSource], Definition] = {}


def read_definition(file: str, name: str = "") -> Definition:
    """`name` may be left out if the file defines only one game."""
    modules = read_modules(user_path(file))
    path = modules[0].path
    games = games_in(modules)
    own = [each for each, game in games.items() if game._written_at[0] == path]
    if not games:
        raise InputError(f"{path} has no class that extends TileGame. `dominolab new block FILE.py` writes an example.")
    if not name and len(own or games) > 1:
        raise InputError(f"{path} holds several games, so name one, as in {path}:{(own or list(games))[-1]}.")
    name = name or (own or list(games))[0]
    if name not in games:
        raise unknown(f"game in {path}:", name, games)
    return define(games[name], GameSource(modules))


def definition_of_class(kind: type) -> Definition:
    if not issubclass(kind, TileGame) or kind is TileGame:
        raise InputError(f"A game is a name, a file, or a class that extends TileGame, not {quoted(kind)}.")
    return define(kind, GameSource())


def run_and_define(modules: tuple[Module, ...], written_at: tuple[str, int]) -> Definition:
    """For another process: the game at this file and line, among those of `modules` and their parents."""
    family = (each for game in games_in(modules).values() for each in game.__mro__ if issubclass(each, TileGame))
    return define(next(each for each in family if vars(each).get("_written_at") == written_at), GameSource(modules))


def games_in(modules: tuple[Module, ...]) -> dict[str, type[TileGame]]:
    """Those that the first of `modules` defines or imports."""
    names = vars(run_modules(modules))
    return {name: each for name, each in names.items() if isinstance(each, type) and TileGame in each.__mro__[1:]}


def define(game: type[TileGame], source: GameSource) -> Definition:
    """The same class always gives the same object, so that it is compiled once."""
    if (game, source) not in _definitions:
        _definitions[game, source] = Definition(game, source)
    return _definitions[game, source]
