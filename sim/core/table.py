"""The records that every game shares with the game loop and the strategies."""

from dominolab.sim.core.lottery import Lottery
from dominolab.sim.core.streams import Stream
from dominolab.sim.native.jit import inline
from dominolab.sim.native.pointers import clear
from dominolab.sim.native.record import Record, array

MAX_SEATS = 8
MAX_MOVES = 8000  # the most is Trominii's: 8 pieces on 900 cells
MAX_FEATURES = 48
MAX_COUNTS = 48
MAX_CANDIDATES = 16


class Table(Record):
    """The start of every game's view: what the seat to move may know, and nothing else."""

    players: int
    sides: int  # seats that are equal modulo this are partners
    direction: int  # +1 if the highest score wins, -1 if the lowest
    seat: int
    turn: int  # turns finished
    over: bool
    hands_dealt: int
    scores: list[int] = array("i4", MAX_SEATS)
    banned: list[int] = array("i1", MAX_SEATS)  # by seat: a mask of the game's mechanisms
    counts: list[int] = array("i4", MAX_COUNTS)  # what happened, for the game's metrics


class Search(Record):
    budget: int
    slack: int
    breadth: int
    horizon: int
    trust: float
    doubt: float
    win_points: float
    plain_player: int  # address of greedy


class Mind(Record):
    """One seat's strategy: its code, its parameters and its working space."""

    boards: list[list[int]] = array("i8", 8, 16)  # a wide bitboard for each tile in a hand
    decide: int  # address of a function (view, mind, spare state) -> move
    blunder: int  # address of the function that chooses instead, with probability `noise`
    adviser: int  # address of what `decide` leans on: a user's rating function, or search's quick player
    noise: float
    search: Search
    shortlists: bool  # else every legal move is rated
    slack: int  # how many points worse than the best a move may be, and still be on the shortlist
    listed: int  # how many of `moves` have `ratings`
    stream: Stream
    considering: int  # the move being rated, to explain a user's exception
    weights: list[float] = array("f8", MAX_FEATURES)
    candidates: list[int] = array("i8", MAX_CANDIDATES)
    outcomes: list[float] = array("f8", MAX_CANDIDATES)
    moves_before: list[int] = array("i8", 8)  # by place in the hand
    lotteries: list[Lottery] = array(Lottery, 2)
    moves: list[int] = array("i8", MAX_MOVES)
    ratings: list[float] = array("f8", MAX_MOVES)
    tied: list[int] = array("i8", MAX_MOVES)  # the moves with the best rating


@inline
def reset_table(view: Table) -> None:
    view.seat = view.turn = 0
    view.hands_dealt = 1
    view.over = False
    clear(view.scores)
    clear(view.banned)
    clear(view.counts)


@inline
def next_seat(view: Table, seat: int) -> int:
    return seat + 1 if seat + 1 < view.players else 0


@inline
def best_seats(view: Table) -> int:
    """A mask of the seats with the best score."""
    best = view.direction * view.scores[0]
    for seat in range(1, view.players):
        best = max(best, view.direction * view.scores[seat])
    seats = 0
    for seat in range(view.players):
        seats |= (view.direction * view.scores[seat] == best) << seat
    return seats


@inline
def margin(view: Table, seat: int) -> int:
    """How many points a seat is ahead of its best opponent."""
    rival = -(1 << 30)
    for other in range(view.players):
        if other != seat and abs(other - seat) != view.sides:
            rival = max(rival, view.direction * view.scores[other])
    return view.direction * view.scores[seat] - rival
