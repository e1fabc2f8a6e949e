"""What a placement opens up: the tiles that would fit well beside it or on it next turn."""

import numpy as np

from dominolab.sim.core.dominoes import NUMBERS, TILE_OF, TILES
from dominolab.sim.games.euronimoes.board import Layout, masks_at, unpack
from dominolab.sim.games.euronimoes.fits import offered_number
from dominolab.sim.games.euronimoes.legality import lone_rows
from dominolab.sim.native.bits import bit_at, has_bit
from dominolab.sim.native.jit import inline

# An *end* is an empty cell that continues a run: 4 times the run's last number, plus the steps that it allows.
LOWER, HIGHER = 1, 2
NO_END = 0


def _numbers(end: int, distance: int = 1) -> list[int]:
    steps = [step for bit, step in ((LOWER, -distance), (HIGHER, distance)) if end & bit]
    return [(end >> 2) + step for step in steps if 0 <= (end >> 2) + step < NUMBERS]


def _tiles(pairs: list[tuple[int, int]]) -> int:
    return sum({1 << int(TILE_OF[pair]) for pair in pairs})


def _partners(a: int, b: int) -> int:
    return _tiles([(m, n) for m in (a - 1, a + 1) for n in (b - 1, b + 1) if 0 <= m < NUMBERS and 0 <= n < NUMBERS])


# By tile: the tiles that would continue both its runs.
PARTNERS = np.array([_partners(a, b) for a, b in TILES], np.int64)

_ENDS = range(4 * NUMBERS)
END_NUMBERS = np.array([sum(1 << number for number in _numbers(end)) for end in _ENDS], np.int64)
# The tiles that continue a run with both halves: upright, or across this end and one that takes the number n.
UPRIGHT = np.array([_tiles([((n + (end >> 2)) // 2, n) for n in _numbers(end, 2)]) for end in _ENDS], np.int64)
ACROSS = np.array(
    [[_tiles([(m, n) for m in _numbers(end) if n < NUMBERS]) for n in range(16)] for end in _ENDS], np.int64
)
TILE_BIT = np.array([[_tiles([(m, n)] if n < NUMBERS else []) for n in range(16)] for m in range(NUMBERS)], np.int64)


@inline
def new_end(layout: Layout, x: int, y: int, number: int, outward: int, inner_step: int) -> int:
    """The end beyond a new cell (x, y) that shows `number`: above it if `outward` is -1, and below it if +1.

    `inner_step` is the step to `number` from the cell on the other side, or 0 if that is empty.
    """
    blocked = (masks_at(layout, x).occupied >> (y + min(outward, 2 * outward))) & 3
    steps = LOWER | HIGHER if inner_step == 0 else LOWER if inner_step < 0 else HIGHER
    return NO_END if blocked else 4 * number + steps


@inline
def step_from(layout: Layout, x: int, y: int, number: int) -> int:
    """`number` less the number on the cell (x, y), or 0 if that cell is empty."""
    return (number - layout.columns[x].number[y]) * has_bit(masks_at(layout, x).occupied, y)


@inline
def beside_end(layout: Layout, end: int, x: int, y: int) -> tuple[int, int]:
    """For a tile with one half on `end` and the other on (x, y), two masks.

    They are the tiles that would continue two runs, and the numbers that would continue just the run at `end`.
    """
    column = layout.columns[x]
    lone = has_bit(lone_rows(column.masks), y)
    both = ACROSS[end, offered_number(column.offers[y][0])] | ACROSS[end, offered_number(column.offers[y][1])]
    return both * (not lone and not has_bit(column.masks.occupied, y)), END_NUMBERS[end] * lone


@inline
def between_ends(left: int, right: int) -> int:
    """The tiles that continue two runs across two ends that lie side by side."""
    last = right >> 2
    return int(ACROSS[left, (last - 1) & 15] * (right & LOWER) | ACROSS[left, last + 1] * bit_at(right, 1))


@inline
def stack_with(layout: Layout, number: int, level: int, x: int, y: int) -> int:
    """The tile that could lie across a new cell, showing `number` at `level`, and its neighbour (x, y), as a mask."""
    column = layout.columns[x]
    return int(TILE_BIT[number, column.number[y] & 15]) * (
        bit_at(column.masks.occupied, y) & (column.level[y] == level)
    )


@inline
def stacks_after(layout: Layout, move: int) -> int:
    """The tiles that could lie across one half of a placement and a neighbour."""
    a, b, x, y, vertical = unpack(move)
    last_x = x + 1 - vertical
    last_y = y + vertical
    stacks = 0
    level = layout.columns[x].level[y] * has_bit(masks_at(layout, x).occupied, y) + 1
    if level < layout.max_level:
        for side in (-1, 1):
            stacks |= stack_with(layout, a, level, x + side * vertical, y + side * (1 - vertical))
            stacks |= stack_with(layout, b, level, last_x + side * vertical, last_y + side * (1 - vertical))
        stacks |= stack_with(layout, a, level, 2 * x - last_x, 2 * y - last_y)
        stacks |= stack_with(layout, b, level, 2 * last_x - x, 2 * last_y - y)
    return stacks
