"""The `Sampler` of Trominii: random whole states that agree with one seat's view."""

from dominolab.sim.core.hidden import add_hidden, deal_hidden, plan_deal, shuffle_hidden
from dominolab.sim.games.trominii.state import State, View
from dominolab.sim.native.bits import has_bit, widen
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import clear, copy_array, copy_record, copy_until


@inline
def _copy_view(view: View, state: State) -> None:
    copy_until(state.seat_view, view, "clues")
    for seat in range(view.players):
        if has_bit(view.has_passed, seat):
            copy_record(state.seat_view.clues[seat], view.clues[seat])


@inline
def copy_state(source: State, target: State) -> None:
    _copy_view(source.seat_view, target)
    copy_array(target.hands, source.hands)
    copy_array(target.deck, source.deck)


@inline
def nothing_hidden(view: View) -> bool:
    secret_racks = 0
    for seat in range(view.players):
        secret_racks += seat != view.seat and view.held[seat] > 0
    return view.bag_size == 0 and secret_racks <= 1


@inline
def sample_state(view: View, state: State) -> None:
    gather_clues(view, state)
    deal_again(view, state)


@step
def gather_clues(view: View, state: State) -> None:
    """Write the unseen pieces to `state.hidden`, with what passes showed: that the rack held no piece that fitted."""
    hidden = state.hidden
    hidden.tiles = 0
    hidden.drawable = view.bag_size
    for kind in range(view.rules.kinds):
        unseen = widen(view.unplayed[kind])
        for slot in range(view.held[view.seat]):
            unseen -= view.hand[slot] == kind
        add_hidden(hidden, kind, unseen)
    for seat in range(view.players):
        hidden.held[seat] = 0 if seat == view.seat else view.held[seat]
        if has_bit(view.has_passed, seat):
            copy_record(hidden.clues[seat], view.clues[seat])
        else:
            clear(hidden.clues[seat])
    plan_deal(hidden, view.players)


@step
def deal_again(view: View, state: State) -> None:
    _copy_view(view, state)
    if view.has_passed:
        deal_hidden(state.hidden, state.stream)
    else:
        shuffle_hidden(state.hidden, state.stream)
    place_hidden(state)


@inline
def place_hidden(state: State) -> None:
    view = state.seat_view
    hidden = state.hidden
    dealt = 0
    for seat in range(view.players):
        for slot in range(view.held[seat]):
            state.hands[seat][slot] = view.hand[slot] if seat == view.seat else hidden.dealt[dealt]
            dealt += seat != view.seat
    for position in range(view.bag_size):
        state.deck[view.rules.pieces - 1 - position] = hidden.dealt[dealt + position]
