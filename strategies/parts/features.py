"""The record of one move's features, which weighted players rate."""

from typing import cast

from dominolab.sim.native.jit import inline
from dominolab.sim.native.record import Record


def means(text: str) -> float:
    """Say what a feature means, for `dominolab strategies`. The class keeps the text, and each record a number."""
    return cast(float, text)


class Features(Record):
    points: float = means("Points that the move earns now; more is better in every game")


@inline
def chance_of_any(tiles: int, reach: float) -> float:
    """Roughly the chance that a hand holds any of `tiles` tiles, if it holds each with the chance `reach`."""
    expected = min(tiles * reach, 2.0)
    return expected - expected * expected / 4
