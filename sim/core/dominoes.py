"""Tiles of a set up to double-nine. They are numbered 0-0, 0-1, 1-1, 0-2, ..., so a smaller set is a prefix."""

from collections.abc import Sequence

import numpy as np

from dominolab.sim.core.faces import Face
from dominolab.sim.errors import InputError

NUMBERS = 10
TILES = [(low, high) for high in range(NUMBERS) for low in range(high + 1)]
TILE_NAMES = tuple(f"{low}-{high}" for low, high in TILES)

LOW = np.array([low for low, _ in TILES], np.int8)
HIGH = np.array([high for _, high in TILES], np.int8)
PIPS = LOW + HIGH
TILE_OF = np.array([[TILES.index((min(a, b), max(a, b))) for b in range(NUMBERS)] for a in range(NUMBERS)], np.int8)

# Sets of tiles, with bit t for tile t.
SUIT = np.array([sum(1 << t for t, tile in enumerate(TILES) if number in tile) for number in range(NUMBERS)], np.int64)
DOUBLES = sum(1 << t for t, (low, high) in enumerate(TILES) if low == high)
PIP_BITS = np.array(
    [sum(1 << t for t, tile in enumerate(TILES) if (sum(tile) >> bit) & 1) for bit in range(5)], np.int64
)


def set_size(max_pip: int) -> int:
    return (max_pip + 1) * (max_pip + 2) // 2


def domino_set(max_pip: int, without: Sequence[str] | None) -> list[tuple[int, int]]:
    """The tiles of one set, in the order of their numbers, less those named as "low-high"."""
    tiles = {f"{low}-{high}": (low, high) for low, high in TILES[: set_size(max_pip)]}
    for name in without or ():
        if tiles.pop(name, None) is None:
            raise InputError(f"without lists {name}, which is not in a set with max_pip={max_pip}.")
    return list(tiles.values())


def halves(tile: int) -> list[Face]:
    return list(TILES[tile])


def number_of(faces: Sequence[Face]) -> int:
    return int(TILE_OF[int(faces[0]), int(faces[1])])
