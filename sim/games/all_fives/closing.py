"""The bonus when a hand of All Fives ends."""

from dominolab.sim.core.dominoes import PIP_BITS
from dominolab.sim.core.state import add_points
from dominolab.sim.games.all_fives import counts
from dominolab.sim.games.all_fives.dealing import BY_LOT, all_hands
from dominolab.sim.games.all_fives.state import DOWN, UP, RuleValues, State, View
from dominolab.sim.native.bits import count_bits, has_bit, lowest_bit
from dominolab.sim.native.jit import inline, step


@inline
def pips_of(tiles: int) -> int:
    pips = 0
    for bit in range(len(PIP_BITS)):
        pips += count_bits(tiles & PIP_BITS[bit]) << bit
    return pips


@inline
def reaches_target(view: View, seat: int) -> bool:
    return 0 < view.rules.target <= view.scores[seat]


@inline
def _side_pips(state: State, seat: int) -> int:
    partner = state.hands[seat ^ 2] if state.seat_view.sides < state.seat_view.players else 0
    return pips_of(state.hands[seat] | partner)


@inline
def closing_bonus(rules: RuleValues, own_pips: int, other_pips: int, sharers: int) -> int:
    """The bonus for each of the `sharers` sides that score. They divide `other_pips`, those left in the other hands."""
    pips = max(other_pips - own_pips, 0) if rules.closes_with_difference else other_pips
    unit = sharers * rules.rounding
    rounding_offset = 0 if rules.rounding_way == DOWN else unit - 1 if rules.rounding_way == UP else unit // 2
    return (pips + rounding_offset) // unit * rules.rounding


@inline
def _lightest_sides(state: State) -> int:
    lightest = 1 << 30
    sides = 0
    for side in range(state.seat_view.sides):
        pips = _side_pips(state, side)
        lightest, sides = min(lightest, pips), (sides if pips >= lightest else 0) | ((pips <= lightest) << side)
    return sides


@step
def close_hand(state: State) -> None:
    view = state.seat_view
    went_out = view.held[view.seat] == 0
    state.counts[counts.BLOCKED] += not went_out
    view.over = True
    if view.rules.target:
        view.next_leader = view.seat if went_out else BY_LOT
    scorers = 1 << view.seat if went_out else _lightest_sides(state)
    sharers = count_bits(scorers)
    own_pips = _side_pips(state, lowest_bit(scorers))
    bonus = 0
    if sharers == 1 or view.rules.splits_tied_block:
        bonus = closing_bonus(view.rules, own_pips, pips_of(all_hands(state)) - sharers * own_pips, sharers)
        for seat in range(view.players):
            add_points(state, seat, counts.CLOSING_POINTS, bonus * has_bit(scorers, seat))
    if view.custom:
        _show_hands(state, scorers, bonus)


@step
def _show_hands(state: State, scorers: int, bonus: int) -> None:
    view = state.seat_view
    for seat in range(view.players):
        view.pips_shown[seat] = pips_of(state.hands[seat])
        view.closing_points[seat] = bonus * has_bit(scorers, seat)
