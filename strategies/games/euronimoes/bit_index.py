"""Finding the n-th set bit among many words by table look-up, since a loop's exit would often be mispredicted."""

from dominolab.sim.native.bits import widen
from dominolab.sim.native.jit import inline
from dominolab.sim.native.record import Record, array

MAX_WORDS = 128
WORD_BITS = 64


class BitIndex(Record):
    bits_before: list[int] = array("i4", MAX_WORDS)
    word_of: list[int] = array("i1", MAX_WORDS * WORD_BITS)


@inline
def add_word(index: BitIndex, word: int, bits_before: int) -> None:
    """Record that `bits_before` set bits come before word number `word`.

    Words must be added in order: each fills 64 entries of `word_of`, and the next overwrites those that were too many.
    """
    index.bits_before[word] = bits_before
    for place in range(WORD_BITS):
        index.word_of[bits_before + place] = word


@inline
def find_bit(index: BitIndex, n: int) -> tuple[int, int]:
    """The word that holds the n-th set bit, and how many of that word's set bits come before it."""
    word = widen(index.word_of[n])
    return word, n - index.bits_before[word]
