"""The `Sampler` of Euronimoes: random whole states that agree with one seat's view."""

from dominolab.sim.core.hidden import add_hidden, plan_deal, shuffle_hidden
from dominolab.sim.games.euronimoes.board import copy_layout
from dominolab.sim.games.euronimoes.starter import deal_after_start, weigh_starts
from dominolab.sim.games.euronimoes.state import State, View
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import clear, copy_array, copy_record, copy_until


@step
def _copy_view(view: View, state: State) -> None:
    copy_until(state.seat_view, view, "layouts")
    for seat in range(view.players):
        copy_layout(state.seat_view.layouts[seat], view.layouts[seat])
    copy_record(state.seat_view.starter_clues, view.starter_clues)


@step
def copy_state(source: State, target: State) -> None:
    _copy_view(source.seat_view, target)
    copy_array(target.hands, source.hands)
    copy_array(target.deck, source.deck)
    copy_array(target.heaviest_dealt, source.heaviest_dealt)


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


@inline
def sample_state(view: View, state: State) -> None:
    gather_clues(view, state)
    deal_again(view, state)


@step
def gather_clues(view: View, state: State) -> None:
    """Write the unseen tiles to `state.hidden`. A tile seen to be bought is known to be in its buyer's hand."""
    hidden = state.hidden
    hidden.tiles = 0
    hidden.drawable = view.pile_size
    for tile in range(view.rules.kinds):
        drawn_blind = -view.bought[view.seat][tile]
        for slot in range(view.held[view.seat]):
            drawn_blind += view.hand[slot] == tile
        add_hidden(hidden, tile, view.unshown[tile] - drawn_blind)
    for seat in range(view.players):
        unseen = view.held[seat]
        for tile in range(view.rules.kinds):
            unseen -= view.bought[seat][tile]
        hidden.held[seat] = 0 if seat == view.seat else unseen
    plan_deal(hidden, view.players)
    odds = state.starter_odds
    odds.are_used = view.rules.heaviest_starts and not nothing_hidden(view) and weigh_starts(view, hidden, odds)


@step
def deal_again(view: View, state: State) -> None:
    _copy_view(view, state)
    if state.starter_odds.are_used:
        deal_after_start(state)
    else:
        shuffle_hidden(state.hidden, state.stream)
        clear(state.heaviest_dealt)
        state.heaviest_dealt[view.seat] = view.starter_clues.own_heaviest
    place_hidden(state)


@step
def place_hidden(state: State) -> None:
    view = state.seat_view
    hidden = state.hidden
    dealt = 0
    for seat in range(view.players):
        hand = state.hands[seat]
        known = 0
        if seat == view.seat:
            for slot in range(view.held[seat]):
                hand[slot] = view.hand[slot]
            continue
        for tile in range(view.rules.kinds):
            for _ in range(view.bought[seat][tile]):
                hand[known] = tile
                known += 1
        for slot in range(known, view.held[seat]):
            hand[slot] = hidden.dealt[dealt]
            dealt += 1
    for position in range(view.pile_size):
        state.deck[view.rules.tiles - 1 - position] = hidden.dealt[dealt + position]
