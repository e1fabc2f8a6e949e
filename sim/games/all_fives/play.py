"""The `Mechanics` of All Fives, for a hand or a match. A move is DRAW, PASS, or 4 times a tile plus an arm."""

from dominolab.sim.core.compiled_intervention import (
    BAN,
    DEAL_TILE,
    OPEN_BLANK,
    OPEN_NUMBERED,
    RESHUFFLE,
    CompiledIntervention,
    opening_slots,
    plant_tile,
    reshuffle,
)
from dominolab.sim.core.state import add_points, best_seats, next_seat
from dominolab.sim.games.all_fives import counts
from dominolab.sim.games.all_fives.board import ARMS, place, restrict_lead, total_after
from dominolab.sim.games.all_fives.closing import close_hand, reaches_target
from dominolab.sim.games.all_fives.dealing import all_hands, draw_tile
from dominolab.sim.games.all_fives.dealing import deal as deal
from dominolab.sim.games.all_fives.dealing import lay_out as lay_out
from dominolab.sim.games.all_fives.dealing import next_hand as next_hand
from dominolab.sim.games.all_fives.dealing import show_hand as show_hand
from dominolab.sim.games.all_fives.state import State, View
from dominolab.sim.games.all_fives.state import configure as configure
from dominolab.sim.native.bits import bit_at, has_bit, lowest_bit, without_lowest
from dominolab.sim.native.jit import inline, step

DRAW, PASS = 256, 257
PLAYED, DREW, PASSED = range(3)

winners = best_seats


@inline
def placement(tile: int, arm: int) -> int:
    return (tile << 2) | arm


@inline
def unpack(move: int) -> tuple[int, int]:
    """The tile and the arm."""
    return move >> 2, move & 3


@inline
def is_placement(move: int) -> bool:
    return move < DRAW


@inline
def points_of(view: View, move: int) -> int:
    tile, arm = unpack(move)
    return view.rules.points[total_after(view.board, tile, arm)] if is_placement(move) else 0


@inline
def scored(view: View, move: int) -> int:
    return move


@inline
def has_boneyard(view: View) -> bool:
    return view.boneyard > view.rules.reserve


@inline
def may_draw(view: View) -> bool:
    by_choice = view.rules.draws_by_choice & (view.board.laid > 0) & (view.banned[view.seat] == 0)
    return has_boneyard(view) & (by_choice | (view.hand & view.board.open_tiles == 0))


@inline
def apply(state: State, move: int) -> bool:
    view = state.seat_view
    seat = state.seat_view.seat
    board = state.seat_view.board
    can_play = view.hand & board.open_tiles != 0
    tile, arm = unpack(move)
    if 0 <= move < DRAW and has_bit(view.hand & board.takes[arm], tile):
        _log(view, PLAYED, tile)
        place(board, tile, arm)
        state.hands[seat] ^= 1 << tile
        view.unplayed ^= 1 << tile
        view.held[seat] -= 1
        state.counts[counts.TILES_PLAYED] += 1
        add_points(state, seat, counts.END_POINTS, view.rules.points[board.total])
    elif move == DRAW and may_draw(view):
        _log(view, DREW, board.open_tiles)
        draw_tile(state, seat)
        view.shunned[seat] = board.open_tiles
        state.counts[counts.DRAWS] += 1
        state.counts[counts.CHOSEN_DRAWS] += can_play
    elif move == PASS and not can_play and not has_boneyard(view):
        _log(view, PASSED, board.open_tiles)
        view.shunned[seat] |= board.open_tiles
        state.counts[counts.PASSES] += 1
    else:
        return False
    view.turn += 1
    view.over = reaches_target(view, seat)
    blocked = (all_hands(state) & board.open_tiles == 0) & (not has_boneyard(view))
    if (blocked | (view.held[seat] == 0)) and not view.over:
        close_hand(state)
        return True
    if not (move == DRAW and view.rules.draw_keeps_turn):
        view.seat = next_seat(view, seat)
    show_hand(state)
    return True


@inline
def _log(view: View, action: int, detail: int) -> None:
    view.log[view.events] = (detail << 4) | (action << 2) | view.seat
    view.events += 1


@inline
def logged(view: View, event: int) -> tuple[int, int, int]:
    """Unpack an entry of the log into (seat, action, detail): the tile played, or the mask of tiles that fitted."""
    return view.log[event] & 3, (view.log[event] >> 2) & 3, view.log[event] >> 4


@inline
def list_moves(view: View, moves: list[int]) -> int:
    return list_moves_with(view, view.hand & view.board.open_tiles, moves)


@inline
def list_moves_with(view: View, tiles: int, moves: list[int]) -> int:
    """Write to `moves` the plays of the mask `tiles`, and any legal draw or pass. Returns how many there are."""
    count = 0
    while tiles:
        tile = lowest_bit(tiles)
        tiles = without_lowest(tiles)
        for arm in range(ARMS):
            moves[count] = placement(tile, arm)
            count += has_bit(view.board.takes[arm], tile)
    can_draw = may_draw(view)
    moves[count] = DRAW if can_draw else PASS
    return count + (can_draw or count == 0)


@step
def intervene(state: State, intervention: CompiledIntervention) -> int:
    """Carry out `intervention`. One that changes a tile or the opening is valid only if any tile may lead."""
    view = state.seat_view
    rules = state.seat_view.rules
    if intervention.kind == BAN:
        view.banned[intervention.seat] = intervention.amount
        return 0
    if intervention.kind == RESHUFFLE:
        reshuffle(intervention, state.stream, state.deck, rules.tiles - view.boneyard, rules.tiles)
        return 0
    if intervention.kind == DEAL_TILE:
        seat = plant_tile(intervention, state.deck, rules.tiles, view.players, rules.hand_size)
        lay_out(state)
        return seat
    if intervention.kind not in (OPEN_BLANK, OPEN_NUMBERED):
        raise ValueError("All Fives has no such intervention")
    slots, case = opening_slots(intervention, state.deck, rules.hand_size)
    leads = 0
    for slot in range(rules.hand_size):
        leads |= bit_at(slots, slot) << state.deck[slot]
    restrict_lead(view.board, leads)
    return case
