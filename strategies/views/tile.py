"""A domino, as users' functions see it."""

import operator
from collections.abc import Iterable
from typing import Annotated, NamedTuple

from dominolab.sim.core.dominoes import HIGH, LOW, NUMBERS, TILE_OF
from dominolab.sim.native.bits import lowest_bit, widen, without_lowest
from dominolab.sim.native.facade import helper, is_instance, is_pair, item_type, replace_operator, with_properties

NO_NUMBER = -1
Pair = tuple[int, int]


@with_properties
class Tile(NamedTuple):
    """A domino. `6 in tile` and `tile == (6, 4)` work, and the order of the two numbers does not matter."""

    low: Annotated[int, "Its lower number; -1 if there is no tile"]
    high: Annotated[int, "Its higher number; -1 if there is no tile"]

    @property
    def pips(self) -> int:
        """Sum of its numbers"""
        return max(self.low + self.high, 0)

    @property
    def is_double(self) -> bool:
        """Whether its numbers are equal"""
        return self.low == self.high != NO_NUMBER


NO_TILE = Tile(NO_NUMBER, NO_NUMBER)


@helper
def tile_at(number: int) -> Tile:
    return Tile(widen(LOW[number]), widen(HIGH[number]))


@helper
def tiles_in(mask: int) -> list[Tile]:
    tiles = []
    while mask:
        tiles.append(tile_at(lowest_bit(mask)))
        mask = without_lowest(mask)
    return tiles


@helper
def number_of(tile: Pair) -> int:
    if not (0 <= tile[0] < NUMBERS and 0 <= tile[1] < NUMBERS):
        raise ValueError("there is no such tile")
    return widen(TILE_OF[tile[0], tile[1]])


def _is_same(left: Pair, right: Pair) -> bool:
    return (left[0] == right[0] and left[1] == right[1]) or (left[0] == right[1] and left[1] == right[0])


def _differs(left: Pair, right: Pair) -> bool:
    return not left == right  # noqa: SIM201


def _is_among(left: Iterable[Pair], right: Pair) -> bool:
    for each in left:  # noqa: SIM110
        if each == right:
            return True
    return False


def _tile_meets_pair(left: object, right: object) -> bool:
    return is_pair(left) and is_pair(right) and (is_instance(left, Tile) or is_instance(right, Tile))


replace_operator(operator.eq, _tile_meets_pair, _is_same)
replace_operator(operator.ne, _tile_meets_pair, _differs)
replace_operator(operator.contains, lambda items, item: _tile_meets_pair(item_type(items), item), _is_among)
