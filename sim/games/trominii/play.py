"""The course of a game of Trominii.

A move is PASS or a placement:   bits 20+ points | 10-17 kind of piece | 0-9 cell
"""

from dominolab.sim.core.hidden import note_played
from dominolab.sim.core.plan import BAN, DEAL_TILE, Plan, opening_slots, plant_tile
from dominolab.sim.core.streams import shuffle
from dominolab.sim.core.table import best_seats, next_seat, reset_table
from dominolab.sim.games.trominii import description as names
from dominolab.sim.games.trominii.board import ROWS, WILD, is_legal, legal_cells, place, points, reset_board
from dominolab.sim.games.trominii.rules import MAX_RACK
from dominolab.sim.games.trominii.state import WORDS, State, View, configure
from dominolab.sim.native import wide
from dominolab.sim.native.bits import has_bit, lowest_bit
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import clear

__all__ = ["State", "apply", "configure", "deal", "intervene", "list_moves", "winners"]

PASS = 1 << 18
POINTS_SHIFT = 20

winners = best_seats


@inline
def placement(kind: int, cell: int, score: int) -> int:
    return score << POINTS_SHIFT | kind << 10 | cell


@inline
def unpack(move: int) -> tuple[int, int]:
    """The kind of piece, and the cell."""
    return move >> 10 & 255, move & 1023


@inline
def corners_of(view: View, kind: int) -> tuple[int, int, int]:
    corners = view.rules.corners[kind]
    return corners[0] + 0, corners[1] + 0, corners[2] + 0


@step
def deal(state: State) -> None:
    rules = state.seen.rules
    for copy in range(rules.pieces):
        state.deck[copy] = rules.kind_of[copy]
    shuffle(state.stream, state.deck, 0, rules.pieces)
    _lay_out(state)


@step
def _lay_out(state: State) -> None:
    """Start a game from the order of the deck."""
    view, rules = state.seen, state.seen.rules
    reset_table(view)
    reset_board(view.board, rules.table)
    clear(view.barred)
    view.passes_in_a_row = view.has_passed = 0
    view.bag_size = rules.pieces - view.players * rules.rack_size
    for kind in range(rules.kinds):
        view.unplayed[kind] = rules.copies[kind]
    for word in range(WORDS):
        view.unplayed_set[word] = -1
    for seat in range(view.players):
        view.held[seat] = rules.rack_size
        for slot in range(rules.rack_size):
            state.hands[seat][slot] = state.deck[seat * rules.rack_size + slot]
    _show_hand(state)


@inline
def _show_hand(state: State) -> None:
    view, rack = state.seen, state.hands[state.seen.seat]
    repeats = 0
    for slot in range(MAX_RACK):
        view.hand[slot] = rack[slot]
    for slot in range(MAX_RACK):
        for earlier in range(MAX_RACK):
            repeats |= ((rack[slot] == rack[earlier]) & (earlier < slot)) << slot
    view.playable = (1 << view.held[view.seat]) - 1 & ~repeats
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
    return wide.busy_words(legal_cells(view.board, right, first, second)) != 0


@step
def apply(state: State, move: int) -> bool:
    """Make a move if it is legal, and say whether it was."""
    view = state.seen
    if not (_pass(view) if move == PASS else _play(state, move)):
        return False
    view.turn += 1
    all_played = view.counts[names.PIECES_PLAYED] == view.rules.pieces
    view.counts[names.JAMMED] = view.passes_in_a_row == view.players
    view.over = all_played or view.passes_in_a_row == view.players
    view.seat = next_seat(view, view.seat)
    _show_hand(state)
    return True


@inline
def _pass(view: View) -> bool:
    held = view.held[view.seat]
    for slot in range(held):
        if _fits_anywhere(view, view.hand[slot]):
            return False
    for kind in range(view.rules.kinds):
        if held and view.unplayed[kind] and _fits_anywhere(view, kind):
            view.barred[view.seat][kind] = held
    view.has_passed |= 1 << view.seat
    view.passes_in_a_row += 1
    view.counts[names.PASSES] += 1
    return True


@inline
def _play(state: State, move: int) -> bool:
    view, seat = state.seen, state.seen.seat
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
    view.counts[names.PIECES_PLAYED] += 1
    view.counts[names.SCORING_PLAYS] += score > 0
    view.counts[names.WILD_PLAYS] += max(right, first, second) == WILD
    view.passes_in_a_row = 0
    view.unplayed[kind] -= 1
    copy = view.rules.first_copy[kind] + view.unplayed[kind]
    view.unplayed_set[copy >> 6] ^= 1 << (copy & 63)
    if has_bit(view.has_passed, seat):
        note_played(view.barred[seat], view.rules.kinds, kind)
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
    """Write the distinct legal moves, and give their number."""
    count = 0
    for slot in range(MAX_RACK):
        if not has_bit(view.playable, slot):
            continue
        right, first, second = corners_of(view, view.hand[slot])
        wide.store(view.board.spare, legal_cells(view.board, right, first, second))
        for y in range(ROWS):
            cells = view.board.spare[y]
            while cells:
                cell = y << 6 | lowest_bit(cells)
                cells &= cells - 1
                moves[count] = placement(view.hand[slot], cell, points(view.board, right, first, second, cell))
                count += 1
    if count == 0:
        moves[0] = PASS
    return max(count, 1)


@step
def intervene(state: State, plan: Plan) -> int:
    view = state.seen
    if plan.kind == DEAL_TILE:
        seat = plant_tile(plan, state.deck, view.rules.pieces, view.players, view.rules.rack_size)
        _lay_out(state)
        return seat
    if plan.kind == BAN:
        view.banned[plan.seat] = plan.amount
        _show_hand(state)
        return 0
    slots, case = opening_slots(plan, view.hand, view.held[0])
    view.playable &= slots
    return case
