"""Tiles of a set up to double-nine. They are numbered 0-0, 0-1, 1-1, 0-2, ..., so a smaller set is a prefix."""

import numpy as np

NUMBERS = 10
TILES = [(low, high) for high in range(NUMBERS) for low in range(high + 1)]

LOW = np.array([low for low, _ in TILES], np.int8)
HIGH = np.array([high for _, high in TILES], np.int8)
PIPS = LOW + HIGH
TILE_OF = np.array([[TILES.index((min(a, b), max(a, b))) for b in range(NUMBERS)] for a in range(NUMBERS)], np.int8)

# Sets of tiles, with bit t for tile t.
SUIT = np.array([sum(1 << t for t, tile in enumerate(TILES) if number in tile) for number in range(NUMBERS)], np.int64)
DOUBLES = sum(1 << t for t, (low, high) in enumerate(TILES) if low == high)
PIP_BITS = np.array([sum(1 << t for t, tile in enumerate(TILES) if sum(tile) >> bit & 1) for bit in range(5)], np.int64)


def set_size(max_pip: int) -> int:
    return (max_pip + 1) * (max_pip + 2) // 2


def halves(tile: int) -> list[int]:
    return list(TILES[tile])
