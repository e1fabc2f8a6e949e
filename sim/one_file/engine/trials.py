"""Trying a move on a guess at the position. The seat learns nothing from it: a tile that it draws stays unknown."""

from dominolab.sim.core.state import margin
from dominolab.sim.core.streams import Stream, branch
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import scratch_maker
from dominolab.sim.one_file.engine.calling import run
from dominolab.sim.one_file.engine.sampling import guess
from dominolab.sim.one_file.storage.state import View, copy_position
from dominolab.sim.one_file.storage.turns import MAKE_MOVE, RATE

POINTS = -1  # in place of a heuristic's number: the value of a position is the seat's lead
GUESSES = 8  # over which a move is averaged, if what it does depends on chance or on something hidden

_new_view = scratch_maker(View)
_new_stream = scratch_maker(Stream)


@inline
def try_move(guessed: View, after: View, move: int) -> None:
    copy_position(guessed, after)
    after.observer = 1 << guessed.seat
    after.has_peeked = False
    run(after, MAKE_MOVE, move, 0)


@inline
def _value_for(after: View, seat: int, heuristic: int) -> float:
    if heuristic == POINTS:
        return float(margin(after, seat))
    run(after, RATE, heuristic, seat)
    return after.rating


@step
def value_after(guessed: View, after: View, move: int, heuristic: int) -> float:
    """What the mover can expect of the position after `move`, which is left in `after`.

    Every move of a position is averaged over the same further guesses, so that luck does not favour one of them.
    """
    try_move(guessed, after, move)
    total = _value_for(after, guessed.seat, heuristic)
    if not after.has_peeked:
        return total
    other_guess = _new_view()
    other_after = _new_view()
    stream = _new_stream()
    for number in range(1, GUESSES):
        stream.position = branch(guessed.stream.position, number)
        guess(guessed, other_guess, stream)
        try_move(other_guess, other_after, move)
        total += _value_for(other_after, guessed.seat, heuristic)
    return total / GUESSES


@step
def expected_points(view: View, move: int) -> int:
    """What `move` adds to the mover's lead. The same position always gets the same guesses."""
    guessed = _new_view()
    stream = _new_stream()
    stream.position = branch(view.moves_made, view.scores[view.seat])
    guess(view, guessed, stream)
    return round(value_after(guessed, _new_view(), move, POINTS)) - margin(view, view.seat)
