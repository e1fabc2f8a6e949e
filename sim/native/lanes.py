"""SIMD vectors, mostly for the networks: rows of numbers, or lanes, that the processor handles together.

Compiled code combines two vectors of one kind with +, - and *. Every operation gives the same bits on every processor:
whole numbers wrap round, and floats are added in a fixed order and never fused with a product.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

_WORD = ir.IntType(64)
_INDEX = ir.IntType(32)
# By the processor's feature, widest first: the lanes that its multiply-add of pairs takes, and its name.
_PAIR_INSTRUCTIONS = {"+avx512bw": (32, "llvm.x86.avx512.pmaddw.d.512"), "+avx2": (16, "llvm.x86.avx2.pmadd.wd")}


class Lanes(Protocol):
    def __add__(self, other: "Lanes") -> "Lanes": ...
    def __sub__(self, other: "Lanes") -> "Lanes": ...
    def __mul__(self, other: "Lanes") -> "Lanes": ...


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, element: str, length: int) -> None:
        self.element = element
        self.length = length
        super().__init__(f"Lanes({element}, {length})")

    @property
    def is_float(self) -> bool:
        return self.element == "f4"

    @property
    def vector(self) -> Any:
        return ir.VectorType(ir.FloatType() if self.is_float else ir.IntType(8 * int(self.element[1])), self.length)

    @property
    def scalar(self) -> Any:
        return getattr(types, np.dtype(self.element).name)


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: LanesType) -> None:
        super().__init__(manager, kind, kind.vector)


def _start_of(context: Any, builder: Any, array_type: Any, array: Any, kind: LanesType) -> Any:
    return builder.bitcast(context.make_array(array_type)(context, builder, array).data, kind.vector.as_pointer())


def loader(element: str, length: int) -> Callable[[object], Lanes]:
    """A compiled function that loads the first `length` items of an array, as the NumPy type `element`."""
    kind = LanesType(element, length)

    def typed(typing_context: Any, array: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return builder.load(_start_of(context, builder, array, args[0], kind), align=2)

        return kind(array), emit

    return cast(Callable[[object], Lanes], intrinsic(typed))


def _store(typing_context: Any, array: Any, kind: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[1], _start_of(context, builder, array, args[0], kind), align=2)

    return types.void(array, kind), emit


def _picked(builder: Any, first: Any, places: Any, second: Any = None) -> Any:
    mask = ir.Constant(ir.VectorType(_INDEX, len(places)), list(places))
    return builder.shuffle_vector(first, first if second is None else second, mask)


def _repeated(builder: Any, value: Any, length: int) -> Any:
    one = builder.insert_element(ir.Constant(ir.VectorType(value.type, 1), ir.Undefined), value, _INDEX(0))
    return _picked(builder, one, [0] * length)


def _is_positive(builder: Any, kind: LanesType, lanes: Any) -> Any:
    compare = builder.fcmp_ordered if kind.is_float else builder.icmp_signed
    return compare(">", lanes, ir.Constant(kind.vector, None))


def _as_mask(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(flags.type.count)), _WORD)


def _times(typing_context: Any, kind: Any, factor: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.fmul(args[0], _repeated(builder, args[1], kind.length))

    return kind(kind, types.float32), emit


def _as_floats(typing_context: Any, kind: Any) -> Any:
    result = LanesType("f4", kind.length)
    return result(kind), lambda context, builder, signature, args: builder.sitofp(args[0], result.vector)


def _rounded(typing_context: Any, kind: Any) -> Any:
    result = LanesType("i2", kind.length)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        shape = ir.FunctionType(kind.vector, [kind.vector])
        nearest = builder.call(
            cgutils.get_or_insert_function(builder.module, shape, f"llvm.rint.v{kind.length}f32"), args
        )
        return builder.trunc(builder.fptosi(nearest, LanesType("i4", kind.length).vector), result.vector)

    return result(kind), emit


def _prefetch(typing_context: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INDEX, _INDEX, _INDEX])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        for_reading, keep_close, is_data = _INDEX(0), _INDEX(3), _INDEX(1)
        builder.call(function, [builder.inttoptr(args[0], cgutils.voidptr_t), for_reading, keep_close, is_data])

    return types.void(types.int64), emit


def _shifted_down(typing_context: Any, kind: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ashr(args[0], _repeated(builder, args[1], kind.length))

    return kind(kind, kind.scalar), emit


def _where_positive(typing_context: Any, gate: Any, kind: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(_is_positive(builder, gate, args[0]), args[1], ir.Constant(kind.vector, None))

    return kind(gate, kind), emit


def _where_bits(typing_context: Any, mask: Any, kind: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        flags = builder.bitcast(args[0], ir.VectorType(ir.IntType(1), _WORD.width))
        return builder.select(flags, args[1], ir.Constant(kind.vector, None))

    return kind(types.int64, kind), emit


def _filled(typing_context: Any, kind: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _repeated(builder, args[1], kind.length)

    return kind(kind, kind.scalar), emit


def _keeper(comparison: str) -> Any:
    def typed(typing_context: Any, kind: Any, other: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return builder.select(builder.icmp_signed(comparison, *args), *args)

        return kind(kind, kind), emit

    return intrinsic(typed)


def _largest(typing_context: Any, kind: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        name = f"llvm.vector.reduce.smax.v{kind.length}{kind.vector.element}"
        shape = ir.FunctionType(kind.vector.element, [kind.vector])
        return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), args)

    return kind.scalar(kind), emit


def _positive_lanes(typing_context: Any, kind: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _as_mask(builder, _is_positive(builder, kind, args[0]))

    return types.int64(kind), emit


def _differing_lanes(typing_context: Any, kind: Any, other: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _as_mask(builder, builder.icmp_signed("!=", *args))

    return types.int64(kind, kind), emit


def _total(typing_context: Any, kind: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = args[0]
        add = builder.fadd if kind.is_float else builder.add
        while (half := lanes.type.count // 2) >= 1:
            lanes = add(_picked(builder, lanes, range(half)), _picked(builder, lanes, range(half, 2 * half)))
        return builder.extract_element(lanes, _INDEX(0))

    return kind.scalar(kind), emit


def _pair_products(typing_context: Any, kind: Any, pair: Any) -> Any:
    result = LanesType("i4", kind.length // 2)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        weights = args[0]
        pairs = builder.bitcast(_repeated(builder, args[1], result.length), kind.vector)
        for feature, (length, name) in _PAIR_INSTRUCTIONS.items():
            if feature in context.codegen().magic_tuple()[2]:
                return _in_pieces(builder, name, length, weights, pairs)
        doubled = ir.VectorType(_INDEX, kind.length)
        products = builder.mul(builder.sext(weights, doubled), builder.sext(pairs, doubled))
        return builder.add(*(_picked(builder, products, range(first, kind.length, 2)) for first in (0, 1)))

    return result(kind, types.int32), emit


def _in_pieces(builder: Any, instruction: str, piece: int, left: Any, right: Any) -> Any:
    """Apply `instruction` to `left` and `right`, `piece` lanes at a time.

    It is called by name because LLVM does not choose it by itself when one side is a repeated pair.
    """
    length = left.type.count
    if length == piece:
        shape = ir.FunctionType(ir.VectorType(_INDEX, piece // 2), [left.type, left.type])
        return builder.call(cgutils.get_or_insert_function(builder.module, shape, instruction), [left, right])
    first, second = (
        _in_pieces(builder, instruction, piece, _picked(builder, left, half), _picked(builder, right, half))
        for half in (range(length // 2), range(length // 2, length))
    )
    return _picked(builder, first, range(length // 2), second)


store = cast(Callable[[object, Lanes], None], intrinsic(_store))
times = cast(Callable[[Lanes, float], Lanes], intrinsic(_times))
as_floats = cast(Callable[[Lanes], Lanes], intrinsic(_as_floats))
# rounded(lanes) turns floats into 16-bit whole numbers, which wrap round.
rounded = cast(Callable[[Lanes], Lanes], intrinsic(_rounded))
# prefetch(address) asks the processor to start loading some memory that will soon be read.
prefetch = cast(Callable[[int], None], intrinsic(_prefetch))
shifted_down = cast(Callable[[Lanes, int], Lanes], intrinsic(_shifted_down))
# where_positive(gate, lanes) is zero in each lane in which the gate is not above zero.
where_positive = cast(Callable[[Lanes, Lanes], Lanes], intrinsic(_where_positive))
# where_bits(mask, lanes) is zero in each of 64 lanes whose bit in the mask is not set.
where_bits = cast(Callable[[int, Lanes], Lanes], intrinsic(_where_bits))
# filled(lanes, value) is a row of the same kind with the value in every lane.
filled = cast(Callable[[Lanes, float], Lanes], intrinsic(_filled))
# These three are for whole numbers. The first two go lane by lane.
larger = cast(Callable[[Lanes, Lanes], Lanes], _keeper(">"))
smaller = cast(Callable[[Lanes, Lanes], Lanes], _keeper("<"))
largest = cast(Callable[[Lanes], int], intrinsic(_largest))
# These two give a mask, so they take up to 64 lanes.
positive_lanes = cast(Callable[[Lanes], int], intrinsic(_positive_lanes))
differing_lanes = cast(Callable[[Lanes, Lanes], int], intrinsic(_differing_lanes))
total = cast(Callable[[Lanes], float], intrinsic(_total))
# pair_products(weights, pair): a word holds two 16-bit numbers a and b, and lane j is a w[2j] + b w[2j + 1].
pair_products = cast(Callable[[Lanes, int], Lanes], intrinsic(_pair_products))


@infer_global(operator.add)
@infer_global(operator.sub)
@infer_global(operator.mul)
class _Arithmetic(AbstractTemplate):  # type: ignore[misc]
    def generic(self, args: Any, keywords: Any) -> Any:
        return args[0](*args) if isinstance(args[0], LanesType) and args[0] == args[1] else None


def _lower(operation: Any, name: str) -> None:
    @lower_builtin(operation, LanesType, LanesType)  # type: ignore[untyped-decorator]
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return getattr(builder, f"f{name}" if signature.return_type.is_float else name)(*args)


for _operation in (operator.add, operator.sub, operator.mul):
    _lower(_operation, _operation.__name__)
