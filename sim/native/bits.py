"""Bit operations on signed 64-bit words. Masks stay signed because Numba turns uint64 + int64 into a float."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from dominolab.sim.native.jit import inline


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(typing_context: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda context, builder, signature, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(typed))


_ZERO_IS_DEFINED = ir.Constant(ir.IntType(1), 0)

count_bits = _instruction(lambda builder, word: builder.ctpop(word))
lowest_bit = _instruction(lambda builder, word: builder.cttz(word, _ZERO_IS_DEFINED))
leading_zeros = _instruction(lambda builder, word: builder.ctlz(word, _ZERO_IS_DEFINED))


# widen(x) converts a narrow integer to int64, so that Numba gives a variable one type on all paths.
widen = _instruction(lambda builder, word: word)


def _select(typing_context: Any, condition: Any, chosen: Any, other: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(*args)

    return types.int64(types.boolean, types.int64, types.int64), emit


# select(condition, a, b) is `a if condition else b` without a branch, which is faster if it is unpredictable.
select = cast(Callable[[int, int, int], int], intrinsic(_select))


@inline
def bit_at(mask: int, position: int) -> int:
    return (mask >> position) & 1


@inline
def low_bits(count: int) -> int:
    return (1 << count) - 1


@inline
def bits_between(word: int, first: int, end: int) -> int:
    """The number that is packed from bit `first` up to, but not including, bit `end`."""
    return (word >> first) & ((1 << (end - first)) - 1)


@inline
def without_lowest(mask: int) -> int:
    return mask & (mask - 1)


@inline
def with_bit(mask: int, position: int, bit: int) -> int:
    return (mask & ~(1 << position)) | (bit << position)


@inline
def has_bit(mask: int, position: int) -> bool:
    return (mask >> position) & 1 != 0


def _count_up_to_bit(mask: int, n: int) -> int:
    for _ in range(n):
        mask &= mask - 1
    return lowest_bit(mask)


def _nth_bit(typing_context: Any, mask: Any, n: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if "+bmi2" not in context.codegen().magic_tuple()[2]:
            return context.compile_internal(builder, _count_up_to_bit, signature, args)
        word = ir.IntType(64)
        deposit = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(word, [word, word]), "llvm.x86.bmi.pdep.64"
        )
        return builder.cttz(builder.call(deposit, [builder.shl(word(1), args[1]), args[0]]), _ZERO_IS_DEFINED)

    return types.int64(types.int64, types.int64), emit


# nth_bit(mask, n) is the position of the set bit that has n set bits below it.
nth_bit = cast(Callable[[int, int], int], intrinsic(_nth_bit))
