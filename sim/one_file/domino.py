"""Dominoes, as a game in one file sees them."""

from typing import NamedTuple

from dominolab.sim.errors import InputError
from dominolab.sim.native.facade import with_properties
from dominolab.sim.native.faults import CodeFault

HIGHEST_DOUBLE = 18  # its set has 190 tiles


@with_properties
class Domino(NamedTuple):
    """`6 in tile` tells whether either half shows a 6."""

    low: int
    high: int

    @property
    def pips(self) -> int:
        return self.low + self.high

    @property
    def is_double(self) -> bool:
        return self.low == self.high

    def other(self, number: int) -> int:
        """The number on the half opposite to `number`."""
        if number != self.low and number != self.high:
            raise CodeFault("this domino does not show that number, so it has no other half")
        return self.low + self.high - number


def dominoes(highest: int = 6) -> list[Domino]:
    """A whole set, from the double blank to the double of `highest`."""
    if not isinstance(highest, int):
        raise InputError("dominoes takes a whole number. For a set that depends on a setting, give Tiles a method.")
    if not 0 <= highest <= HIGHEST_DOUBLE:
        raise InputError(f"dominoes takes a number from 0 to {HIGHEST_DOUBLE}, not {highest}.")
    return [Domino(low, high) for high in range(highest + 1) for low in range(high + 1)]
