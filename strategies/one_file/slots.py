"""Filling the slots of a description. The most telling inputs come first, since a large game has more than fit."""

from dominolab.sim.native.jit import inline
from dominolab.strategies.one_file.numbering import LEVELS
from dominolab.strategies.parts.inputs import SLOTS, clamp


@inline
def put(slots: list[int], filled: int, number: int) -> int:
    """Switch on an input if there is room, and return how many slots are filled then."""
    if filled == SLOTS:
        return filled
    slots[filled] = number
    return filled + 1


@inline
def level_of_count(count: int) -> int:
    """Small counts are told apart exactly, and large ones roughly."""
    exact = LEVELS // 2
    return count if count <= exact else min(exact + (count - exact + 5) // 6, LEVELS - 1)


@inline
def level_in_range(value: int, low: int, high: int) -> int:
    return value - low if high - low < LEVELS else (value - low) * LEVELS // (high - low + 1)


@inline
def level_in_steps(points: int, step: float, steps: int) -> int:
    """From 0 to twice `steps`. The middle level is for exactly no points."""
    size = int(abs(points) / step + 0.999)
    return clamp(size if points > 0 else -size, -steps, steps)
