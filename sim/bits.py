"""Bit operations on signed 64-bit words. Masks stay signed because Numba turns uint64 + int64 into a float."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from dominolab.sim.jit import inline


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(typing_context: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda context, builder, signature, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(typed))


_ZERO_IS_DEFINED = ir.Constant(ir.IntType(1), 0)

count_bits = _instruction(lambda builder, word: builder.ctpop(word))
lowest_bit = _instruction(lambda builder, word: builder.cttz(word, _ZERO_IS_DEFINED))
leading_zeros = _instruction(lambda builder, word: builder.ctlz(word, _ZERO_IS_DEFINED))


@inline
def has_bit(mask: int, position: int) -> bool:
    return mask >> position & 1 != 0


@inline
def nth_bit(mask: int, n: int) -> int:
    """The position of the set bit that has n set bits below it."""
    for _ in range(n):
        mask &= mask - 1
    return lowest_bit(mask)
