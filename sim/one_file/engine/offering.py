"""Listing the moves of the seat to move, and striking out those that a study forbids."""

from dominolab.sim.native.bits import has_bit
from dominolab.sim.native.faults import GameFault
from dominolab.sim.native.jit import inline, step
from dominolab.sim.one_file.engine.calling import run, try_to_run
from dominolab.sim.one_file.storage.offers import kind_of_move
from dominolab.sim.one_file.storage.state import View
from dominolab.sim.one_file.storage.turns import LIST_MOVES


@inline
def list_offers(view: View) -> None:
    view.observer = 1 << view.seat
    run(view, LIST_MOVES, 0, 0)
    view.observer = 0
    view.is_listing = False
    if view.offered == 0:
        raise GameFault("the seat has no move, though the game is not over. Offer a pass, or call self.end_game()")
    if view.banned[view.seat]:
        strike_out_banned(view)


@inline
def try_to_list_offers(view: View) -> bool:
    """Returns False where `list_offers` would raise an error."""
    view.observer = 1 << view.seat
    is_listed = try_to_run(view, LIST_MOVES, 0, 0)
    view.observer = 0
    view.is_listing = False
    if is_listed and view.banned[view.seat]:
        strike_out_banned(view)
    return is_listed and view.offered > 0


@step
def strike_out_banned(view: View) -> None:
    """A seat is barred from a kind of move only when it has another."""
    banned = view.banned[view.seat]
    if banned and view.kinds_offered & ~(1 << (banned - 1)):
        kept = 0
        for index in range(view.offered):
            view.offers[kept] = view.offers[index]
            kept += kind_of_move(view, view.offers[index]) != banned - 1
        view.offered = kept


@inline
def is_optional(view: View, kind: int) -> bool:
    """Whether this kind of move is on offer together with another."""
    return has_bit(view.kinds_offered, kind) and view.kinds_offered != 1 << kind
