"""The `Mechanics` of Trominii.

A move is PASS or a placement:   bits 10-17 kind of piece | 0-9 cell
"""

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
from dominolab.sim.core.hidden import note_lacking, note_played
from dominolab.sim.core.moves import with_score
from dominolab.sim.core.state import best_seats, next_seat, start_game
from dominolab.sim.core.streams import shuffle
from dominolab.sim.games.trominii import counts
from dominolab.sim.games.trominii.board import (
    WILD,
    cell_at,
    is_legal,
    legal_cells,
    new_cells,
    place,
    points,
    reset_board,
)
from dominolab.sim.games.trominii.rules import MAX_RACK
from dominolab.sim.games.trominii.state import State, View
from dominolab.sim.games.trominii.state import configure as configure
from dominolab.sim.native import lanes, wide
from dominolab.sim.native.bits import has_bit, low_bits, lowest_bit, widen, without_lowest
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import clear, copy_array

PASS = 1 << 18

winners = best_seats
_rack = lanes.loader("i2", MAX_RACK)


@inline
def placement(kind: int, cell: int) -> int:
    return (kind << 10) | cell


@inline
def unpack(move: int) -> tuple[int, int]:
    """The kind of piece, and the cell."""
    return (move >> 10) & 255, move & 1023


@inline
def corners_of(view: View, kind: int) -> tuple[int, int, int]:
    corners = view.rules.corners[kind]
    return widen(corners[0]), widen(corners[1]), widen(corners[2])


@inline
def is_placement(move: int) -> bool:
    return move != PASS


@inline
def points_of(view: View, move: int) -> int:
    kind, cell = unpack(move)
    right, first, second = corners_of(view, kind)
    return points(view.board, right, first, second, cell) if move != PASS else 0


@inline
def scored(view: View, move: int) -> int:
    return with_score(move, points_of(view, move))


@inline
def next_hand(state: State) -> None:
    """Do nothing, since a game has only one hand."""


@step
def deal(state: State) -> None:
    rules = state.seat_view.rules
    for copy in range(rules.pieces):
        state.deck[copy] = rules.kind_of[copy]
    shuffle(state.stream, state.deck, 0, rules.pieces)
    lay_out(state)


@step
def lay_out(state: State) -> None:
    """Start a game from the order of the deck."""
    view = state.seat_view
    rules = state.seat_view.rules
    start_game(state)
    reset_board(view.board, rules.table)
    view.passes_in_a_row = view.has_passed = view.laid = 0
    view.bag_size = rules.pieces - view.players * rules.rack_size
    for kind in range(rules.kinds):
        view.unplayed[kind] = rules.copies[kind]
    copy_array(view.unplayed_set, rules.in_set)
    for seat in range(view.players):
        view.held[seat] = rules.rack_size
        view.last_moves[seat] = PASS
        for slot in range(rules.rack_size):
            state.hands[seat][slot] = state.deck[seat * rules.rack_size + slot]
    show_hand(state)


@inline
def show_hand(state: State) -> None:
    view = state.seat_view
    rack = state.hands[state.seat_view.seat]
    pieces = _rack(rack)
    lanes.store(view.hand, pieces)
    playable = low_bits(view.held[view.seat])
    for slot in range(MAX_RACK - 1):  # of identical pieces, only the first is playable
        playable &= lanes.differing_lanes(pieces, lanes.filled(pieces, rack[slot])) | low_bits(slot + 1)
    view.playable = playable
    if view.banned[view.seat]:
        _hold_back_wilds(view)


@step
def _hold_back_wilds(view: View) -> None:
    others = 0
    for slot in range(view.held[view.seat]):
        others |= (WILD not in corners_of(view, view.hand[slot]) and _fits_anywhere(view, view.hand[slot])) << slot
    if others:
        view.playable &= others


@step
def _fits_anywhere(view: View, kind: int) -> bool:
    right, first, second = corners_of(view, kind)
    return wide.nonzero_words(legal_cells(view.board, right, first, second)) != 0


