"""The course of a hand, or a match, of All Fives. A move is DRAW, PASS, or 4 times a tile plus an arm."""

from dominolab.sim.core.dominoes import DOUBLES, PIP_BITS
from dominolab.sim.core.plan import BAN, DEAL_TILE, Plan, opening_slots, plant_tile
from dominolab.sim.core.streams import below, shuffle
from dominolab.sim.core.table import best_seats, next_seat, reset_table
from dominolab.sim.games.all_fives import description as names
from dominolab.sim.games.all_fives.board import ANY_TILE, ARMS, place, reset_board
from dominolab.sim.games.all_fives.rules import MAX_PLAYERS
from dominolab.sim.games.all_fives.state import NO_DRAWING, OPTIONAL, UNTIL_PLAYABLE, State, View, configure
from dominolab.sim.native.bits import count_bits, has_bit, leading_zeros, lowest_bit
from dominolab.sim.native.jit import inline, step

__all__ = ["State", "apply", "configure", "deal", "intervene", "list_moves", "winners"]

DRAW, PASS = 256, 257
PLAYED, DREW, PASSED = range(3)
BY_LOT = -1

winners = best_seats


@inline
def deal(state: State) -> None:
    reset_table(state.seen)
    _deal_hand(state, 0)


@step
def _deal_hand(state: State, leader: int) -> None:
    view = state.seen
    for tile in range(view.rules.tiles):
        state.deck[tile] = tile
    shuffle(state.stream, state.deck, 0, view.rules.tiles)
    lot = below(state.stream, view.players)  # drawn even if unused, so that later deals never depend on the play
    view.counts[names.HANDS] += 1
    view.seat = lot if leader == BY_LOT else leader
    _lay_out(state)
    if view.rules.double_opens:
        _find_opening_double(state, lot)
    for seat in range(MAX_PLAYERS):
        view.dealt[seat] = view.held[seat]


@inline
def _lay_out(state: State) -> None:
    """Start a hand from the order of the deck."""
    view, rules = state.seen, state.seen.rules
    for seat in range(view.players):
        hand = 0
        for slot in range(rules.hand_size):
            hand |= 1 << state.deck[seat * rules.hand_size + slot]
        state.hands[seat], view.held[seat], view.shunned[seat] = hand, rules.hand_size, 0
    view.boneyard, view.unplayed = rules.tiles - view.players * rules.hand_size, (1 << rules.tiles) - 1
    view.events = view.ruled_out = 0
    view.hand = state.hands[view.seat]
    reset_board(view.board, rules.spinner, ANY_TILE)


@inline
def _all_hands(state: State) -> int:
    return state.hands[0] | state.hands[1] | state.hands[2] | state.hands[3]


@inline
def _draw_tile(state: State, seat: int) -> None:
    view = state.seen
    state.hands[seat] |= 1 << state.deck[view.rules.tiles - view.boneyard]
    view.boneyard -= 1
    view.held[seat] += 1


@step
def _find_opening_double(state: State, first_to_draw: int) -> None:
    view, seat = state.seen, first_to_draw
    none_dealt = not _all_hands(state) & DOUBLES
    while not _all_hands(state) & DOUBLES:
        _draw_tile(state, seat)
        seat = next_seat(view, seat)
    double = 63 - leading_zeros(_all_hands(state) & DOUBLES)
    view.ruled_out = DOUBLES & (~(1 << double) if none_dealt else -2 << double)
    view.board.open_tiles = view.board.takes[0] = 1 << double
    view.seat = 0
    while not has_bit(state.hands[view.seat], double):
        view.seat += 1
    while view.hands_dealt == 1 and view.seat > 0:
        # Seats are numbered from the first opener.
        view.seat -= 1
        for seat in range(view.players - 1):
            state.hands[seat], state.hands[seat + 1] = state.hands[seat + 1], state.hands[seat]
            view.held[seat], view.held[seat + 1] = view.held[seat + 1], view.held[seat]
    view.hand = state.hands[view.seat]


@inline
def _has_boneyard(view: View) -> bool:
    return (view.boneyard > 0) & (view.rules.drawing != NO_DRAWING)


@inline
def may_draw(view: View) -> bool:
    by_choice = (view.rules.drawing == OPTIONAL) & (view.board.laid > 0) & (view.banned[view.seat] == 0)
    return _has_boneyard(view) & (by_choice | (view.hand & view.board.open_tiles == 0))


@inline
def pips_of(tiles: int) -> int:
    pips = 0
    for bit in range(len(PIP_BITS)):
        pips += count_bits(tiles & PIP_BITS[bit]) << bit
    return pips


