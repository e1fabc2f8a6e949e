"""The open cells at which pieces could score, and the chances that the next player holds those pieces.

The pieces still in play are numbered afresh for each decision, so that any set of them is one word. The rack has the
lowest bits. In a set too large for that, an even sample of the unseen pieces stands for them all.
"""

import numpy as np

from dominolab.sim.core.moves import score_in
from dominolab.sim.core.state import next_seat
from dominolab.sim.games.trominii.board import JUNCTIONS, MAX_CROWD, ROWS, WILD, Board, cell_at, has_cell, join
from dominolab.sim.games.trominii.pieces import MAX_PIECES
from dominolab.sim.games.trominii.play import PASS, corners_of, unpack
from dominolab.sim.games.trominii.rules import MAX_RACK
from dominolab.sim.games.trominii.state import WORDS, View
from dominolab.sim.native.bits import count_bits, low_bits, lowest_bit, select, widen, without_lowest
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import clear, copy_array
from dominolab.sim.native.record import Record, array
from dominolab.strategies.games.trominii import features
from dominolab.strategies.games.trominii.numbering import (
    AT_OTHER,
    CHANCES,
    CLOCK,
    GRADE_OF,
    GRADES,
    PLAYERS,
    SHAPE_OF,
    WILDS_UNSEEN,
)
from dominolab.strategies.parts.inputs import SLOTS, clamp

RACK = (1 << MAX_RACK) - 1
MAX_UNSEEN = 63 - MAX_RACK
PASSED_OVER = 5  # a piece that would have beaten the next player's last move by this many points is probably not theirs
LIKELIER = 4  # how many times as likely any other unseen piece is to be theirs

# [side][another cell, less this one]: 1 if they share a junction
TOUCHING = np.array([np.isin(np.arange(1024), [0, *(offsets & 1023)]) for offsets in features.SPOTS], np.int8)


class Spot(Record):
    cell: int
    pieces: int  # those that fit and are not wild
    points: int
    hub: int  # the number and the crowd of its richest junction
    is_new: int  # 1 if another seat has played at one of its junctions since the next player chose
    grade: int  # of its points
    description: int  # its grade, and the chance that the next player holds one of its pieces, as in the input CELL


class SpotTally(Record):
    by_grade: list[int] = array("i8", GRADES)  # the pieces that have a cell of that grade
    by_points: list[int] = array("i8", 64)
    points_seen: int  # a mask
    by_hub: list[int] = array("i8", 8 * MAX_CROWD)
    hub_cells: list[int] = array("i1", 8 * MAX_CROWD)
    best_cells: list[int] = array("i8", 3)  # each with its points above its description
    safe: int
    their_safe: int
    their_plan: int


class Memo(Record):
    slots: list[int] = array("i2", SLOTS)
    meeting: list[list[int]] = array("i8", 3, WILD + 1)  # [role][demand]: the pieces that meet it
    showing: list[int] = array("i8", WILD)  # by number
    left_of_kind: list[int] = array("i2", MAX_PIECES)  # the unseen copies not yet numbered
    shape_of: list[int] = array("i2", 64)
    chance: list[float] = array("f8", 256)  # that the next player holds one of some pieces, by their `weight_of`
    chance_grade: list[int] = array("i1", 256)
    tally: SpotTally
    rack: int
    unseen: int
    likely: int  # the unseen pieces that the next player has not passed over
    spot_count: int
    spots: list[Spot] = array(Spot, 1024 + features.SPOTS.shape[1])  # then those round the move being described


@inline
def _add_piece(view: View, memo: Memo, kind: int, bit: int) -> None:
    corners = corners_of(view, kind)
    memo.shape_of[bit] = SHAPE_OF[corners[0], corners[1], corners[2]]
    if max(corners) < WILD:
        for role in range(3):
            memo.meeting[role][0] |= 1 << bit
            memo.meeting[role][corners[role] + 1] |= 1 << bit
            memo.showing[corners[role]] |= 1 << bit


