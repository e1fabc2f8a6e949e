"""What a pass, or any other move without a tile, tells the other seats about the hand.

The game's own `moves` is asked what it would offer to a hand of the same size that had only one kind of tile. If the
move that was made is then gone, and that tile could be played in its place, the real hand lacks the tile.
"""

from dominolab.sim.native.bits import has_bit
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import scratch_maker
from dominolab.sim.native.record import Record, array
from dominolab.sim.one_file.engine.calling import try_to_run
from dominolab.sim.one_file.limits import MOST_TILES
from dominolab.sim.one_file.storage.offers import tile_of_move
from dominolab.sim.one_file.storage.state import NO_AREA, View, copy_position, layout_of
from dominolab.sim.one_file.storage.turns import LIST_MOVES
from dominolab.sim.one_file.storage.zones import cells_of, first_clue, kind_in, unknown_to


class _Asking(Record):
    is_lacking: list[int] = array("i1", MOST_TILES)  # by kind of tile
    imagined: View


_new_asking = scratch_maker(_Asking)


@inline
def may_give_clues(view: View, kind_of_move: int) -> bool:
    layout = layout_of(view)
    has_hidden_hands = layout.hands != NO_AREA and layout.areas[layout.hands].hidden_from != 0
    return has_hidden_hands and layout.moves_with_tiles != 0 and not has_bit(layout.moves_with_tiles, kind_of_move)


@step
def note_clues(view: View, kind_of_move: int) -> None:
    """Call this before the seat to move makes a move of that kind, if `may_give_clues`."""
    layout = layout_of(view)
    hand = layout.hands + view.seat
    asking = _new_asking()
    if not _find_playable(view, asking, kind_of_move):
        return
    lacking = 0
    for kind in range(layout.kinds_of_tile):
        if asking.is_lacking[kind]:
            asking.is_lacking[kind] = _rules_out(view, asking.imagined, kind, kind_of_move)
            lacking += asking.is_lacking[kind]
    if lacking == 0:
        return
    hidden = 0
    for cell in cells_of(view, hand):
        if asking.is_lacking[kind_in(view.cells[cell])]:
            return  # whether a tile must be played depends on the rest of the hand, so nothing follows
        hidden += unknown_to(view.cells[cell]) != 0

    clues = first_clue(view, view.seat)
    had_clues = has_bit(view.seats_with_clues, view.seat)
    for kind in range(layout.kinds_of_tile):
        earlier = view.cells[clues + kind] if had_clues else 0
        view.cells[clues + kind] = hidden if asking.is_lacking[kind] else earlier
    view.seats_with_clues |= 1 << view.seat


@inline
def _find_playable(view: View, asking: _Asking, kind_of_move: int) -> bool:
    """Ask once with every tile in the hand, to spare asking about most of them. Returns whether any need be."""
    layout = layout_of(view)
    start = layout.areas[layout.hands + view.seat].start
    imagined = asking.imagined
    copy_position(view, imagined)
    imagined.observer = 0
    imagined.cells[start] = layout.kinds_of_tile
    for kind in range(layout.kinds_of_tile):
        imagined.cells[start + 1 + kind] = kind
        asking.is_lacking[kind] = 0
    if not try_to_run(imagined, LIST_MOVES, 0, 0) or has_bit(imagined.kinds_offered, kind_of_move):
        return False
    for index in range(imagined.offered):
        kind = tile_of_move(imagined, imagined.offers[index])
        if kind >= 0:
            asking.is_lacking[kind] = 1
    return True


@inline
def _rules_out(view: View, imagined: View, kind: int, kind_of_move: int) -> bool:
    """Whether a hand of as many tiles as the real one, all of this kind, could not have made the move."""
    hand = layout_of(view).hands + view.seat
    start = layout_of(view).areas[hand].start
    imagined.cells[start] = view.cells[start]
    for cell in cells_of(view, hand):
        imagined.cells[cell] = kind
    return try_to_run(imagined, LIST_MOVES, 0, 0) and not has_bit(imagined.kinds_offered, kind_of_move)
