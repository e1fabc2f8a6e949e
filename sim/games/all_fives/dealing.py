"""Dealing a hand of All Fives, and finding who opens it."""

from dominolab.sim.core.dominoes import DOUBLES
from dominolab.sim.core.state import next_seat, start_game
from dominolab.sim.core.streams import below, shuffle
from dominolab.sim.games.all_fives import counts
from dominolab.sim.games.all_fives.board import reset_board, restrict_lead
from dominolab.sim.games.all_fives.state import FIRST_DOUBLE, HIGHEST_DOUBLE, State, View
from dominolab.sim.native.bits import has_bit, leading_zeros, low_bits
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import clear, copy_array

# A view's `next_leader` is a seat or one of these.
BY_LOT, NO_MORE_HANDS = -1, -2


@inline
def deal(state: State) -> None:
    start_game(state)
    _deal_hand(state, 0)


@inline
def next_hand(state: State) -> None:
    view = state.seat_view
    if view.next_leader != NO_MORE_HANDS and _top_score(view) < view.rules.target:
        view.over = False
        view.hands_dealt = view.hands_dealt + 1
        _deal_hand(state, view.next_leader)


@inline
def _top_score(view: View) -> int:
    top = view.scores[0]
    for seat in range(1, view.players):
        top = max(top, view.scores[seat])
    return top


@step
def _deal_hand(state: State, leader: int) -> None:
    view = state.seat_view
    copy_array(state.deck, state.box)
    shuffle(state.stream, state.deck, 0, view.rules.tiles)
    lot = below(state.stream, view.players)  # drawn even if unused, so that later deals never depend on the play
    state.counts[counts.HANDS] += 1
    view.seat = lot if leader == BY_LOT else leader
    lay_out(state)
    if double_opens(view):
        find_opening_double(state, lot)
    copy_array(view.dealt, view.held)


@inline
def double_opens(view: View) -> bool:
    return view.rules.opening == HIGHEST_DOUBLE or (view.rules.opening == FIRST_DOUBLE and view.hands_dealt == 1)


@inline
def lay_out(state: State) -> None:
    """Start a hand from the order of the deck."""
    view = state.seat_view
    rules = state.seat_view.rules
    for seat in range(view.players):
        hand = 0
        for slot in range(rules.hand_size):
            hand |= 1 << state.deck[seat * rules.hand_size + slot]
        state.hands[seat] = hand
        view.held[seat] = rules.hand_size
        view.shunned[seat] = 0
    view.boneyard = rules.tiles - view.players * rules.hand_size
    view.unplayed = rules.in_set
    view.events = view.ruled_out = 0
    view.next_leader = NO_MORE_HANDS
    clear(view.pips_shown)
    clear(view.closing_points)
    show_hand(state)
    reset_board(view.board, rules.spinner, rules.counts_until_covered)


@inline
def show_hand(state: State) -> None:
    state.seat_view.hand = state.hands[state.seat_view.seat]


@inline
def all_hands(state: State) -> int:
    return state.hands[0] | state.hands[1] | state.hands[2] | state.hands[3]


@inline
def draw_tile(state: State, seat: int) -> None:
    view = state.seat_view
    state.hands[seat] |= 1 << state.deck[view.rules.tiles - view.boneyard]
    view.boneyard -= 1
    view.held[seat] += 1


@step
def find_opening_double(state: State, first_to_draw: int) -> None:
    view = state.seat_view
    seat = first_to_draw
    none_dealt = not all_hands(state) & DOUBLES
    while not all_hands(state) & DOUBLES:
        draw_tile(state, seat)
        seat = next_seat(view, seat)
    double = 63 - leading_zeros(all_hands(state) & DOUBLES)
    view.ruled_out = DOUBLES & ~(1 << double if none_dealt else low_bits(double + 1))
    restrict_lead(view.board, 1 << double)
    view.seat = 0
    while not has_bit(state.hands[view.seat], double):
        view.seat += 1
    while view.hands_dealt == 1 and view.seat > 0:
        # Seats are numbered from the first opener.
        view.seat -= 1
        for seat in range(view.players - 1):
            state.hands[seat], state.hands[seat + 1] = state.hands[seat + 1], state.hands[seat]
            view.held[seat], view.held[seat + 1] = view.held[seat + 1], view.held[seat]
    show_hand(state)
