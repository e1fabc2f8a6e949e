"""The evaluator behind `greedy` and a game's own heuristics. It tries each move on a guess at the position."""

from math import inf

from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.state import margin
from dominolab.sim.core.streams import Stream
from dominolab.sim.native.bits import has_bit
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.record import Record
from dominolab.sim.one_file.engine.calling import try_to_run
from dominolab.sim.one_file.engine.mechanics import list_moves
from dominolab.sim.one_file.engine.sampling import guess
from dominolab.sim.one_file.engine.trials import POINTS, value_after
from dominolab.sim.one_file.storage.state import NO_AREA, View, copy_position, layout_of
from dominolab.sim.one_file.storage.turns import LIST_MOVES, MAKE_MOVE
from dominolab.sim.one_file.storage.zones import unknown_to


class Rating(Record):
    heuristic: int  # its number among the game's, or POINTS
    guessed: View
    after: View
    later: View


@kernel
def rate_moves(view: View, rating: Rating, stream: Stream, listed: MoveList) -> int:
    listed.count = list_moves(view, listed.moves)
    listed.values[0] = 0
    if listed.count == 1:
        return 0
    guess(view, rating.guessed, stream)
    after = rating.after
    for index in range(listed.count):
        listed.values[index] = value_after(rating.guessed, after, listed.moves[index], rating.heuristic)
        if rating.heuristic == POINTS and after.turn == view.turn and not after.has_peeked:
            listed.values[index] += _best_follow_up(after, rating.later)
    return 0


@inline
def _best_follow_up(view: View, after: View) -> float:
    """The most that the next move of the same turn adds to the lead, with the tiles that the seat knew of before."""
    seat = view.seat
    _drop_unknown_tiles(view)
    view.observer = 0
    if not try_to_run(view, LIST_MOVES, 0, 0):
        return 0.0
    best = -inf
    for index in range(view.offered):
        copy_position(view, after)
        if try_to_run(after, MAKE_MOVE, view.offers[index], 0):
            best = max(best, margin(after, seat) - margin(view, seat))
    return 0.0 if best == -inf else best


@inline
def _drop_unknown_tiles(view: View) -> None:
    layout = layout_of(view)
    if layout.hands != NO_AREA:
        hand = layout.areas[layout.hands + view.seat].start
        kept = 0
        for cell in range(hand + 1, hand + 1 + view.cells[hand]):
            view.cells[hand + 1 + kept] = view.cells[cell]
            kept += not has_bit(unknown_to(view.cells[cell]), view.seat)
        view.cells[hand] = kept
