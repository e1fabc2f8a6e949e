"""The crib card for Trominii."""

from typing import TYPE_CHECKING

from dominolab.strategies.cribs.card import CribCard

if TYPE_CHECKING:
    from dominolab.strategies.views.trominii import TrominiiMove, TrominiiView


def crib(move: "TrominiiMove", view: "TrominiiView") -> float:
    count, piece = move.points, move.tile
    if view.pile > 0:
        count -= 2 * max(piece.high, 0)
    right, first, second = move.junctions
    for corner, junction in ((piece.right, right), (piece.first, first), (piece.second, second)):
        if corner > 0 and junction.matching == 1:
            count -= corner
    return count


CARD = CribCard(
    (
        "For each play, start from the points that it scores.",
        "While the bag has pieces, take off twice the highest number on the piece: save high pieces for big plays.",
        "Take off every number that you would put at a junction that has none yet: it is a gift to the next player.",
        "Make the play with the most left. Blanks and wilds have nothing taken off, so spend them when little is on "
        "offer.",
    ),
    crib,
)
