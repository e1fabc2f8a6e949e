"""The moves of Euronimoes that are worth showing to the network: every take, and each tile's few likeliest places."""

from math import inf

import numpy as np

from dominolab.sim.core.dominoes import TILE_OF
from dominolab.sim.core.moves import MoveList, score_in
from dominolab.sim.core.streams import Stream, random_word
from dominolab.sim.games.euronimoes.board import Layout, unpack
from dominolab.sim.games.euronimoes.fits import best_change, fresh_change, list_fits, list_fresh
from dominolab.sim.games.euronimoes.play import is_placement, list_moves
from dominolab.sim.games.euronimoes.state import View
from dominolab.sim.native.bits import count_bits, has_bit, widen
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.sums import weigh
from dominolab.strategies.games.euronimoes.features import Context, Move, describe_play, new_move
from dominolab.strategies.games.euronimoes.openings import stacks_after
from dominolab.strategies.parts.inputs import keep_best

SLACK = 3  # a placement is considered if it is within this many points of its tile's best
RATED_FULLY = 2  # times the breadth, plus one: how many of a tile's placements are rated by all their features
CATCH_UP = 0.2  # times the breadth: the points by which a tile may trail the best move and still be tried further
TIE_BREAK = 1e-3

# About what each feature adds to a placement's worth, in points, among the placements of one tile. They are a logistic
# fit to the shipped network's choices, when it is shown twelve placements of each tile.
_WORTH = {
    "points": 1.0, "level": 0.19, "run_length": 0.15, "bomb_chance": 1.0, "open_ends": -1.24, "open_low": 0.06,
    "stack_next": 0.49, "both_next": 0.36, "one_next": 0.16, "best_next": -0.1, "rivals": -0.19, "stack_market": 1.45,
    "both_market": 0.44, "stack_unseen": 1.39, "both_unseen": 0.11,
}  # fmt: skip
WORTH = np.array([_WORTH.get(name, 0.0) for name in Move.dtype.names or ()])


@step
def list_candidates(view: View, context: Context, breadth: int, stream: Stream, listed: MoveList) -> None:
    """List every take, or up to `breadth` placements of each tile.

    Every tile's likeliest placement comes first, so that `is_hopeless` knows the best move before it judges the rest.
    """
    if view.taking:
        listed.count = list_moves(view, listed.moves)
        return
    layout = view.layouts[view.seat]
    listed.count = tiles = 0
    for slot in range(view.held[view.seat]):
        if not has_bit(view.playable, slot):
            continue
        tile = view.hand[slot]
        first = listed.count
        _list_placements(layout, tile, listed)
        if listed.count - first > RATED_FULLY * breadth + 1:
            _rate_roughly(layout, context, tile, stream, listed, first)
            keep_best(listed, first, RATED_FULLY * breadth + 1)
        for index in range(first, listed.count):
            features = new_move()
            describe_play(view, context, listed.moves[index], features)
            listed.values[index] = weigh(features, WORTH)
        keep_best(listed, first, breadth)
        if listed.count > first:
            listed.moves[tiles], listed.moves[first] = listed.moves[first], listed.moves[tiles]
            tiles += 1


@step
def list_last_plays(view: View, breadth: int, listed: MoveList) -> None:
    """List each tile's `breadth` best placements by score alone, which is all that counts on the last play."""
    layout = view.layouts[view.seat]
    listed.count = 0
    for slot in range(view.held[view.seat]):
        if has_bit(view.playable, slot):
            first = listed.count
            _list_placements(layout, view.hand[slot], listed)
            for index in range(first, listed.count):
                listed.values[index] = -score_in(listed.moves[index])
            keep_best(listed, first, breadth)


@step
def _list_placements(layout: Layout, tile: int, listed: MoveList) -> None:
    worst = best_change(layout, tile) + SLACK
    listed.count = list_fits(layout, tile, worst, listed.moves, listed.count)
    if fresh_change(tile) <= worst:
        listed.count = list_fresh(layout, tile, listed.moves, listed.count)


@inline
def _rate_roughly(layout: Layout, context: Context, tile: int, stream: Stream, listed: MoveList, first: int) -> None:
    """Value the placements from index `first` on by their score, and by the tiles that could then go on top.

    A small random amount keeps ties from always going to the same side of the layout.
    """
    random_bits = random_word(stream)
    others = context.hand & ~(1 << tile)
    for index in range(first, listed.count):
        stacks = stacks_after(layout, listed.moves[index])
        promise = 2 * (stacks & others != 0) + 0.8 * (stacks & context.market != 0)
        promise += 0.3 * count_bits(stacks & context.unseen) + TIE_BREAK * ((random_bits >> (index % 56)) & 255)
        listed.values[index] = promise - score_in(listed.moves[index])


@inline
def is_hopeless(listed: MoveList, kept: int, move: int, breadth: int) -> bool:
    """Whether the tile's placements so far are all so far behind the best move that another could not catch up."""
    if not is_placement(move):
        return False
    best = best_of_tile = -inf
    for index in range(kept):
        best = max(best, listed.values[index])
        best_of_tile = max(
            best_of_tile, listed.values[index] if _tile_of(listed.moves[index]) == _tile_of(move) else -inf
        )
    return -inf < best_of_tile < best - CATCH_UP * breadth


@inline
def _tile_of(move: int) -> int:
    a, b, _, _, _ = unpack(move)
    return widen(TILE_OF[a, b])
