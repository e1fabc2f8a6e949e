"""The `Mechanics` of Euronimoes. A turn is two moves: a take, then a placement.

A take is PILE, or 1 + a Market slot. Placements are larger numbers, laid out in board.py.
"""

from dominolab.sim.core.compiled_intervention import (
    BAN,
    DEAL_TILE,
    GIVE_CHIPS,
    OPEN_BLANK,
    OPEN_NUMBERED,
    RESHUFFLE,
    WATCH_CAP,
    CompiledIntervention,
    opening_slots,
    plant_tile,
    reshuffle,
)
from dominolab.sim.core.dominoes import NUMBERS, PIPS, TILE_OF
from dominolab.sim.core.interventions import NOT_YET
from dominolab.sim.core.moves import with_score, without_score
from dominolab.sim.core.state import add_points, best_seats, next_seat
from dominolab.sim.games.euronimoes import counts
from dominolab.sim.games.euronimoes.board import unpack
from dominolab.sim.games.euronimoes.dealing import add_chips, draw_tile, reveal
from dominolab.sim.games.euronimoes.dealing import deal as deal
from dominolab.sim.games.euronimoes.dealing import lay_out as lay_out
from dominolab.sim.games.euronimoes.dealing import show_hand as show_hand
from dominolab.sim.games.euronimoes.legality import legal_rows, list_placements
from dominolab.sim.games.euronimoes.placing import place
from dominolab.sim.games.euronimoes.rules import MAX_SLOTS
from dominolab.sim.games.euronimoes.scoring import score_change
from dominolab.sim.games.euronimoes.state import (
    AT_ONCE,
    MAX_HAND,
    NO_BLIND_DRAWS,
    NO_BUYING,
    NO_STACKING,
    PLAY_OUT,
    State,
    View,
)
from dominolab.sim.games.euronimoes.state import configure as configure
from dominolab.sim.native.bits import bit_at, has_bit, low_bits, lowest_bit
from dominolab.sim.native.jit import inline, step

PILE = 0


@inline
def _affordable_slots(view: View) -> int:
    slots = 0
    for slot in range(MAX_SLOTS):
        slots |= (view.rules.prices[slot] <= view.chips[view.seat]) << slot
    return slots & low_bits(view.market_size)


@inline
def legal_takes(view: View) -> int:
    """The legal takes, as a mask with bit t for take t. A banned kind of take is allowed when there is no other."""
    pile = int(view.pile_size > 0)
    slots = _affordable_slots(view)
    banned = view.banned[view.seat]
    if pile and banned & NO_BUYING:
        slots = 0
    if slots and banned & NO_BLIND_DRAWS:
        pile = 0
    return ((slots << 1) | pile) or 1 << 1  # with no pile and too few chips, the first slot costs them all


@inline
def chips_from(view: View, take: int) -> int:
    """The change in the mover's chips from `take`, before the cap on chips. A purchase gives a negative change."""
    return view.rules.pile_chips if take == PILE else -min(view.rules.prices[take - 1], view.chips[view.seat])


@inline
def chips_kept(view: View, take: int) -> int:
    return min(chips_from(view, take), view.rules.max_chips - view.chips[view.seat])


@inline
def is_placement(move: int) -> bool:
    return without_score(move) > MAX_SLOTS


@inline
def points_of(view: View, move: int) -> int:
    if is_placement(move):
        return -score_change(view.layouts[view.seat], move)
    return chips_kept(view, move) * view.rules.chip_points


@inline
def scored(view: View, move: int) -> int:
    return with_score(move, score_change(view.layouts[view.seat], move)) if is_placement(move) else move


@inline
def apply(state: State, move: int) -> bool:
    return _take(state, move) if state.seat_view.taking else _play(state, move)


@step
def _take(state: State, take: int) -> bool:
    view = state.seat_view
    seat = state.seat_view.seat
    if not 0 <= take <= MAX_SLOTS or not has_bit(legal_takes(view), take):
        return False
    slot = max(take - 1, 0)
    affordable = _affordable_slots(view) | ((1 << take) >> 1)
    for each in range(MAX_SLOTS):
        state.counts[counts.AFFORDABLE + each] += bit_at(affordable, each)
    state.counts[counts.TAKES] += 1
    add_chips(state, seat, chips_from(view, take))
    if take == PILE and not view.rules.market_rotates:
        slot = view.market_size - 1  # the last tile moves to the last slot, which changes nothing
    tile = view.market[slot]
    for each in range(MAX_SLOTS - 1):
        view.market[each] = view.market[each + (each >= slot)]
    if take == PILE:
        state.counts[counts.BLIND_DRAWS] += 1
        view.starter_clues.drew_blind[view.turn] = True
        view.market[view.market_size - 1] = tile
        tile = draw_tile(state)
    else:
        state.counts[counts.PURCHASES] += 1
        state.counts[counts.TAKEN + slot] += 1
        view.bought[seat][tile] += 1
        if view.pile_size:
            view.market[view.market_size - 1] = reveal(view, draw_tile(state))
        else:
            view.market_size -= 1
    state.hands[seat][view.held[seat]] = tile
    view.held[seat] += 1
    view.taking = False
    show_hand(state)
    return True


