"""A weighted sum of a record's fields that is the same on every processor."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from dominolab.sim.native.record import Record


def _weigh(typing_context: Any, features: Any, weights: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        double = ir.DoubleType()
        left = builder.bitcast(values[0], double.as_pointer())
        right = context.make_array(weights)(context, builder, values[1]).data
        terms = [
            builder.fmul(*(builder.load(cgutils.gep(builder, start, field)) for start in (left, right)))
            for field in range(len(features))
        ]
        # Adding in pairs is quick, and the fixed order gives the same sum on every processor.
        while len(terms) > 1:
            odd_one_out = terms[len(terms) & ~1 :]
            terms = [builder.fadd(a, b) for a, b in zip(terms[::2], terms[1::2], strict=False)] + odd_one_out
        return terms[0]

    return types.float64(features, weights), emit


weigh = cast(Callable[[Record, object], float], intrinsic(_weigh))
