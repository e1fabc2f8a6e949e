"""Calling a game's own code."""

from dominolab.sim.native.attempts import succeeds
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.pointers import call_for_int
from dominolab.sim.one_file.storage.state import View, layout_of


@inline
def run(view: View, task: int, first: int, second: int) -> None:
    call_for_int(layout_of(view).code, (view, task, first, second))


@inline
def try_to_run(view: View, task: int, first: int, second: int) -> bool:
    """For an imagined position, which the rules may never reach. Returns False if the code fails."""
    return succeeds(layout_of(view).code, (view, task, first, second))


@kernel
def run_from_python(view: View, task: int, first: int, second: int) -> None:
    run(view, task, first, second)
