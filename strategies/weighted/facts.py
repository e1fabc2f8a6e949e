"""The two records that describe a choice: one move's features, and the situation in which it is made.

A game's `features` module subclasses both, and supplies
    context_of(view) -> context                       what all the moves of one decision share
    describe(view, context, move, features)       fills in a zeroed `Move`
    shortlist(view, context, mind) -> count       writes the moves worth rating to `mind.moves`
    situate(view, situation)                      fills in the game's own part of a zeroed `Situation`
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from dominolab.sim.native.jit import inline
from dominolab.sim.native.record import Record, array


def means(text: str) -> Any:
    """Say what a field means, for `dominolab strategies` and the manual."""
    return text


class Features(Record):
    points: float = means("Points that the move earns now; more is better in every game")


class Situation(Record):
    players: int = means("Number of players")
    seat: int = means("Your seat, from 0")
    turn: int = means("Turns finished, by all seats")
    lead: int = means("Points by which you lead your best opponent; negative if behind")
    held: int = means("Tiles in your hand")
    pile: int = means("Tiles in the pile, bag or boneyard")
    in_hand: list[int] = array("i8", 10)
    unseen: list[int] = array("i8", 10)


_ARRAY_MEANINGS = {
    "in_hand": "`in_hand[n]`: your tiles that show the number n",
    "unseen": "`unseen[n]`: the tiles that you cannot see and that show the number n",
}


def meanings(record: type[Record]) -> dict[str, str]:
    return {name: _ARRAY_MEANINGS.get(name) or getattr(record, name) for name in record.dtype.names or ()}


@inline
def chance_of_any(tiles: int, reach: float) -> float:
    """Roughly the chance that a hand holds one of so many tiles, if it holds each with the chance `reach`."""
    expected = min(tiles * reach, 2.0)
    return expected - expected * expected / 4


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


weigh = cast(Callable[[Features, list[float]], float], intrinsic(_weigh))
