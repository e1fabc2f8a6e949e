"""Playing given moves out to the end of the game, with a row of results for each playout.

Sample n is the same for every move: the same hidden tiles, the same later deals and the same random numbers for each
seat. So the difference between two moves is paired, and no result depends on which thread played it.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from dominolab.sim.core import streams
from dominolab.sim.core.compiled_game import Mechanics, Sampler
from dominolab.sim.core.counts import MAX_COUNTS, MAX_SEATS
from dominolab.sim.core.moves import MoveList, without_score
from dominolab.sim.core.referee import list_allowed
from dominolab.sim.core.state import BaseState, BaseView, are_opponents, share_of_win
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.pointers import clear
from dominolab.sim.native.record import Record, array
from dominolab.strategies.parts.leads import mean_lead
from dominolab.strategies.search.playouts import ENDLESS, FINISHED, Playout, play_out

# The first columns of a row, which are enough to rank moves. The "mover" is the seat whose move is played out.
WIN_SHARE, LEAD, HAND_LEAD = range(3)  # the mover's, at the end of the game; and its lead at the end of this hand
# How many more moves were made: in this hand, with and without hidden tiles; and in the later hands of a match.
MOVES_WITH_HIDDEN, MOVES_WITH_NONE_HIDDEN, MOVES_IN_LATER_HANDS = range(3, 6)
USED_CHANCE = 6  # see `Playout.used_chance`
BASIC_COLUMNS = 7

# Three turns of this hand are followed: the present one, the first that an opponent then has, and the mover's next.
THIS_TURN, REPLY, NEXT_TURN = range(3)
NOT_FOLLOWED = -1
MOVES_KEPT = 8
MAX_PARTS = MAX_COUNTS // MAX_SEATS

# The other columns say how the result came about. Each of these names is the first of several.
TURN_POINTS = BASIC_COLUMNS  # by followed turn: what it added to the score of its seat
TURN_STUCK = TURN_POINTS + 3  # by followed turn: 1 if its seat had no tile to play
TURN_SEAT = TURN_STUCK + 3  # by followed turn: its seat
TURN_START = TURN_SEAT + 3  # by followed turn: how many moves came before it. 0 also for one that never came
FIRST_MOVES = TURN_START + 3  # the first MOVES_KEPT moves
SIDE_SHARES = FIRST_MOVES + MOVES_KEPT  # by side: its win share
PARTS = SIDE_SHARES + MAX_SEATS  # two for each part of the score: the mover's points in this hand; its opponents' mean

IntArray = NDArray[np.int64]
FloatArray = NDArray[np.float64]


class Recorder(Record):
    """What the observer of a playout keeps between moves."""

    is_match: bool  # if not, the whole game counts as one hand, however often it is dealt
    part_count: int
    part_places: list[int] = array("i8", MAX_PARTS)  # in a state's `counts`
    mover: int
    hand: int  # the `hands_dealt` of the position
    is_hand_over: bool
    moves_made: int
    turn: int  # the one under way
    followed: int  # which of the followed turns that is, or NOT_FOLLOWED
    score_before: int  # of its seat
    row: list[float] = array("f8", PARTS + 2 * MAX_PARTS)
    listed: MoveList


@kernel
def sample_key(key: int, sample: int) -> int:
    """The seed with which `Position.sampled` deals sample number `sample` of the playouts under `key`."""
    return streams.branch(key, sample)


@kernel
def play_batch(
    position: BaseState,
    playout: Playout,
    state: BaseState,
    recorder: Recorder,
    key: int,
    tasks: IntArray,
    results: FloatArray,
) -> int:
    """Each task is a move and the number of a sample. It gets as many columns as `results` has room for."""
    start = position.seat_view
    end = state.seat_view
    row = recorder.row
    playout.has_clues = False
    for task in range(len(tasks)):
        seed = streams.branch(key, tasks[task, 1])
        streams.start(state.stream, seed, streams.DEAL, 0)
        for seat in range(start.players):
            streams.start(playout.streams[seat], seed, streams.STRATEGY, seat)
        clear(state.counts)
        _start_recording(recorder, start)
        if play_out(playout, start, tasks[task, 0], state.stream.position) == ENDLESS:
            return ENDLESS
        row[WIN_SHARE] = playout.win_share
        row[LEAD] = mean_lead(end, start.seat)
        row[USED_CHANCE] = playout.used_chance
        for side in range(start.sides):
            row[SIDE_SHARES + side] = share_of_win(end, side, playout.winners)
        for column in range(results.shape[1]):
            results[task, column] = row[column]
    return FINISHED


@cache
def compile_observer(game: Mechanics, sampler: Sampler) -> Callable[[BaseState, Recorder, int], int]:
    @kernel
    def observe(state: BaseState, recorder: Recorder, move: int) -> int:
        view = state.seat_view
        row = recorder.row
        if recorder.moves_made < MOVES_KEPT:
            row[FIRST_MOVES + recorder.moves_made] = without_score(move)
        recorder.moves_made += 1
        if not recorder.is_hand_over:
            recorder.is_hand_over = view.over or (recorder.is_match and view.hands_dealt != recorder.hand)
            _follow_turns(game, recorder, view)
            if recorder.is_hand_over:
                _record_hand(recorder, state)
        if not recorder.is_hand_over:
            row[MOVES_WITH_NONE_HIDDEN if sampler.nothing_hidden(view) else MOVES_WITH_HIDDEN] += 1
        elif not view.over:
            row[MOVES_IN_LATER_HANDS] += 1
        return 0

    return observe


@inline
def _start_recording(recorder: Recorder, start: BaseView) -> None:
    clear(recorder.row)
    recorder.mover = start.seat
    recorder.hand = start.hands_dealt
    recorder.is_hand_over = False
    recorder.moves_made = 0
    recorder.turn = start.turn
    _follow(recorder, start, THIS_TURN)


@inline
def _follow(recorder: Recorder, view: BaseView, which: int) -> None:
    recorder.followed = which
    recorder.score_before = view.scores[view.seat]
    recorder.row[TURN_SEAT + which] = view.seat
    recorder.row[TURN_START + which] = recorder.moves_made


@inline
def _follow_turns(game: Mechanics, recorder: Recorder, view: BaseView) -> None:
    """After a move: bring the followed turn up to date, and see whether another begins."""
    row = recorder.row
    goes_on = view.turn == recorder.turn and not recorder.is_hand_over
    if recorder.followed != NOT_FOLLOWED:
        seat = int(row[TURN_SEAT + recorder.followed])
        row[TURN_POINTS + recorder.followed] = view.scores[seat] - recorder.score_before
        if goes_on:  # a turn may start with a move that lays nothing, such as a take, and lay a tile afterwards
            row[TURN_STUCK + recorder.followed] = 0
    if goes_on or recorder.is_hand_over:
        return
    recorder.turn = view.turn
    recorder.followed = NOT_FOLLOWED
    which = NEXT_TURN if view.seat == recorder.mover else REPLY
    if not row[TURN_START + which] and (which == NEXT_TURN or are_opponents(view, recorder.mover, view.seat)):
        _follow(recorder, view, which)
        list_allowed(game, view, recorder.listed)
        placements = 0
        for index in range(recorder.listed.count):
            placements += game.is_placement(recorder.listed.moves[index])
        row[TURN_STUCK + which] = placements == 0


@inline
def _record_hand(recorder: Recorder, state: BaseState) -> None:
    view = state.seat_view
    recorder.row[HAND_LEAD] = mean_lead(view, recorder.mover)
    opponents = max(view.players - view.players // view.sides, 1)
    for part in range(recorder.part_count):
        place = recorder.part_places[part]
        theirs = 0
        for seat in range(view.players):
            theirs += state.counts[place + seat] * are_opponents(view, recorder.mover, seat)
        recorder.row[PARTS + 2 * part] = state.counts[place + recorder.mover]
        recorder.row[PARTS + 2 * part + 1] = theirs / opponents
