"""Finding the n-th set bit of many words by look-up. A loop would be of a length that no processor can predict."""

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
    """Words must come in order: each claims all the bits that it might have, and the next takes some back."""
    index.bits_before[word] = bits_before
    for place in range(WORD_BITS):
        index.word_of[bits_before + place] = word


@inline
def find_bit(index: BitIndex, n: int) -> tuple[int, int]:
    """The word that holds the n-th set bit, and how many of that word's set bits come before it."""
    word = widen(index.word_of[n])
    return word, n - index.bits_before[word]
