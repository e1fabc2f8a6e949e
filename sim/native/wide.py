"""Bitboards of 16 words, which the processor handles several words at a time.

Compiled code combines them with &, |, ^ and ~. LLVM uses the widest vector registers that the machine has.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

WORDS = 16
_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, WORDS)


class Wide(Protocol):
    def __and__(self, other: "Wide") -> "Wide": ...
    def __or__(self, other: "Wide") -> "Wide": ...
    def __xor__(self, other: "Wide") -> "Wide": ...
    def __invert__(self) -> "Wide": ...


class WideType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Wide")


@register_model(WideType)
class _WideModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


_WIDE = WideType()


def _words_in(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    return builder.bitcast(context.make_array(kind)(context, builder, array).data, _VECTOR.as_pointer())


def _load(typing_context: Any, words: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_words_in(context, builder, words, args[0]), align=8)

    return _WIDE(words), emit


def _store(typing_context: Any, words: Any, board: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[1], _words_in(context, builder, words, args[0]), align=8)

    return types.void(words, _WIDE), emit


def _call(builder: Any, name: str, result: Any, board: Any) -> Any:
    return builder.call(
        cgutils.get_or_insert_function(builder.module, ir.FunctionType(result, [_VECTOR]), name), [board]
    )


def _count(typing_context: Any, board: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        by_word = _call(builder, f"llvm.ctpop.v{WORDS}i64", _VECTOR, args[0])
        return _call(builder, f"llvm.vector.reduce.add.v{WORDS}i64", _WORD, by_word)

    return types.int64(_WIDE), emit


def _busy(typing_context: Any, board: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        flags = builder.icmp_signed("!=", args[0], ir.Constant(_VECTOR, None))
        return builder.zext(builder.bitcast(flags, ir.IntType(WORDS)), _WORD)

    return types.int64(_WIDE), emit


load = cast(Callable[[list[int]], Wide], intrinsic(_load))
store = cast(Callable[[list[int], Wide], None], intrinsic(_store))
count = cast(Callable[[Wide], int], intrinsic(_count))
nonzero_words = cast(Callable[[Wide], int], intrinsic(_busy))  # a mask of the words that are not zero


@infer_global(operator.and_)
@infer_global(operator.or_)
@infer_global(operator.xor)
class _Combination(ConcreteTemplate):  # type: ignore[misc]
    cases = (_WIDE(_WIDE, _WIDE),)


@infer_global(operator.invert)
class _Inversion(ConcreteTemplate):  # type: ignore[misc]
    cases = (_WIDE(_WIDE),)


lower_builtin(operator.and_, _WIDE, _WIDE)(lambda context, builder, signature, args: builder.and_(*args))
lower_builtin(operator.or_, _WIDE, _WIDE)(lambda context, builder, signature, args: builder.or_(*args))
lower_builtin(operator.xor, _WIDE, _WIDE)(lambda context, builder, signature, args: builder.xor(*args))
lower_builtin(operator.invert, _WIDE)(lambda context, builder, signature, args: builder.not_(*args))
