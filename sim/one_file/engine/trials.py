"""Trying a move on a guess at the position. The seat learns nothing from it: a tile that it draws stays unknown."""

from math import isnan, nan

from dominolab.sim.core.state import margin
from dominolab.sim.core.streams import Stream, branch
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import scratch_maker
from dominolab.sim.one_file.engine.calling import run, try_to_run
from dominolab.sim.one_file.engine.sampling import guess
from dominolab.sim.one_file.storage.state import View, copy_position
from dominolab.sim.one_file.storage.turns import MAKE_MOVE, RATE

POINTS = -1  # in place of a heuristic's number: the value of a position is the seat's lead
GUESSES = 8  # over which a move is averaged, if what it does depends on chance or on something hidden

_new_view = scratch_maker(View)
_new_stream = scratch_maker(Stream)


@inline
def try_move(guessed: View, after: View, move: int) -> bool:
    """Returns False if the game's code fails, as it may on a guess that the rules could never have led to."""
    copy_position(guessed, after)
    after.observer = 1 << guessed.seat
    after.has_peeked = False
    is_made = try_to_run(after, MAKE_MOVE, move, 0)
    after.has_peeked |= not is_made
    return is_made


@inline
def _value_of(guessed: View, after: View, move: int, heuristic: int) -> float:
    """NaN if the game's code fails."""
    if not try_move(guessed, after, move):
        return nan
    if heuristic == POINTS:
        return float(margin(after, guessed.seat))
    run(after, RATE, heuristic, guessed.seat)
    return after.rating


@step
def value_after(guessed: View, after: View, move: int, heuristic: int) -> float:
    """What the mover can expect of the position after `move`, which is left in `after`.

    Every move of a position is averaged over the same further guesses, so that luck does not favour one of them. If it
    fails on them all, it is taken to change nothing.
    """
    value = _value_of(guessed, after, move, heuristic)
    if not after.has_peeked:
        return value
    other_guess = _new_view()
    other_after = _new_view()
    stream = _new_stream()
    total = 0.0
    count = 0
    for number in range(GUESSES):
        if number:
            stream.position = branch(guessed.stream.position, number)
            guess(guessed, other_guess, stream)
            value = _value_of(other_guess, other_after, move, heuristic)
        if not isnan(value):
            total += value
            count += 1
    if count:
        return total / count
    return float(margin(guessed, guessed.seat)) if heuristic == POINTS else 0.0


@step
def expected_points(view: View, move: int) -> int:
    """What `move` adds to the mover's lead. The same position always gets the same guesses."""
    guessed = _new_view()
    stream = _new_stream()
    stream.position = branch(view.moves_made, view.scores[view.seat])
    guess(view, guessed, stream)
    return round(value_after(guessed, _new_view(), move, POINTS)) - margin(view, view.seat)
