"""Random streams (SplitMix64), each derived from (seed, game index, purpose, seat) and from nothing else."""

import numpy as np

from dominolab.sim.native.jit import inline
from dominolab.sim.native.record import Record

DEAL, INTERVENTION, STRATEGY = range(3)

_BITS = 43
_LOW_BITS = (1 << _BITS) - 1
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_SECOND = np.uint64(0x94D049BB133111EB)


class Stream(Record):
    position: int


def signed(seed: int) -> int:
    """Reinterpret an unsigned 64-bit seed as the signed integer that compiled code holds."""
    return seed - ((seed >> 63) << 64)


@inline
def _scramble(word: np.uint64) -> np.uint64:
    word = (word ^ (word >> np.uint64(30))) * _FIRST
    word = (word ^ (word >> np.uint64(27))) * _SECOND
    return word ^ (word >> np.uint64(31))


@inline
def branch(key: int, label: int) -> int:
    """Derive a new key from `key`. It is statistically independent of `key`, and of the keys for other labels."""
    return _as_signed(_scramble(np.uint64(key) + (np.uint64(label) + np.uint64(1)) * _GOLDEN))


@inline
def _as_signed(word: np.uint64) -> int:
    return int(np.int64(word))


@inline
def game_key(seed: int, index: int) -> int:
    return branch(branch(seed, 0), index)


@inline
def start(stream: Stream, key: int, purpose: int, seat: int) -> None:
    stream.position = branch(key, 8 * purpose + seat)


@inline
def random_word(stream: Stream) -> int:
    """64 random bits."""
    position = np.uint64(stream.position) + _GOLDEN
    stream.position = _as_signed(position)
    return _as_signed(_scramble(position))


@inline
def below(stream: Stream, limit: int) -> int:
    """A whole number from 0 to limit - 1, for limits up to 2**20. The bias is under one part in 2**23."""
    return split_bits(random_word(stream), limit)[0]


@inline
def split_bits(bits: int, limit: int) -> tuple[int, int]:
    """Take a number below `limit` from random `bits`, and return it with the bits left for another call.

    The product of all the limits used on one random word may be up to 2**20.
    """
    product = (bits & _LOW_BITS) * limit
    return product >> _BITS, product


@inline
def chance(stream: Stream, probability: float) -> bool:
    return (random_word(stream) & ((1 << 53) - 1)) < probability * (1 << 53)


@inline
def fraction(stream: Stream) -> float:
    """A random float from 0 up to, but not including, 1."""
    return (random_word(stream) & ((1 << 53) - 1)) / (1 << 53)


@inline
def weighted(stream: Stream, weights: list[float], count: int) -> int:
    """An index below `count`, with a chance in proportion to its weight."""
    total = 0.0
    for index in range(count):
        total += weights[index]
    left = fraction(stream) * total
    chosen = 0
    for index in range(count):
        if weights[index] > 0 and left >= 0:  # rounding can never pick an index that has no weight
            chosen = index
        left -= weights[index]
    return chosen


@inline
def shuffle(stream: Stream, items: list[int], first: int, stop: int) -> None:
    bits = 0
    for last in range(first + 1, stop):
        # Up to 200 items, one word has bits enough for two swaps.
        other, bits = split_bits(random_word(stream) if (last - first) & 1 else bits, last - first + 1)
        items[last], items[first + other] = items[first + other], items[last]