@inline
def slot_of(view: View, tile: int) -> int:
    """The place of a tile in the hand, or 64 if it may not be played."""
    slots = 0
    for slot in range(MAX_HAND):
        slots |= (view.hand[slot] == tile) << slot
    return lowest_bit(slots & view.playable)


@step
def _play(state: State, move: int) -> bool:
    view = state.seat_view
    seat = state.seat_view.seat
    layout = view.layouts[seat]
    a, b, x, y, vertical = unpack(move)
    if max(a, b) >= NUMBERS or not layout.left - 2 <= x <= layout.right + 1:
        return False
    tile = TILE_OF[a, b]
    slot = slot_of(view, tile)
    if slot >= MAX_HAND or not has_bit(legal_rows(layout, a, b, x, vertical), y):
        return False
    runs, bombs, level = place(layout, a, b, x, y, vertical)
    bomb_points = bombs * layout.scoring.bomb_points
    level_points = (level > 1) * level * layout.scoring.level_points
    view.scores[seat] += runs - bomb_points - level_points
    state.counts[counts.RUN_POINTS + seat] += runs
    state.counts[counts.BOMB_POINTS + seat] -= bomb_points
    state.counts[counts.LEVEL_POINTS + seat] -= level_points
    state.counts[counts.BOMBS] += bombs
    state.counts[counts.STACKED] += level > 1
    if view.bought[seat][tile]:
        view.bought[seat][tile] -= 1
        view.starter_clues.pips_shown[view.turn] = -1
    else:
        reveal(view, tile)
        view.starter_clues.pips_shown[view.turn] = a + b
    view.held[seat] -= 1
    state.hands[seat][slot] = state.hands[seat][view.held[seat]]
    view.turn += 1
    view.taking = view.market_size > 0
    view.over = not view.taking and _is_last_turn(view)
    if not view.over:
        view.seat = next_seat(view, seat)
        show_hand(state)
    elif view.rules.hand_points:
        _charge_for_hands(state)
    return True


@step
def _charge_for_hands(state: State) -> None:
    view = state.seat_view
    for seat in range(view.players):
        for slot in range(view.held[seat]):
            add_points(state, seat, counts.HAND_POINTS, PIPS[state.hands[seat][slot]] * view.rules.hand_points)


@inline
def next_hand(state: State) -> None:
    """Do nothing, since a game has only one hand."""


@inline
def _is_last_turn(view: View) -> bool:
    """Whether the turn just played ends the game. Call it only once the pile and the Market are empty."""
    most, fewest = 0, MAX_HAND
    for seat in range(view.players):
        most, fewest = max(most, view.held[seat]), min(fewest, view.held[seat])
    round_ends = view.seat == view.players - 1
    if view.rules.ending == PLAY_OUT:
        return round_ends and fewest == 0
    return most <= 1 and (round_ends or view.rules.ending == AT_ONCE)


@inline
def winners(view: View) -> int:
    tied = best_seats(view)
    if not view.rules.last_mover_wins:
        return tied
    seat = view.seat
    while not has_bit(tied, seat):
        seat = (seat or view.players) - 1
    return 1 << seat


@step
def list_moves(view: View, moves: list[int]) -> int:
    count = 0
    if view.taking:
        takes = legal_takes(view)
        for take in range(MAX_SLOTS + 1):
            moves[count] = take
            count += has_bit(takes, take)
        return count
    for slot in range(MAX_HAND):
        if has_bit(view.playable, slot):
            count = list_placements(view.layouts[view.seat], view.hand[slot], moves, count)
    return count


@step
def intervene(state: State, intervention: CompiledIntervention) -> int:
    view = state.seat_view
    rules = state.seat_view.rules
    if intervention.kind == DEAL_TILE:
        seat = plant_tile(intervention, state.deck, rules.tiles, view.players, rules.hand_size)
        lay_out(state)
        return seat
    if intervention.kind == RESHUFFLE:
        reshuffle(intervention, state.stream, state.deck, view.players * rules.hand_size, rules.tiles)
        lay_out(state)
        return 0
    if intervention.kind == WATCH_CAP:
        if view.turn == 0 and view.taking:
            add_chips(state, intervention.seat, intervention.amount)
        return 0 if view.chips[intervention.seat] == rules.max_chips else NOT_YET
    if intervention.kind == BAN:
        view.banned[intervention.seat] = intervention.amount
        if intervention.amount & NO_STACKING:
            view.layouts[intervention.seat].max_level = 1
        return 0
    if intervention.kind == GIVE_CHIPS:
        if view.turn < intervention.turn * view.players + intervention.seat:
            return NOT_YET
        held = view.chips[intervention.seat]
        add_chips(state, intervention.seat, max(intervention.amount, -held))
        return held
    if intervention.kind not in (OPEN_BLANK, OPEN_NUMBERED):
        raise ValueError("Euronimoes has no such intervention")
    if view.taking:
        return NOT_YET
    slots, case = opening_slots(intervention, view.hand, view.held[0])
    view.playable &= slots
    return case
