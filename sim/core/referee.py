"""Making a move under all the rules, custom ones included. A game without custom rules pays only for one `if`."""

from collections.abc import Callable
from functools import cache

from dominolab.sim.core.compiled_game import Mechanics, OwnRules, OwnState, OwnView
from dominolab.sim.core.counts import CUSTOM_EFFECTS, CUSTOM_POINTS, MAX_SEATS
from dominolab.sim.core.custom import (
    ALLOW,
    FINAL,
    POINTS,
    ask,
    count_forbidden,
    keep_allowed,
    new_move_list,
    remove_forbidden,
    rule_book,
)
from dominolab.sim.core.moves import MoveList, without_score
from dominolab.sim.core.state import BaseState, BaseView, add_points
from dominolab.sim.native.bits import has_bit, select
from dominolab.sim.native.jit import inline, kernel, step
from dominolab.sim.native.pointers import call_for_int, clear


@inline
def list_allowed(game: Mechanics[OwnRules, OwnState, OwnView], view: OwnView, listed: MoveList) -> None:
    """Fill `listed` with the legal moves that no custom rule forbids."""
    listed.count = game.list_moves(view, listed.moves)
    if view.custom:
        remove_forbidden(view, listed)


@inline
def move_in_hand(game: Mechanics[OwnRules, OwnState, OwnView], state: OwnState, move: int) -> bool:
    """Make `move` if it is legal, and return whether it was. If it ends the hand, no next hand is dealt."""
    if state.seat_view.custom:
        return call_for_int(rule_book(state.seat_view).referee, (state, without_score(move))) != 0
    return game.apply(state, move)


@inline
def make_move(game: Mechanics[OwnRules, OwnState, OwnView], state: OwnState, move: int) -> bool:
    """Make `move` if it is legal, and return whether it was. If it ends a hand of a match, the next is dealt."""
    is_legal = move_in_hand(game, state, move)
    if state.seat_view.over:
        game.next_hand(state)
    return is_legal


@cache
def compile_referee(game: Mechanics) -> Callable[[BaseState, int], int]:
    @kernel
    def referee(state: BaseState, move: int) -> int:
        view = state.seat_view
        listed = new_move_list()
        # Only players that obey the rules play sampled games, so the slow check is skipped there.
        if rule_book(view).strikes_out and not state.is_sampled:
            listed.count = game.list_moves(view, listed.moves)
            if not _is_allowed(state, move, listed):
                return 0
        listed.count = 1
        listed.moves[0] = move
        _award(state, POINTS, listed)
        if not game.apply(state, move):
            return 0
        if view.over:
            seat_at_the_end = view.seat
            _award_finals(game, state, listed)
            view.seat = seat_at_the_end
            game.show_hand(state)
            clear(view.custom_scores)
        return 1

    return referee


@inline
def _is_allowed(state: BaseState, move: int, legal: MoveList) -> bool:
    """Whether `move` is in `legal` and the custom rules allow it.

    A rule that allows it but forbids another move is counted as having taken effect.
    """
    view = state.seat_view
    book = rule_book(state.seat_view)
    place = -1
    for index in range(legal.count):
        place = max(place, select(legal.moves[index] == move, index, -1))
    if place < 0:
        return False
    striking = 0
    for number in range(book.count):
        if book.entries[number].kind == ALLOW and count_forbidden(book.entries[number], view, legal):
            if legal.values[place] == 0:
                keep_allowed(view, legal)
                return legal.count == 0  # if none is left, all are allowed
            striking |= 1 << number
    for number in range(book.count):
        state.counts[CUSTOM_EFFECTS + number] += has_bit(striking, number)
    return True


@inline
def _award(state: BaseState, kind: int, asked: MoveList) -> None:
    """Give the seat to move the points from the custom rules of `kind`. All are called before any score changes."""
    view = state.seat_view
    book = rule_book(state.seat_view)
    _note_answers(view, kind, asked, 0)
    for number in range(book.count):
        _count_points(state, view.seat, number, int(asked.values[1 + number]))


@inline
def _award_finals(game: Mechanics, state: BaseState, asked: MoveList) -> None:
    """Give each seat its points from the "final" rules. All are called first, so seat order cannot matter."""
    view = state.seat_view
    rules = rule_book(state.seat_view).count
    for seat in range(view.players):
        view.seat = seat
        game.show_hand(state)
        _note_answers(view, FINAL, asked, seat * rules)
    for seat in range(view.players):
        for number in range(rules):
            _count_points(state, seat, number, int(asked.values[1 + seat * rules + number]))


@step
def _note_answers(view: BaseView, kind: int, asked: MoveList, first: int) -> None:
    """Call each rule of `kind` on the one move in `asked`. Rule n's result goes to `asked.values[1 + first + n]`."""
    book = rule_book(view)
    for number in range(book.count):
        asked.values[0] = 0
        if book.entries[number].kind == kind:
            ask(book.entries[number], view, asked)
        asked.values[1 + first + number] = asked.values[0]


@inline
def _count_points(state: BaseState, seat: int, rule: int, points: int) -> None:
    if points:
        state.counts[CUSTOM_EFFECTS + rule] += 1
        add_points(state, seat, CUSTOM_POINTS + rule * MAX_SEATS, points)
        view = state.seat_view
        for partner in range(seat % view.sides, view.players, view.sides):
            view.custom_scores[partner] += points
