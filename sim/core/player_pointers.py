"""How compiled code calls a player: by the address of a kernel, with the address of the record that the player owns.

So the loop is compiled once for all players, and knows nothing of their parameters or their scratch space.

    a decider      (view, own record, stream) -> move
    an evaluator   (view, own record, stream, MoveList) -> 0, having listed the moves worth a look with their values
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from dominolab.sim.core.moves import MoveList, bare
from dominolab.sim.core.state import BaseView
from dominolab.sim.core.streams import Stream, signed
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.pointers import call_for_int, entry_point, place_of
from dominolab.sim.native.record import Record


class PlayerPointer(Record):
    code: int
    memory: int


@inline
def decide(routine: PlayerPointer, view: BaseView, stream: Stream) -> int:
    return call_for_int(routine.code, (view, routine.memory, stream))


@inline
def evaluate(routine: PlayerPointer, view: BaseView, stream: Stream, listed: MoveList) -> None:
    call_for_int(routine.code, (view, routine.memory, stream, listed))


@dataclass(frozen=True)
class Compiled:
    """A decider or an evaluator, ready to be called by one thread at a time for as long as this object lives."""

    code: int
    memory: Record
    uses: tuple[object, ...]  # whatever the memory holds an address of

    @classmethod
    def decider(cls, kernel: Callable[..., int], view: type[BaseView], memory: Record, *uses: object) -> Self:
        return cls(entry_point(kernel, view.dtype, memory.dtype, Stream.dtype), memory, uses)

    @classmethod
    def evaluator(cls, kernel: Callable[..., int], view: type[BaseView], memory: Record, *uses: object) -> Self:
        return cls(entry_point(kernel, view.dtype, memory.dtype, Stream.dtype, MoveList.dtype), memory, uses)

    def link(self, routine: PlayerPointer) -> Self:
        """Make a routine call this."""
        routine.code, routine.memory = self.code, place_of(self.memory)
        return self

    def choose(self, view: BaseView, seed: int = 0) -> int:
        """From Python: a decider's move."""
        return _decide_once(self._routine(), view, _stream_at(seed))

    def values(self, view: BaseView, seed: int = 0) -> dict[int, float]:
        """From Python: the moves that an evaluator weighs, with their values."""
        listed = MoveList.new()
        _evaluate_once(self._routine(), view, _stream_at(seed), listed)
        return {int(listed.moves[index]): float(listed.values[index]) for index in range(listed.count)}

    def _routine(self) -> PlayerPointer:
        self.link(routine := PlayerPointer.new())
        return routine


def _stream_at(seed: int) -> Stream:
    stream = Stream.new()
    stream.position = signed(seed)
    return stream


@kernel
def _decide_once(routine: PlayerPointer, view: BaseView, stream: Stream) -> int:
    return bare(decide(routine, view, stream))


@kernel
def _evaluate_once(routine: PlayerPointer, view: BaseView, stream: Stream, listed: MoveList) -> None:
    evaluate(routine, view, stream, listed)
    for index in range(listed.count):
        listed.moves[index] = bare(listed.moves[index])