@step
def number_pieces(view: View, memo: Memo) -> None:
    held = view.held[view.seat]
    rules = view.rules
    clear(memo.meeting)
    clear(memo.showing)
    clear(memo.slots)
    for slot in range(held):
        _add_piece(view, memo, view.hand[slot], slot)
    unseen = rules.pieces - view.laid - held
    shown = passed = wilds = 0
    copy_array(memo.left_of_kind, view.unplayed)
    for slot in range(held):
        memo.left_of_kind[view.hand[slot]] -= 1
    for word in range(WORDS):
        copies = view.unplayed_set[word]
        while copies:
            kind, copies = widen(rules.kind_of[64 * word + lowest_bit(copies)]), without_lowest(copies)
            if memo.left_of_kind[kind] == 0:
                continue
            memo.left_of_kind[kind] -= 1
            passed += 1
            wilds += max(corners_of(view, kind)) == WILD
            if shown * unseen < passed * MAX_UNSEEN and shown < MAX_UNSEEN:
                _add_piece(view, memo, kind, MAX_RACK + shown)
                shown += 1
    memo.rack = low_bits(held)
    memo.unseen = low_bits(shown) << MAX_RACK
    memo.slots[AT_OTHER] = WILDS_UNSEEN + min(wilds, 4) * 4 + min(unseen // 8, 3)
    memo.slots[AT_OTHER + 1] = CLOCK + min(rules.pieces - view.laid, 63)
    memo.slots[AT_OTHER + 2] = PLAYERS + view.players * 8 + min((rules.pieces - view.laid) // 8, 7)


@inline
def _pieces_fitting(board: Board, memo: Memo, cell: int) -> int:
    tips: int = memo.meeting[1][board.demand[JUNCTIONS[cell, 1]]] & memo.meeting[2][board.demand[JUNCTIONS[cell, 2]]]
    corner: int = memo.meeting[0][board.demand[cell >> 2]]
    return corner & tips


@inline
def _points_at(board: Board, cell: int) -> int:
    points: int = board.worth[cell >> 2] + board.worth[JUNCTIONS[cell, 1]] + board.worth[JUNCTIONS[cell, 2]]
    return points


@inline
def _note_spot(board: Board, memo: Memo, cell: int, spot: Spot) -> None:
    centre = cell >> 2
    first = JUNCTIONS[cell, 1]
    second = JUNCTIONS[cell, 2]
    spot.cell = cell
    spot.pieces = _pieces_fitting(board, memo, cell)
    spot.points = _points_at(board, cell)
    richest = select(board.worth[first] >= board.worth[second], first, second)
    richest = select(board.worth[centre] > board.worth[richest], centre, richest)
    spot.hub = clamp(board.demand[richest] - 1, 0, 7) * MAX_CROWD + min(board.crowd[richest], MAX_CROWD - 1)


@step
def list_spots(board: Board, memo: Memo) -> None:
    """The open cells at which some piece could score."""
    count = 0
    for y in range(ROWS):
        cells = board.open[y]
        while cells:
            memo.spots[count].cell = cell = cell_at(y, lowest_bit(cells))
            is_spot = (_pieces_fitting(board, memo, cell) != 0) & (_points_at(board, cell) > 0)
            cells = without_lowest(cells)
            count += is_spot
    for index in range(count):
        _note_spot(board, memo, memo.spots[index].cell, memo.spots[index])
    memo.spot_count = count


@inline
def weight_of(memo: Memo, pieces: int) -> int:
    return count_bits(pieces & memo.unseen) + (LIKELIER - 1) * count_bits(pieces & memo.likely)


@inline
def _touches(cell: int, other: int) -> int:
    return widen(TOUCHING[cell & 3, (other - cell) & 1023])


@inline
def _touches_last_moves(view: View, cell: int) -> int:
    touching = 0
    for seat in range(view.players):
        last = view.last_moves[seat]
        touching |= _touches(unpack(last)[1], cell) & (seat != view.seat) & (last != PASS)
    return touching


@step
def weigh_unseen(view: View, memo: Memo) -> None:
    """Work out the chance that the next player holds any of a set of pieces, for each `weight_of` such a set.

    A piece that would have scored much more than their last move did is less likely to be theirs.
    """
    following = next_seat(view, view.seat)
    passed_over = 0
    last = view.last_moves[following]
    held = view.held[following]
    tempting = score_in(last) + PASSED_OVER if last != PASS and count_bits(memo.unseen) > held else 999
    for index in range(memo.spot_count):
        spot = memo.spots[index]
        spot.is_new = _touches_last_moves(view, spot.cell)
        passed_over |= select((spot.points >= tempting) & (spot.is_new == 0), spot.pieces, 0)
    memo.likely = memo.unseen & ~passed_over
    whole = weight_of(memo, memo.unseen)
    unseen = count_bits(memo.unseen)
    for weight in range(whole + 1):
        memo.chance[weight] = 1.0
    for drawn in range(min(held, unseen)):
        share = unseen / (whole * (unseen - drawn))
        for weight in range(whole + 1):
            memo.chance[weight] *= max(1 - weight * share, 0.0)
    for weight in range(whole + 1):
        memo.chance[weight] = 1 - memo.chance[weight]
        memo.chance_grade[weight] = int(memo.chance[weight] * (CHANCES - 1) + 0.99)
    for index in range(memo.spot_count):
        _weigh_spot(memo, memo.spots[index])


@inline
def _weigh_spot(memo: Memo, spot: Spot) -> None:
    spot.grade = GRADE_OF[spot.points]
    spot.description = (spot.grade * CHANCES + memo.chance_grade[weight_of(memo, spot.pieces)]) * 2


@inline
def _tally_spots(memo: Memo, played: int, live: int, count: int) -> None:
    """Fill `memo.tally` from the first `count` spots, less the old ones that touch the cell `played`."""
    tally = memo.tally
    points_seen = safe = their_safe = their_plan = best = second = third = 0
    for index in range(count):
        spot = memo.spots[index]
        pieces = select(_touches(played, spot.cell) & (index < memo.spot_count), 0, spot.pieces & live)
        points = min(spot.points, 63)
        mine = pieces & RACK != 0
        theirs = pieces & ~RACK != 0
        tally.by_grade[spot.grade] |= pieces
        tally.by_points[points] |= pieces
        tally.by_hub[spot.hub] |= pieces
        tally.hub_cells[spot.hub] += pieces != 0
        points_seen |= theirs << points
        safe = max(safe, select(mine & (not theirs), spot.grade, 0))
        their_safe = max(their_safe, select(theirs & (not mine), spot.grade, 0))
        description = select(pieces, spot.description + mine, 0)
        their_plan = max(their_plan, select(theirs & spot.is_new, description, 0))
        third = max(third, min(second, description))
        second = max(second, min(best, description))
        best = max(best, description)
    tally.points_seen = points_seen
    tally.safe = safe
    tally.their_safe = their_safe
    tally.their_plan = their_plan
    tally.best_cells[0] = best
    tally.best_cells[1] = second
    tally.best_cells[2] = third


@inline
def tally_after(view: View, memo: Memo, kind: int, cell: int, live: int) -> None:
    """Add to `memo.tally` what the `live` pieces could score once the piece `kind` lies on `cell`.

    The junctions take the piece's numbers while the cells round it are looked at, and are then put back.
    """
    board = view.board
    corners = corners_of(view, kind)
    i = cell >> 2
    j = widen(JUNCTIONS[cell, 1])
    k = widen(JUNCTIONS[cell, 2])
    before = features.junction_of(view, i), features.junction_of(view, j), features.junction_of(view, k)
    for junction, number in ((i, corners[0]), (j, corners[1]), (k, corners[2])):
        join(board, junction, number)
    fitting = 0  # most of the cells round it take no piece
    for near in range(features.SPOTS.shape[1]):
        other = (cell + features.SPOTS[cell & 3, near]) & 1023
        fitting |= (has_cell(board.free, other) & (_pieces_fitting(board, memo, other) & live != 0)) << near
    count = memo.spot_count
    while fitting:
        near, fitting = lowest_bit(fitting), without_lowest(fitting)
        spot = memo.spots[count]
        spot.is_new = 0
        _note_spot(board, memo, (cell + features.SPOTS[cell & 3, near]) & 1023, spot)
        _weigh_spot(memo, spot)
        count += 1
    _tally_spots(memo, cell, live, count)
    for junction, was in ((i, before[0]), (j, before[1]), (k, before[2])):
        board.crowd[junction], board.demand[junction], board.worth[junction] = was
