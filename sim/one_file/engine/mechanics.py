"""The `Mechanics` of games in one file. The moves on offer are listed once, as soon as a position arises."""

from typing import TYPE_CHECKING

from dominolab.sim.core.counts import PLAIN_POINTS
from dominolab.sim.core.moves import without_score
from dominolab.sim.core.state import best_seats, start_game
from dominolab.sim.native.bits import has_bit, widen
from dominolab.sim.native.faults import GameFault
from dominolab.sim.native.jit import inline, step
from dominolab.sim.one_file.engine.calling import run, try_to_run
from dominolab.sim.one_file.engine.clues import may_give_clues, note_clues
from dominolab.sim.one_file.engine.counts import CHOSEN, MADE, OPTIONAL, WON
from dominolab.sim.one_file.engine.intervening import intervene as intervene
from dominolab.sim.one_file.engine.offering import is_optional, list_offers, try_to_list_offers
from dominolab.sim.one_file.engine.trials import expected_points
from dominolab.sim.one_file.limits import LONGEST_GAME
from dominolab.sim.one_file.storage.offers import is_offered, kind_of_move
from dominolab.sim.one_file.storage.state import State, View, layout_of
from dominolab.sim.one_file.storage.turns import MAKE_MOVE, SET_UP

if TYPE_CHECKING:
    from dominolab.sim.one_file.rules import OneFileRules

_ENDLESS = f"it has not ended after {LONGEST_GAME:,} moves. Call self.end_game() when it is over, or if it is stuck"


def configure(state: State, rules: "OneFileRules") -> None:
    state.seat_view.layout = rules.compiled_layout(int(state.seat_view.players))


@step
def deal(state: State) -> None:
    start_game(state)
    view = state.seat_view
    view.observer = 0
    view.is_guess = False
    view.stream.position = state.stream.position
    run(view, SET_UP, 0, 0)
    _go_on(state)


@step
def apply(state: State, move: int) -> bool:
    view = state.seat_view
    move = without_score(move)
    if not is_offered(view, move):
        return False
    kind = kind_of_move(view, move)
    _count_move(state, kind)
    if not state.skips_clues and may_give_clues(view, kind):
        note_clues(view, kind)
    view.moves_made += 1
    if not view.is_guess:
        run(view, MAKE_MOVE, move, 0)
    elif not (try_to_run(view, MAKE_MOVE, move, 0) and (view.over or _can_go_on(view))):
        _stop_guess(view)
    _go_on(state)
    return True


@inline
def _can_go_on(view: View) -> bool:
    """For a guess, which lists its moves here."""
    return view.moves_made < LONGEST_GAME and try_to_list_offers(view)


@inline
def _stop_guess(view: View) -> None:
    """End a playout in which the game's code has failed, since it began with an impossible guess."""
    view.over = True
    view.turn += 1
    view.observer = 0
    view.winners = best_seats(view) if view.sides > 1 else 0


@inline
def _count_move(state: State, kind: int) -> None:
    view = state.seat_view
    state.counts[MADE + kind] += 1
    if is_optional(view, kind):
        state.counts[CHOSEN + kind] += 1
        for each in range(layout_of(view).kinds_of_move):
            state.counts[OPTIONAL + each] += has_bit(view.kinds_offered, each)


@inline
def _go_on(state: State) -> None:
    """Bring the statistics up to date, and list the next moves."""
    view = state.seat_view
    for seat in range(view.players):
        state.counts[PLAIN_POINTS + seat] = view.scores[seat] - state.start_points[seat]
    if view.over:
        view.offered = 0
        state.counts[WON] = view.winners & 1
        layout = layout_of(view)
        for index in range(layout.numbers_used):
            if layout.numbers[index].reported_at:
                state.counts[layout.numbers[index].reported_at] = view.numbers[index]
    elif view.moves_made >= LONGEST_GAME:
        raise GameFault(_ENDLESS)
    elif not view.is_guess:
        list_offers(view)


@inline
def list_moves(view: View, moves: list[int]) -> int:
    for index in range(view.offered):
        moves[index] = view.offers[index]
    return view.offered


@inline
def points_of(view: View, move: int) -> int:
    return expected_points(view, without_score(move))


@inline
def winners(view: View) -> int:
    return widen(view.winners)


@inline
def show_hand(state: State) -> None:
    """The view has every hand already."""


@inline
def lay_out(state: State) -> None:
    raise ValueError("a game in one file is dealt only from a seed")


@inline
def next_hand(state: State) -> None:
    """A game starts its own further rounds, within a move."""


@inline
def is_placement(move: int) -> bool:
    return True


@inline
def scored(view: View, move: int) -> int:
    return move
