"""The moves of Euronimoes that are worth showing to the network: every take, and each tile's few likeliest places."""

import numpy as np

from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.streams import Stream, below
from dominolab.sim.games.euronimoes.fits import best_change, fresh_change, list_fits, list_fresh
from dominolab.sim.games.euronimoes.play import list_moves
from dominolab.sim.games.euronimoes.state import View
from dominolab.sim.native.bits import has_bit
from dominolab.sim.native.jit import step
from dominolab.sim.native.sums import weigh
from dominolab.strategies.games.euronimoes.features import Context, Move, describe_play, new_move
from dominolab.strategies.parts.inputs import keep_best

SLACK = 3  # points worse than a tile's best
SHUFFLE = 1e-4  # times up to 1,000: so that equal placements are not always taken from the same side of the layout

# About what each feature adds to a placement's worth, in points, among the placements of one tile.
_WORTH = {
    "points": 1.0, "level": 0.3, "run_length": 0.05, "bomb_chance": 0.7, "open_ends": 0.1, "open_low": 0.05,
    "stack_next": 0.4, "both_next": 0.25, "one_next": 0.15, "rivals": -0.1, "stack_market": 0.7, "both_market": 0.3,
    "stack_unseen": 0.5, "both_unseen": 0.15,
}  # fmt: skip
WORTH = np.array([_WORTH.get(name, 0.0) for name in Move.dtype.names or ()])


@step
def list_candidates(view: View, context: Context, breadth: int, stream: Stream, listed: MoveList) -> None:
    if view.taking:
        listed.count = list_moves(view, listed.moves)
        return
    layout, listed.count = view.layouts[view.seat], 0
    for slot in range(view.held[view.seat]):
        if not has_bit(view.playable, slot):
            continue
        tile, first = view.hand[slot], listed.count
        worst = best_change(layout, tile) + SLACK
        listed.count = list_fits(layout, tile, worst, listed.moves, first)
        if fresh_change(tile) <= worst:
            listed.count = list_fresh(layout, tile, listed.moves, listed.count)
        for index in range(first, listed.count if listed.count - first > breadth else first):
            features = new_move()
            describe_play(view, context, listed.moves[index], features)
            listed.values[index] = weigh(features, WORTH) + SHUFFLE * below(stream, 1000)
        if listed.count - first > breadth:
            keep_best(listed, first, breadth)