@inline
def _score(view: View, seat: int, points: int) -> bool:
    """Add points to a side, and say whether that wins the match."""
    view.scores[seat] += points
    if view.sides < view.players:
        view.scores[seat ^ 2] += points
    return 0 < view.rules.target <= view.scores[seat]


@inline
def apply(state: State, move: int) -> bool:
    """Make a move if it is legal, and say whether it was."""
    view, seat, board = state.seen, state.seen.seat, state.seen.board
    can_play = view.hand & board.open_tiles != 0
    if 0 <= move < DRAW and has_bit(view.hand & board.takes[move & 3], move >> 2):
        tile = move >> 2
        _log(view, PLAYED, tile)
        place(board, tile, move & 3)
        state.hands[seat] ^= 1 << tile
        view.unplayed ^= 1 << tile
        view.held[seat] -= 1
        view.counts[names.TILES_PLAYED] += 1
        view.over = _score(view, seat, view.rules.points[board.total])
    elif move == DRAW and may_draw(view):
        _log(view, DREW, board.open_tiles)
        _draw_tile(state, seat)
        view.shunned[seat] = board.open_tiles
        view.counts[names.DRAWS] += 1
        view.counts[names.CHOSEN_DRAWS] += can_play
    elif move == PASS and not can_play and not _has_boneyard(view):
        _log(view, PASSED, board.open_tiles)
        view.shunned[seat] |= board.open_tiles
        view.counts[names.PASSES] += 1
    else:
        return False
    view.turn += 1
    blocked = (_all_hands(state) & board.open_tiles == 0) & (not _has_boneyard(view))
    if (blocked | (view.held[seat] == 0)) and not view.over:
        _close_hand(state)
        return True
    if not (move == DRAW and view.rules.drawing == UNTIL_PLAYABLE):
        view.seat = next_seat(view, seat)
    view.hand = state.hands[view.seat]
    return True


@inline
def _log(view: View, action: int, detail: int) -> None:
    view.log[view.events] = detail << 4 | action << 2 | view.seat
    view.events += 1


@inline
def _side_pips(state: State, seat: int) -> int:
    partner = state.hands[seat ^ 2] if state.seen.sides < state.seen.players else 0
    return pips_of(state.hands[seat] | partner)


@step
def _close_hand(state: State) -> None:
    view, rules = state.seen, state.seen.rules
    went_out = view.held[view.seat] == 0
    scorer, own_pips, is_alone = view.seat, _side_pips(state, view.seat), True
    if not went_out:
        view.counts[names.BLOCKED] += 1
        own_pips = 1 << 30
        for side in range(view.sides):
            pips = _side_pips(state, side)
            is_alone = pips < own_pips or (is_alone and pips > own_pips)
            scorer, own_pips = side if pips < own_pips else scorer, min(pips, own_pips)
    bonus = (2 * (pips_of(_all_hands(state)) - own_pips) + rules.rounding) // (2 * rules.rounding) * rules.rounding
    view.over = _score(view, scorer, bonus * is_alone) or rules.target == 0
    if not view.over:
        view.hands_dealt += 1
        _deal_hand(state, view.seat if went_out else BY_LOT)


@inline
def list_moves(view: View, moves: list[int]) -> int:
    """Write the distinct legal moves, and give their number."""
    return list_moves_with(view, view.hand & view.board.open_tiles, moves)


@inline
def list_moves_with(view: View, tiles: int, moves: list[int]) -> int:
    """The plays of some of the tiles that can be played, and the draw or pass."""
    count = 0
    while tiles:
        tile = lowest_bit(tiles)
        tiles &= tiles - 1
        for arm in range(ARMS):
            moves[count] = tile << 2 | arm
            count += has_bit(view.board.takes[arm], tile)
    can_draw = may_draw(view)
    moves[count] = DRAW if can_draw else PASS
    return count + (can_draw or count == 0)


@step
def intervene(state: State, plan: Plan) -> int:
    """Tiles and openings can be changed only when the lead is free."""
    view, rules = state.seen, state.seen.rules
    if plan.kind == BAN:
        view.banned[plan.seat] = plan.amount
        return 0
    if plan.kind == DEAL_TILE:
        seat = plant_tile(plan, state.deck, rules.tiles, view.players, rules.hand_size)
        _lay_out(state)
        return seat
    slots, case = opening_slots(plan, state.deck, rules.hand_size)
    leads = 0
    for slot in range(rules.hand_size):
        leads |= (slots >> slot & 1) << state.deck[slot]
    view.board.open_tiles = view.board.takes[0] = leads
    return case
