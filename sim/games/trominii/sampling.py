"""A whole game of Trominii made up from one seat's view."""

from dominolab.sim.core.hidden import add_hidden, deal_hidden
from dominolab.sim.core.streams import shuffle
from dominolab.sim.games.trominii.state import State, View
from dominolab.sim.native.bits import widen
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import copy_array, copy_until


@inline
def copy_world(source: State, target: State) -> None:
    copy_until(target.seen, source.seen, "rules")
    copy_array(target.hands, source.hands)
    copy_array(target.deck, source.deck)


@inline
def nothing_hidden(view: View) -> bool:
    secret_racks = 0
    for seat in range(view.players):
        secret_racks += seat != view.seat and view.held[seat] > 0
    return view.bag_size == 0 and secret_racks <= 1


@step
def sample_world(view: View, state: State) -> None:
    """A rack that passed gets none that fitted."""
    copy_until(state.seen, view, "rules")
    hidden, rules = state.hidden, view.rules
    hidden.tiles = 0
    for kind in range(rules.kinds):
        unseen = widen(view.unplayed[kind])
        for slot in range(view.held[view.seat]):
            unseen -= view.hand[slot] == kind
        add_hidden(hidden, kind, unseen)
    if view.has_passed:
        for seat in range(view.players):
            hidden.needs[seat] = 0 if seat == view.seat else view.held[seat]
            for kind in range(rules.kinds):
                hidden.barred[seat][kind] = view.barred[seat][kind]
        deal_hidden(hidden, state.stream)
    else:
        shuffle(state.stream, hidden.pool, 0, hidden.tiles)

    dealt = 0
    for seat in range(view.players):
        for slot in range(view.held[seat]):
            state.hands[seat][slot] = view.hand[slot] if seat == view.seat else hidden.pool[dealt]
            dealt += seat != view.seat
    for position in range(view.bag_size):
        state.deck[rules.pieces - 1 - position] = hidden.pool[dealt + position]
