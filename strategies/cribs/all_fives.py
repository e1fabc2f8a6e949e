"""The crib card for All Fives."""

from typing import TYPE_CHECKING

from dominolab.strategies.cribs.card import CribCard

if TYPE_CHECKING:
    from dominolab.strategies.views.all_fives import AllFivesMove, AllFivesView

# Each rule outweighs all those after it.
GOING_OUT, A_POINT, DRAWING, A_FITTING_TILE = 1e12, 1e6, 5e5, 1e3


def crib(move: "AllFivesMove", view: "AllFivesView") -> float:
    if not move.is_play:
        return DRAWING if view.next.held >= 3 else -GOING_OUT
    ends, fitting = move.ends, 0
    for tile in view.unseen_tiles:
        fitting += tile.low in ends or tile.high in ends
    return GOING_OUT * move.is_last_tile + A_POINT * move.points - A_FITTING_TILE * fitting + move.ends_sum


CARD = CribCard(
    (
        "If you can play your last tile, play it.",
        "If you can score, score the most that you can.",
        "If you cannot score, draw, even when you could play, as long as you may and the next player holds three "
        "tiles or more.",
        "Between plays that score the same, or nothing, leave the ends that fit the fewest tiles that you cannot see.",
        "If that still leaves a choice, leave the highest total on the ends.",
    ),
    crib,
    fits=lambda rules: rules.value_of("multiple") != 0 and rules.value_of("drawing") in ("optional", "free"),
)
