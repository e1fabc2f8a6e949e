"""Starting a game of Euronimoes, and handing out its tiles and chips."""

from dominolab.sim.core.dominoes import PIPS
from dominolab.sim.core.state import start_game
from dominolab.sim.core.streams import below, shuffle
from dominolab.sim.games.euronimoes import counts
from dominolab.sim.games.euronimoes.board import reset_layout
from dominolab.sim.games.euronimoes.state import (
    MAX_HAND,
    State,
    View,
)
from dominolab.sim.native.bits import bit_at, low_bits
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import clear, copy_array


@step
def deal(state: State) -> None:
    rules = state.seat_view.rules
    copy_array(state.deck, state.box)
    shuffle(state.stream, state.deck, 0, rules.tiles)
    if rules.heaviest_starts:
        _seat_heaviest_first(state)
    lay_out(state)


@inline
def _seat_heaviest_first(state: State) -> None:
    hand_size = state.seat_view.rules.hand_size
    players = state.seat_view.players
    starter = 0
    heaviest = -1
    tied = 0
    for player in range(players):
        pips = 0
        for slot in range(hand_size):
            pips = max(pips, PIPS[state.deck[player * hand_size + slot]])
        if pips > heaviest:
            starter = player
            heaviest = pips
            tied = 1
        elif pips == heaviest:
            tied += 1
            starter = player if below(state.stream, tied) == 0 else starter
    for slot in range(hand_size):
        other = starter * hand_size + slot
        state.deck[slot], state.deck[other] = state.deck[other], state.deck[slot]


@step
def lay_out(state: State) -> None:
    """Start a game from the order of the deck."""
    view = state.seat_view
    rules = state.seat_view.rules
    start_game(state)
    clear(view.bought)
    clear(view.starter_clues)
    view.all_shown = low_bits(rules.kinds) & ~rules.in_set
    copy_array(view.unshown, state.copies)  # a loop would use AVX-512, for which some processors slow their clock
    for seat in range(view.players):
        reset_layout(view.layouts[seat], rules.max_level)
        view.held[seat] = rules.hand_size
        view.chips[seat] = 0
        add_chips(state, seat, rules.start_chips[seat])
        state.heaviest_dealt[seat] = 0
        for slot in range(rules.hand_size):
            state.hands[seat][slot] = state.deck[seat * rules.hand_size + slot]
            state.heaviest_dealt[seat] = max(state.heaviest_dealt[seat], PIPS[state.hands[seat][slot]])
    view.pile_size = rules.tiles - view.players * rules.hand_size
    view.market_size = rules.slots
    for slot in range(rules.slots):
        view.market[slot] = reveal(view, draw_tile(state))
    view.taking = True
    show_hand(state)


@inline
def draw_tile(state: State) -> int:
    view = state.seat_view
    view.pile_size -= 1
    return state.deck[view.rules.tiles - view.pile_size - 1]


@inline
def reveal(view: View, tile: int) -> int:
    view.unshown[tile] -= 1
    view.all_shown |= (view.unshown[tile] == 0) << tile
    return tile


@inline
def add_chips(state: State, seat: int, chips: int) -> None:
    view = state.seat_view
    kept = min(chips, view.rules.max_chips - view.chips[seat])
    view.chips[seat] += kept
    view.scores[seat] -= kept * view.rules.chip_points
    state.counts[counts.CHIP_POINTS + seat] -= kept * view.rules.chip_points
    state.counts[counts.CHIPS_LOST + seat] += chips - kept


@inline
def show_hand(state: State) -> None:
    view = state.seat_view
    tiles = playable = 0
    for slot in range(MAX_HAND):
        view.hand[slot] = state.hands[view.seat][slot]
    for slot in range(view.held[view.seat]):
        playable |= bit_at(~tiles, view.hand[slot]) << slot
        tiles |= 1 << view.hand[slot]
    view.playable = playable
    view.starter_clues.own_heaviest = state.heaviest_dealt[view.seat]
