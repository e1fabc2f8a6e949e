"""The record of one move's features, which weighted players rate."""

from typing import Any

from dominolab.sim.native.jit import inline
from dominolab.sim.native.record import Record


def means(text: str) -> Any:
    """Say what a field means, for `dominolab strategies` and the manual."""
    return text


class Features(Record):
    points: float = means("Points that the move earns now; more is better in every game")


@inline
def chance_of_any(tiles: int, reach: float) -> float:
    """Roughly the chance that a hand holds one of so many tiles, if it holds each with the chance `reach`."""
    expected = min(tiles * reach, 2.0)
    return expected - expected * expected / 4
