"""What a pass, or any other move without a tile, tells the other seats about the hand.

The game's own `moves` is asked what it would offer if the hand held every tile. If the move that was made is then gone,
the rules allow it only to a hand that has none of the tiles that were offered in its place.
"""

from dominolab.sim.native.bits import has_bit
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import scratch_maker
from dominolab.sim.one_file.engine.calling import try_to_run
from dominolab.sim.one_file.storage.offers import tile_of_move
from dominolab.sim.one_file.storage.state import NO_AREA, View, copy_position, layout_of
from dominolab.sim.one_file.storage.turns import LIST_MOVES
from dominolab.sim.one_file.storage.zones import first_clue, kind_in, unknown_to

_new_view = scratch_maker(View)


@inline
def may_give_clues(view: View) -> bool:
    layout = layout_of(view)
    has_hidden_hands = layout.hands != NO_AREA and layout.areas[layout.hands].hidden_from != 0
    return has_hidden_hands and layout.moves_with_tiles != 0 and view.kinds_offered & layout.moves_with_tiles == 0


@step
def note_clues(view: View, kind_of_move: int) -> None:
    """Call this before the seat to move makes a move of that kind, if `may_give_clues`."""
    layout = layout_of(view)
    hand = layout.areas[layout.hands + view.seat].start
    imagined = _new_view()
    copy_position(view, imagined)
    imagined.observer = 0
    imagined.cells[hand] = layout.kinds_of_tile
    for kind in range(layout.kinds_of_tile):
        imagined.cells[hand + 1 + kind] = kind
    if not try_to_run(imagined, LIST_MOVES, 0) or has_bit(imagined.kinds_offered, kind_of_move):
        return

    # The imagined hand's cells are free now, and serve as a flag for each kind of tile that would have fitted.
    fits = hand + 1
    for kind in range(layout.kinds_of_tile):
        imagined.cells[fits + kind] = 0
    for index in range(imagined.offered):
        kind = tile_of_move(imagined, imagined.offers[index])
        if kind >= 0:
            imagined.cells[fits + kind] = 1
    hidden = 0
    for cell in range(hand + 1, hand + 1 + view.cells[hand]):
        if imagined.cells[fits + kind_in(view.cells[cell])]:
            return  # whether a tile may be played depends on the rest of the hand, so nothing follows
        hidden += unknown_to(view.cells[cell]) != 0

    clues = first_clue(view, view.seat)
    had_clues = has_bit(view.seats_with_clues, view.seat)
    for kind in range(layout.kinds_of_tile):
        earlier = view.cells[clues + kind] if had_clues else 0
        view.cells[clues + kind] = hidden if imagined.cells[fits + kind] else earlier
    view.seats_with_clues |= 1 << view.seat
