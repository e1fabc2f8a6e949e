"""Turns, rounds and the end of the game: the kernels behind the methods of `TileGame`."""

from dominolab.sim.core.streams import below
from dominolab.sim.native.bits import widen
from dominolab.sim.native.faults import CodeFault, GameFault
from dominolab.sim.native.pointers import clear
from dominolab.sim.one_file.limits import LARGEST_NUMBER, MOST_AREAS
from dominolab.sim.one_file.storage.operations import operation
from dominolab.sim.one_file.storage.state import View, layout_of, note_changing

# What `TileGame._run` can be asked to do.
SET_UP, LIST_MOVES, MAKE_MOVE, ADD_CHIPS, RATE = range(5)
# What a game can read of its progress.
SEAT, PLAYERS, TURN, ROUND, OFFERED, IS_OVER, HAS_CHOSEN_SEAT = range(7)


@operation
def read_progress(view: View, what: int) -> int:
    flags = int(view.over), int(view.has_chosen_seat)
    return (view.seat, view.players, view.turn, view.rounds_begun, view.offered, flags[0], flags[1])[what]


@operation
def write_seat(view: View, seat: int) -> None:
    note_changing(view)
    if not 0 <= seat < view.players:
        raise CodeFault("the turn goes to a seat that is not there. Seats run from 0 to self.players - 1")
    view.has_chosen_seat = True
    view.seat = seat


@operation
def begin_task(view: View, task: int) -> None:
    view.is_listing = task == LIST_MOVES
    if task == LIST_MOVES:
        view.offered = view.kinds_offered = 0
        clear(view.offer_filter)
    elif task == MAKE_MOVE:
        view.keeps_turn = view.began_round = view.has_chosen_seat = False
        view.secret_from = 0
        view.mover = view.seat
    elif task == SET_UP:
        view.rounds_begun = view.moves_made = view.tiles_laid = view.winners = 0
        begin_round(view)


@operation
def begin_round(view: View) -> None:
    """Put every tile and number back as it was declared. After the first round, leave those that last."""
    note_changing(view)
    layout = layout_of(view)
    is_first = view.rounds_begun == 0
    for index in range(layout.numbers_used):
        if is_first or not layout.numbers[index].lasts:
            view.numbers[index] = layout.first_numbers[index]
            view.numbers_unknown_to[index] = 0
    for cell in range(layout.cells_used):
        view.cells[cell] = layout.first_cells[cell]
    view.seats_with_clues = view.seat = 0
    view.last_pool = MOST_AREAS
    view.rounds_begun += 1
    view.began_round = True


@operation
def keep_turn(view: View) -> None:
    note_changing(view)
    view.keeps_turn = True


@operation
def count_turn(view: View) -> bool:
    """After a move: count the turn if it is over, and return whether it is now to pass on."""
    if view.over or view.began_round:
        view.turn += 1
        return False
    is_kept = view.keeps_turn and view.seat == view.mover
    view.turn += not is_kept
    return not is_kept


@operation
def end_game(view: View) -> None:
    note_changing(view)
    view.over = True


@operation
def standing(view: View, seat: int) -> int:
    """The seat's score, signed so that more is better."""
    return view.direction * widen(view.scores[seat])


@operation
def add_winner(view: View, seat: int) -> None:
    for partner in range(seat % view.sides, view.players, view.sides):
        view.winners |= 1 << partner


@operation
def share_win_if_nobody_has_it(view: View) -> None:
    """A game that no side wins is a draw. Only a side that plays alone can simply lose."""
    if view.winners == 0 and view.sides > 1:
        view.winners = (1 << view.players) - 1


@operation
def roll(view: View, sides: int) -> int:
    note_changing(view)
    if not 1 <= sides <= LARGEST_NUMBER:
        raise CodeFault("a die has from 1 to a million sides")
    view.has_peeked = True
    return 1 + below(view.stream, sides)


@operation
def give_rating(view: View, rating: float) -> None:
    if rating != rating:
        raise GameFault("a heuristic gave a rating that is not a number")
    view.rating = rating
