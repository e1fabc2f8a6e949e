"""The past of a hand whose hidden tiles have been dealt again."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from dominolab.sim.core.record_format import Deal
from dominolab.sim.played.game import Moment
from dominolab.sim.played.known_deal import KnownDeal
from dominolab.sim.position import Position


def leading_to(sampled: Position, hand: Sequence[Moment]) -> list[Moment]:
    """The moments of `hand` with the same moves, from a deal that leads to `sampled`, a sample of its last position."""
    position = hand[0].position.copy()
    position.redeal(_deal_for(sampled, hand), position.seat, checked=False)
    moments = []
    for _, after in pairwise(hand):
        move = after.position.history[-1].move
        moments.append(Moment(position.copy(), move))
        position.push_in_hand(move)
    last = sampled.copy()  # its random stream deals any later hands
    last.history = position.history
    return [*moments, Moment(last, None)]


def _deal_for(sampled: Position, hand: Sequence[Moment]) -> Deal:
    """A deal that gives the seat to move the tiles that it really had, and leaves the others those of `sampled`."""
    configured = sampled.configured
    notation = configured.game.notation
    start = hand[0].position.seen_by(sampled.seat)
    rows = {key: row.tiles for key, row in start.rows.items()}
    known = KnownDeal(configured, [f"Seat {seat}" for seat in range(configured.seats)], start.hands, rows)
    for before, after in pairwise(hand):
        step = after.position.history[-1]
        was_seen = step.seat == sampled.seat or step.flow.taken
        known.rule_out(notation.ruled_out_by(before.position.view, step.move))
        known.move(step.seat, step.flow if was_seen else step.flow._replace(drawn=None), bool(step.flow.drawn))
    for seat, tiles in enumerate(sampled.off_board().hands):
        known.show(seat, list(filter(None, tiles)))
    deck = known.deck(np.random.default_rng(0), favoured=(), pip_bias=0)
    pile = [tuple(tile) for tile in sampled.describe_deal()["pile"]]
    return known.as_deal([*deck[: len(deck) - len(pile)], *pile])
