"""Weights files: a number for each named feature of a game's moves."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import tomli_w

from dominolab.sim.core.game import Game
from dominolab.sim.errors import InputError, unknown
from dominolab.sim.inputs.allowed import switch
from dominolab.sim.inputs.textfiles import FILE_FORMAT, read_game_file
from dominolab.sim.inputs.values import real_number
from dominolab.strategies.parts.player_support import PlayerSupport

MAX_WEIGHT = 1e6

Weights = dict[str, float]


class WeightsFile(NamedTuple):
    weights: Weights
    shortlist: bool  # rate only the promising moves, as `tuned` does


def feature_names(game: Game) -> tuple[str, ...]:
    return game.capability(PlayerSupport).compiled_features.features.dtype.names or ()


def checked_weights(game: Game, given: Mapping[str, object]) -> Weights:
    weights = {}
    for name, value in given.items():
        if name in ("move", "view"):
            raise InputError("weights are for a move's features alone, named without `move.`, as in: points = 1")
        if name not in feature_names(game):
            raise unknown(f"{game.title} feature", name, feature_names(game))
        try:
            weights[name] = real_number(value)
        except ValueError as error:
            raise InputError(f"The weight {name} {error}.") from None
        if abs(weights[name]) > MAX_WEIGHT:
            raise InputError(f"The weight {name} must be within {MAX_WEIGHT:,.0f} of zero.")
    return weights


def read_weights(game: Game, path: Path) -> WeightsFile:
    """Read a TOML file with weights under [weights] or at the top level. A feature left out has no weight."""
    table = read_game_file(path, game.name)
    table.pop("training", None)
    listed = table.pop("weights", {})
    try:
        shortlist = switch().parse(table.pop("shortlist", False))
    except ValueError as error:
        raise InputError(f"{path}: shortlist {error}.") from None
    try:
        if not isinstance(listed, dict) or not (listed or table):
            raise InputError("there are no weights. Write one on each line, as in: points = 1")
        if twice := listed.keys() & table.keys():
            raise InputError(f"{min(twice)} is given twice.")
        return WeightsFile(checked_weights(game, table | listed), shortlist)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


@cache
def shipped_weights(game: Game, seats: int) -> Weights:
    """The weights in the game's tuned-N.toml, for the largest N up to `seats`."""
    folder = game.capability(PlayerSupport).folder
    paths = (folder / f"tuned-{fitted_for}.toml" for fitted_for in range(seats, 1, -1))
    return read_weights(game, next(path for path in paths if path.exists())).weights


def weights_text(game: Game, weights: Weights, training: Mapping[str, object]) -> str:
    about = {"format": FILE_FORMAT, "game": game.name, "shortlist": True}
    return tomli_w.dumps(about | {"weights": weights, "training": training})