@step
def apply(state: State, move: int) -> bool:
    view = state.seat_view
    if not (_pass(state) if move == PASS else _play(state, move)):
        return False
    view.turn += 1
    state.counts[counts.JAMMED] = view.passes_in_a_row == view.players
    view.over = view.laid == view.rules.pieces or view.passes_in_a_row == view.players
    view.seat = next_seat(view, view.seat)
    show_hand(state)
    return True


@inline
def _pass(state: State) -> bool:
    view = state.seat_view
    held = view.held[view.seat]
    for slot in range(held):
        if _fits_anywhere(view, view.hand[slot]):
            return False
    if not has_bit(view.has_passed, view.seat):
        clear(view.clues[view.seat])
    for kind in range(view.rules.kinds):
        if held and view.unplayed[kind] and _fits_anywhere(view, kind):
            note_lacking(view.clues[view.seat], kind, held)
    view.has_passed |= 1 << view.seat
    view.passes_in_a_row += 1
    view.last_moves[view.seat] = PASS
    state.counts[counts.PASSES] += 1
    return True


@inline
def _play(state: State, move: int) -> bool:
    view = state.seat_view
    seat = state.seat_view.seat
    kind, cell = unpack(move)
    slots = 0
    for slot in range(MAX_RACK):
        slots |= (view.hand[slot] == kind) << slot
    if not slots & view.playable:
        return False
    right, first, second = corners_of(view, kind)
    if not is_legal(view.board, right, first, second, cell):
        return False
    score = points(view.board, right, first, second, cell)
    place(view.board, right, first, second, cell)
    view.scores[seat] += score
    view.last_moves[seat] = with_score(placement(kind, cell), score)
    view.laid += 1
    state.counts[counts.PLAY_POINTS + seat] += score
    state.counts[counts.PIECES_PLAYED] = view.laid
    state.counts[counts.SCORING_PLAYS] += score > 0
    state.counts[counts.WILD_PLAYS] += max(right, first, second) == WILD
    view.passes_in_a_row = 0
    view.unplayed[kind] -= 1
    copy = view.rules.first_copy[kind] + view.unplayed[kind]
    view.unplayed_set[copy >> 6] ^= 1 << (copy & 63)
    if has_bit(view.has_passed, seat):
        note_played(view.clues[seat], kind, view.held[seat])
    slot = lowest_bit(slots & view.playable)
    if view.bag_size:
        state.hands[seat][slot] = state.deck[view.rules.pieces - view.bag_size]
        view.bag_size -= 1
    else:
        view.held[seat] -= 1
        state.hands[seat][slot] = state.hands[seat][view.held[seat]]
    return True


@step
def list_moves(view: View, moves: list[int]) -> int:
    count = 0
    rows = new_cells().rows
    for slot in range(MAX_RACK):
        if not has_bit(view.playable, slot):
            continue
        right, first, second = corners_of(view, view.hand[slot])
        legal = legal_cells(view.board, right, first, second)
        wide.store(rows, legal)
        busy_rows = wide.nonzero_words(legal)
        while busy_rows:
            y = lowest_bit(busy_rows)
            busy_rows = without_lowest(busy_rows)
            cells = rows[y]
            while cells:
                moves[count] = placement(view.hand[slot], cell_at(y, lowest_bit(cells)))
                cells = without_lowest(cells)
                count = count + 1
    if count == 0:
        moves[0] = PASS
    return max(count, 1)


@step
def intervene(state: State, intervention: CompiledIntervention) -> int:
    view = state.seat_view
    if intervention.kind == DEAL_TILE:
        seat = plant_tile(intervention, state.deck, view.rules.pieces, view.players, view.rules.rack_size)
        lay_out(state)
        return seat
    if intervention.kind == RESHUFFLE:
        reshuffle(intervention, state.stream, state.deck, view.players * view.rules.rack_size, view.rules.pieces)
        return 0
    if intervention.kind == BAN:
        view.banned[intervention.seat] = intervention.amount
        show_hand(state)
        return 0
    if intervention.kind not in (OPEN_BLANK, OPEN_NUMBERED):
        raise ValueError("Trominii has no such intervention")
    slots, case = opening_slots(intervention, view.hand, view.held[0])
    view.playable &= slots
    return case
