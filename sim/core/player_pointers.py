"""How compiled code calls a player: by the address of a kernel, with the address of the record that the player owns.

So the loop is compiled once for all players, and knows nothing of their parameters or their scratch space.

    a decider      (view, own record, stream) -> move
    an evaluator   (view, own record, stream, MoveList) -> 0, having listed the moves worth a look with their values
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from dominolab.sim.core.moves import MoveList, without_score
from dominolab.sim.core.state import BaseView
from dominolab.sim.core.streams import Stream, signed
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.pointers import call_for_int, entry_point, record_address
from dominolab.sim.native.record import Record


class PlayerPointer(Record):
    code: int  # the address of the player's kernel
    memory: int  # the address of the record that the player owns


@inline
def decide(pointer: PlayerPointer, view: BaseView, stream: Stream) -> int:
    return call_for_int(pointer.code, (view, pointer.memory, stream))


@inline
def evaluate(pointer: PlayerPointer, view: BaseView, stream: Stream, listed: MoveList) -> None:
    call_for_int(pointer.code, (view, pointer.memory, stream, listed))


@dataclass(frozen=True)
class CompiledPlayer:
    """A decider or an evaluator, ready to be called by one thread at a time for as long as this object lives."""

    code: int
    memory: Record
    uses: tuple[object, ...]  # the objects whose addresses `memory` holds, which must be kept alive

    @classmethod
    def decider(cls, kernel: Callable[..., int], view: type[BaseView], memory: Record, *uses: object) -> Self:
        return cls(entry_point(kernel, view.dtype, memory.dtype, Stream.dtype), memory, uses)

    @classmethod
    def evaluator(cls, kernel: Callable[..., int], view: type[BaseView], memory: Record, *uses: object) -> Self:
        return cls(entry_point(kernel, view.dtype, memory.dtype, Stream.dtype, MoveList.dtype), memory, uses)

    def link(self, pointer: PlayerPointer) -> Self:
        """Point `pointer` at this player's code and memory."""
        pointer.code = self.code
        pointer.memory = record_address(self.memory)
        return self

    def choose(self, view: BaseView, seed: int = 0) -> int:
        """Call a decider from Python, and return its move."""
        return _decide_once(self._pointer(), view, _stream_at(seed))

    def values(self, view: BaseView, seed: int = 0) -> dict[int, float]:
        """Call an evaluator from Python, and return the moves that it rated, with their values."""
        listed = MoveList.new()
        _evaluate_once(self._pointer(), view, _stream_at(seed), listed)
        return {int(listed.moves[index]): float(listed.values[index]) for index in range(listed.count)}

    def _pointer(self) -> PlayerPointer:
        pointer = PlayerPointer.new()
        self.link(pointer)
        return pointer


def _stream_at(seed: int) -> Stream:
    stream = Stream.new()
    stream.position = signed(seed)
    return stream


@kernel
def _decide_once(pointer: PlayerPointer, view: BaseView, stream: Stream) -> int:
    return without_score(decide(pointer, view, stream))


@kernel
def _evaluate_once(pointer: PlayerPointer, view: BaseView, stream: Stream, listed: MoveList) -> None:
    evaluate(pointer, view, stream, listed)
    for index in range(listed.count):
        listed.moves[index] = without_score(listed.moves[index])
