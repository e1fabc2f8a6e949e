"""Moves as compiled code holds them.

A move is one number below 2**22, whose bits each game lays out in its own way. No two numbers mean the same move. While
a player compares moves, the higher bits may hold a move's score, so that it is worked out only once. `without_score`
removes them, and they are never stored.
"""

from dominolab.sim.native.bits import select
from dominolab.sim.native.jit import inline
from dominolab.sim.native.record import Record, array

MAX_MOVES = 8000  # the most is Trominii's: 8 pieces on 900 cells
SCORE_SHIFT = 22


class MoveList(Record):
    count: int
    moves: list[int] = array("i8", MAX_MOVES)
    values: list[float] = array("f8", MAX_MOVES)  # a number for each move, such as its rating


@inline
def with_score(move: int, score: int) -> int:
    return (score << SCORE_SHIFT) | move


@inline
def score_in(move: int) -> int:
    return move >> SCORE_SHIFT


@inline
def without_score(move: int) -> int:
    return move & ((1 << SCORE_SHIFT) - 1)


@inline
def bring_best_to(listed: MoveList, place: int) -> None:
    """Swap the move with the highest value, among those from index `place` on, into index `place`."""
    best = place
    highest = listed.values[place]
    for index in range(place + 1, listed.count):
        best = select(listed.values[index] > highest, index, best)
        highest = max(highest, listed.values[index])
    listed.moves[place], listed.moves[best] = listed.moves[best], listed.moves[place]
    listed.values[place], listed.values[best] = listed.values[best], listed.values[place]
