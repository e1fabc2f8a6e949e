"""All that a game in one file imports."""

from dominolab.sim.one_file.declarations import (
    ALL,
    NOBODY,
    OWNER,
    TILE,
    Grid,
    Number,
    PerSeat,
    Setting,
    Several,
    Tiles,
    heuristic,
    move,
)
from dominolab.sim.one_file.domino import Domino, dominoes
from dominolab.sim.one_file.tile_game import TileGame

__all__ = [
    "ALL",
    "NOBODY",
    "OWNER",
    "TILE",
    "Domino",
    "Grid",
    "Number",
    "PerSeat",
    "Setting",
    "Several",
    "TileGame",
    "Tiles",
    "dominoes",
    "heuristic",
    "move",
]
