"""The kernels with which Python asks a run's players for one move at a time, and hands the loop a finished game."""

from dominolab.sim.core import loop
from dominolab.sim.core.state import BaseState, BaseView
from dominolab.sim.core.streams import Stream
from dominolab.sim.native.jit import kernel
from dominolab.sim.native.record import Record, array


class Script(Record):
    made: int  # how many of the moves have been given out
    moves: list[int] = array("i4", loop.MAX_STEPS)


@kernel
def start_streams(batch: loop.Batch, state: BaseState) -> None:
    loop.start_streams(batch, state)


@kernel
def next_move(batch: loop.Batch, state: BaseState) -> int:
    return loop.next_move(batch, state)


@kernel
def follow_script(view: BaseView, script: Script, stream: Stream) -> int:
    """A decider that makes the next move of `script`, for whichever seat."""
    script.made += 1
    return script.moves[script.made - 1]
