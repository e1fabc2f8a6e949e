"""What a game's `inputs` module tells the learned player.

A position is described from the mover's knowledge alone, as it would be just after a move. The description is a row
of *slots*, each holding the number of one on/off input, or EMPTY. Most slots keep their input from one candidate to
the next, and the network is updated only for those that do not.
"""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Generic, Protocol, cast

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypeVar

from dominolab.sim.core.moves import MoveList, bring_best_to
from dominolab.sim.core.state import BaseView
from dominolab.sim.core.streams import Stream
from dominolab.sim.native.jit import inline
from dominolab.sim.native.record import Record

SLOTS = 128
EMPTY, BIAS = 0, 1  # input numbers: EMPTY marks an unused slot, and BIAS is always on

V = TypeVar("V", bound=BaseView, default=BaseView, contravariant=True)
Memo = TypeVar("Memo", bound=Record, default=Record, contravariant=True)


class Inputs(Hashable, Protocol[V, Memo]):
    def propose(self, view: V, memo: Memo, breadth: int, stream: Stream, listed: MoveList) -> None:
        """List the moves worth showing to the network, and note in the memo what their descriptions share."""

    def is_hopeless(self, listed: MoveList, kept: int, move: int, breadth: int) -> bool:
        """Whether `move` need not be valued, given the values of the first `kept` moves in `listed`."""

    def describe(self, view: V, memo: Memo, move: int, lead: int, slots: list[int]) -> int:
        """Fill `slots` for the position after `move`, which leaves the mover `lead` points ahead.

        Gives the head of the network, 0 to 7, that is to value the position.
        """

    def are_alike(self, view: V, move: int, other: int) -> bool:
        """Whether two moves lead to positions that are mirror images."""

    def position_key(self, view: V) -> int:
        """With no tile hidden: a hash of all that bears on the mover's choice, or 0 if the game has none."""

    def is_small(self, view: V) -> bool:
        """With no tile hidden: whether so little is left that every line can be played out."""


OwnView = TypeVar("OwnView", bound=BaseView, default=BaseView)
OwnMemo = TypeVar("OwnMemo", bound=Record, default=Record)


@dataclass(frozen=True)
class InputEncoder(Generic[OwnView, OwnMemo]):
    """Turns one game's positions into a network's inputs."""

    view: type[OwnView]
    memo: type[OwnMemo]
    inputs: Inputs[OwnView, OwnMemo]
    numbering: "Numbering"
    version: int

    def for_any_game(self) -> "InputEncoder":
        return cast(InputEncoder, self)


class Levels(int):
    """The number of values of an amount, such as a score. Neighbouring values of an amount are much alike."""


class Numbering:
    """Hands out the numbers of a game's inputs. A network depends on them, so a change needs a new version."""

    def __init__(self) -> None:
        self.count = BIAS + 1
        self._blocks: dict[int, tuple[int, ...]] = {}

    def block(self, *sizes: int) -> int:
        """Reserve an input for each combination of values, one below each of `sizes`. Gives the first's number."""
        first = self.count
        self._blocks[first] = sizes
        self.count += math.prod(sizes)
        return first

    def neighbours(self) -> NDArray[np.int64]:
        """The pairs of inputs that differ only by one step in some `Levels`."""
        pairs = [np.empty((0, 2), np.int64)]
        for first, sizes in self._blocks.items():
            inputs = first + np.arange(math.prod(sizes)).reshape(sizes)
            for axis, size in enumerate(sizes):
                if isinstance(size, Levels):
                    levels = np.moveaxis(inputs, axis, -1)
                    pairs.append(np.column_stack([levels[..., :-1].ravel(), levels[..., 1:].ravel()]))
        return np.concatenate(pairs)


@inline
def clamp(value: int, low: int, high: int) -> int:
    """`value` limited to the range from `low` to `high`, and then counted from `low`."""
    return min(max(value, low), high) - low


@inline
def keep_best(listed: MoveList, first: int, wanted: int) -> None:
    """Of the moves from index `first` on, keep the `wanted` with the highest values, best first."""
    for place in range(first, min(first + wanted, listed.count)):
        bring_best_to(listed, place)
    listed.count = min(first + wanted, listed.count)


@inline
def drop_repeats(inputs: Inputs, view: BaseView, listed: MoveList, has_values: bool) -> None:
    """Drop each move that mirrors the last one kept. With `has_values`, their values must be equal too."""
    last = 0
    for index in range(1, listed.count):
        move, value = listed.moves[index], listed.values[index]
        is_repeat = inputs.are_alike(view, listed.moves[last], move) & (not has_values or value == listed.values[last])
        listed.moves[last + 1], listed.values[last + 1] = move, value
        last += not is_repeat
    listed.count = last + 1
