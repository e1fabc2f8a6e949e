"""A whole game of Euronimoes made up from one seat's view."""

from dominolab.sim.core.hidden import add_hidden
from dominolab.sim.core.streams import shuffle
from dominolab.sim.games.euronimoes.board import copy_layout
from dominolab.sim.games.euronimoes.state import State, View
from dominolab.sim.native.jit import step
from dominolab.sim.native.pointers import copy_array, copy_until


@step
def _copy_view(view: View, state: State) -> None:
    copy_until(state.seen, view, "layouts")
    for seat in range(view.players):
        copy_layout(state.seen.layouts[seat], view.layouts[seat])


@step
def copy_world(source: State, target: State) -> None:
    _copy_view(source.seen, target)
    copy_array(target.hands, source.hands)
    copy_array(target.deck, source.deck)


@step
def nothing_hidden(view: View) -> bool:
    if view.pile_size:
        return False
    secret_hands = 0
    for seat in range(view.players):
        known = 0
        for tile in range(view.rules.kinds):
            known += view.bought[seat][tile]
        secret_hands += seat != view.seat and known < view.held[seat]
    return secret_hands <= 1


@step
def sample_world(view: View, state: State) -> None:
    """Tiles seen to be bought stay with the buyer."""
    _copy_view(view, state)
    hidden = state.hidden
    hidden.tiles = 0
    for tile in range(view.rules.kinds):
        drawn_blind = -view.bought[view.seat][tile]
        for slot in range(view.held[view.seat]):
            drawn_blind += view.hand[slot] == tile
        add_hidden(hidden, tile, view.unshown[tile] - drawn_blind)
    shuffle(state.stream, hidden.pool, 0, hidden.tiles)

    dealt = 0
    for seat in range(view.players):
        hand, known = state.hands[seat], 0
        if seat == view.seat:
            for slot in range(view.held[seat]):
                hand[slot] = view.hand[slot]
            continue
        for tile in range(view.rules.kinds):
            for _ in range(view.bought[seat][tile]):
                hand[known] = tile
                known += 1
        for slot in range(known, view.held[seat]):
            hand[slot] = hidden.pool[dealt]
            dealt += 1
    for position in range(view.pile_size):
        state.deck[view.rules.tiles - 1 - position] = hidden.pool[dealt + position]
