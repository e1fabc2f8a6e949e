"""The moves of Trominii that are worth showing to the network."""

from itertools import product
from math import inf

import numpy as np

from dominolab.sim.core.moves import MoveList, score_in, with_score
from dominolab.sim.core.streams import Stream
from dominolab.sim.games.trominii.board import JUNCTIONS, WILD, is_legal
from dominolab.sim.games.trominii.play import corners_of, placement, scored, unpack
from dominolab.sim.games.trominii.state import View
from dominolab.sim.native.bits import has_bit
from dominolab.sim.native.jit import inline
from dominolab.sim.native.sums import weigh
from dominolab.strategies.games.trominii import features
from dominolab.strategies.games.trominii.simple import any_option, find_options, new_options
from dominolab.strategies.games.trominii.spots import Memo, weight_of
from dominolab.strategies.parts.inputs import keep_best

SLACK = 15  # a move is considered if it is within this many points of the best
RATED_FULLY = 2.4  # times the breadth: how many moves are rated by all their features
QUIET_MOVES = 8  # random tries at a move that scores nothing, made if the best score is within SLACK of 0
BLOCKS = 3  # the most blocking moves that are added
THREAT = 6  # a cell is worth spoiling if the next player can expect this many points from it

# About what each of tuned's features is worth, in points, for picking the candidates.
_WORTH = {
    "points": 1.0, "pips": -0.05, "top": -1.1, "repeats": -0.2, "blanks": 1.3, "planted": 0.05, "opening_pips": -1.0,
    "gift_small": -3.3, "gift_fair": -3.9, "gift_good": -5.5, "gift_great": -5.0, "denied": 0.2, "follow_up": 0.06,
    "follow_up_big": 0.25, "follow_up_safe": 0.2,
}  # fmt: skip
WORTH = np.array([_WORTH.get(name, 0.0) for name in features.Move.dtype.names or ()])


def _keeping(corners: tuple[int, ...]) -> float:
    numbers = [number for number in corners if number != WILD]
    return 1.6 * max(numbers, default=0) + 0.25 * sum(numbers) - 1.4 * numbers.count(0)


# By a piece's corners: about what it is worth to keep it for later, in points.
KEEPING = np.array([*map(_keeping, product(range(WILD + 1), repeat=3))], np.float32).reshape(3 * [WILD + 1])


@inline
def list_candidates(view: View, memo: Memo, breadth: int, stream: Stream, listed: MoveList) -> None:
    context = features.context_of(view)
    listed.count = features.shortlist(view, context, SLACK, stream, listed.moves)
    _add_quiet_moves(view, stream, listed)
    if listed.count > RATED_FULLY * breadth:
        for index in range(listed.count):
            listed.values[index] = _rough_worth(view, context, listed.moves[index])
        keep_best(listed, 0, int(RATED_FULLY * breadth))
    if listed.count > breadth:
        for index in range(listed.count):
            described = features.new_move()
            features.describe(view, context, listed.moves[index], described)
            listed.values[index] = weigh(described, WORTH)
        keep_best(listed, 0, breadth)
    _add_blocks(view, memo, listed)


@inline
def _rough_worth(view: View, context: features.Context, move: int) -> float:
    """The points of `move`, less the worth of keeping its piece for later."""
    right, first, second = corners_of(view, unpack(move)[0])
    kept: float = KEEPING[right, first, second]
    return score_in(move) - kept * context.fading


@inline
def _add_quiet_moves(view: View, stream: Stream, listed: MoveList) -> None:
    best = 0
    for index in range(listed.count):
        best = max(best, score_in(listed.moves[index]))
    if view.turn == 0 or best > SLACK:
        return
    options = new_options()
    find_options(view, options)
    for _ in range(QUIET_MOVES if options.moves else 0):
        listed.moves[listed.count] = scored(view, any_option(view, options, stream))
        listed.count += score_in(listed.moves[listed.count]) == 0


@inline
def _add_blocks(view: View, memo: Memo, listed: MoveList) -> None:
    """Add moves that block the next player's best cell. They may score nothing, so no shortlist has them."""
    cell = -1
    worst = 0.0
    threat = 0.0
    for index in range(memo.spot_count):
        spot = memo.spots[index]
        expected = spot.points * memo.chance[weight_of(memo, spot.pieces)]
        cell, worst, threat = (
            (spot.cell, expected * spot.points, expected) if expected * spot.points > worst else (cell, worst, threat)
        )
    first = listed.count
    for slot in range(view.held[view.seat] if cell >= 0 else 0):
        if not has_bit(view.playable, slot):
            continue
        if min(corners_of(view, view.hand[slot])) == WILD:
            listed.moves[listed.count] = with_score(placement(view.hand[slot], cell), 0)
            listed.values[listed.count] = inf
            listed.count += 1
        elif threat >= THREAT:
            _add_spoilers(view, view.hand[slot], cell, listed)
    keep_best(listed, first, BLOCKS)


@inline
def _add_spoilers(view: View, kind: int, target: int, listed: MoveList) -> None:
    """Add the placements of the piece `kind` that put a number on a bare junction of the cell `target`."""
    board = view.board
    right, first, second = corners_of(view, kind)
    for near in range(features.SPOTS.shape[1]):
        cell = (target + features.SPOTS[target & 3, near]) & 1023
        spoils = False
        for role in range(3):
            junction = JUNCTIONS[cell, role]
            is_shared = (
                (junction == target >> 2) | (junction == JUNCTIONS[target, 1]) | (junction == JUNCTIONS[target, 2])
            )
            spoils |= is_shared & (board.demand[junction] == 0)
        if spoils and is_legal(board, right, first, second, cell):
            listed.moves[listed.count] = move = scored(view, placement(kind, cell))
            listed.values[listed.count] = score_in(move) - (right + first + second) / 2
            listed.count += 1
