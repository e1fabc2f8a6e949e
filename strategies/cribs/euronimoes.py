"""The crib card for Euronimoes. It counts costs, so a rating is the negative of its figure."""

from typing import TYPE_CHECKING

from dominolab.strategies.cribs.card import CribCard

if TYPE_CHECKING:
    from dominolab.strategies.views.euronimoes import EuronimoesMove, EuronimoesView

NOT_CONSIDERED = 10_000


def crib(move: "EuronimoesMove", view: "EuronimoesView") -> float:
    if move.is_draw:
        return -5.5
    if move.is_buy:
        tile = move.taken
        return -float(view.best_change(tile) + tile.high + 2 * move.price - 3 * (tile.high == tile.low + 1))
    tile, figure = move.tile, float(move.score_change)
    if figure > view.best_change(tile):
        return -figure - NOT_CONSIDERED
    if len(view.market) > 0:
        figure += 2 * (tile.high == tile.low + 1) - tile.high
    return -(figure - 4 * (move.stack_next > 0))


CARD = CribCard(
    (
        "Price each Market tile that you can pay for: the least that it would add to your score now, plus its higher "
        "number, plus twice its price in chips. Take off 3 if its numbers are consecutive.",
        "Buy the cheapest if that comes to 5 or less, or if the pile is empty. Otherwise draw blind.",
        "Look only at the places where each of your tiles adds least to your score. Lay the one that adds least, "
        "after the next two rules.",
        "While the Market has tiles, take off the tile's higher number, so as to shed heavy tiles. Add 2 if its "
        "numbers are consecutive, so as to keep those.",
        "Take off 4 for a place that opens a better play, on top, for another tile in your hand.",
    ),
    crib,
    fits=lambda rules: rules.value_of("max_chips") != 0 and rules.value_of("max_level") != 1,
)
