"""What an All Fives player weighs. The features of the ends describe them as the move leaves them."""

from typing import NamedTuple

import numpy as np

from dominolab.sim.core.dominoes import DOUBLES, HIGH, LOW, SUIT, TILES
from dominolab.sim.core.state import margin, next_seat
from dominolab.sim.core.streams import Stream
from dominolab.sim.games.all_fives.board import ARMS, Board, place
from dominolab.sim.games.all_fives.closing import pips_of
from dominolab.sim.games.all_fives.play import DRAW, list_moves_with, unpack
from dominolab.sim.games.all_fives.state import View
from dominolab.sim.native.bits import count_bits, low_bits, nth_bit, select
from dominolab.sim.native.jit import inline
from dominolab.sim.native.pointers import copy_record, local_maker
from dominolab.strategies.parts.features import Features, chance_of_any, means

TYPICAL_HALF = 3
TILES_RATED = 3
NO_TILE = len(TILES)
INVERSE = np.array([1 / n if n else 0 for n in range(64)])  # quicker than dividing


class Move(Features):
    pips: float = means("Pips on the tile")
    pips_late: float = means("Pips on the tile, divided by the next player's tiles")
    kin: float = means("Your remaining tiles that share a number with the tile")
    double: float = means("1 for a double")
    goes_out: float = means("For your last tile, the pips that the other hands are likely to hold")
    goes_out_wins: float = means("For your last tile, 1 if that would probably put you ahead, else -1")
    draw: float = means("1 for a draw")
    draw_held: float = means("For a draw, the tiles that you hold")
    draw_late: float = means("For a draw, 1 divided by the next player's tiles")
    total: float = means("Sum of the ends")
    risk: float = means("About how many points the next player can expect from the ends")
    answerable: float = means("Chance that the next player can play")
    answerable_late: float = means("That chance, divided by their tiles")
    shunned: float = means("Share of the unseen open tiles on which the next player has drawn or passed")
    follow_up: float = means("Sum of the ends, if one of your remaining tiles could score on them")
    options: float = means("Your remaining tiles that match an end")
    stuck: float = means("If none does, 1 divided by your remaining tiles")


new_move = local_maker(Move)
_new_board = local_maker(Board)


class Context(NamedTuple):
    unseen: int
    shunned: int
    reach: float  # the chance that a given unseen tile is in the next player's hand
    lateness: float


@inline
def context_of(view: View) -> Context:
    unseen = view.unplayed & ~view.hand
    following = next_seat(view, view.seat)
    held = view.held[following]
    return Context(unseen, view.shunned[following], held * INVERSE[count_bits(unseen)], INVERSE[held])


@inline
def shortlist(view: View, context: Context, slack: int, stream: Stream, moves: list[int]) -> int:
    """List the draw, and the plays of a few tiles: doubles first, then the highest.

    If some tiles can score, only those are considered.
    """
    board = view.board
    scorers = 0
    for arm in range(ARMS):
        scorers |= select(board.total - board.counted[arm] > slack, _scoring_tiles(view, board, arm), 0)
    tiles = view.hand & (scorers if view.hand & scorers else board.open_tiles)
    others = tiles & ~DOUBLES
    surplus = max(count_bits(tiles) - TILES_RATED - slack, 0)
    dropped = others & low_bits(min(nth_bit(others, surplus), NO_TILE))
    return list_moves_with(view, tiles ^ dropped, moves)


@inline
def _scoring_tiles(view: View, board: Board, arm: int) -> int:
    return view.rules.scoring[board.number[arm]][board.total - board.counted[arm]] & board.takes[arm]


@inline
def describe(view: View, context: Context, move: int, features: Move) -> None:
    board = _new_board()
    rest = view.hand
    copy_record(board, view.board)
    if move < DRAW:
        tile, arm = unpack(move)
        low = LOW[tile]
        high = HIGH[tile]
        rest ^= 1 << tile
        place(board, tile, arm)
        features.points = view.rules.points[board.total]
        features.pips = low + high
        features.pips_late = (low + high) * context.lateness
        features.double = low == high
        features.kin = count_bits(rest & (SUIT[low] | SUIT[high]))
        if rest == 0:
            unseen = count_bits(context.unseen)
            features.goes_out = pips_of(context.unseen) * (unseen - view.boneyard) / max(unseen, 1)
            features.goes_out_wins = 1 if margin(view, view.seat) + features.points + features.goes_out > 0 else -1
            return
    elif move == DRAW:
        features.draw = 1
        features.draw_held = view.held[view.seat]
        features.draw_late = context.lateness

    scoring = 0
    answers = board.open_tiles & context.unseen
    for arm in range(ARMS):
        scoring |= _scoring_tiles(view, board, arm)
    features.total = board.total
    features.follow_up = select(scoring & rest, board.total, 0)
    features.risk = chance_of_any(count_bits(scoring & context.unseen), context.reach) * (board.total + TYPICAL_HALF)
    features.answerable = chance_of_any(count_bits(answers), context.reach)
    features.answerable_late = features.answerable * context.lateness
    features.shunned = count_bits(answers & context.shunned) * INVERSE[count_bits(answers)]
    features.options = count_bits(rest & board.open_tiles)
    features.stuck = INVERSE[select(rest & board.open_tiles, 0, count_bits(rest))]
