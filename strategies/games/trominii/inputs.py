"""What the network is told about Trominii: what my pieces and the unseen ones could score as the move leaves the table.

The pieces still in play are numbered afresh for each decision, so that any set of them is one word. The rack has the
lowest bits. In a set too large for that, an even sample of the unseen pieces stands for them all.
"""

from itertools import combinations_with_replacement, product

import numpy as np

from dominolab.sim.core.moves import MoveList, with_score
from dominolab.sim.core.streams import Stream
from dominolab.sim.core.table import next_seat
from dominolab.sim.games.trominii.board import JUNCTIONS, MAX_CROWD, ROWS, WILD, Board, cell_at, has_cell, join
from dominolab.sim.games.trominii.play import PASS, corners_of, placement, unpack
from dominolab.sim.games.trominii.rules import MAX_RACK
from dominolab.sim.games.trominii.state import View
from dominolab.sim.native.bits import count_bits, has_bit, low_bits, lowest_bit, select, widen, without_lowest
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import clear
from dominolab.sim.native.record import Record, array
from dominolab.sim.native.sums import weigh
from dominolab.strategies.games.trominii import features
from dominolab.strategies.parts.inputs import EMPTY, SLOTS, Numbering, clamp, keep_best

SMALL_REST = 2  # pieces in both racks
SLACK = 10  # points below the best, for a move to be looked at
RACK = (1 << MAX_RACK) - 1
MAX_UNSEEN = 63 - MAX_RACK
GRADES = 24  # of points: in twos up to 24, then in threes
GRADE_OF = np.array(
    [min(points // 2 if points < 24 else 4 + points // 3, GRADES - 1) for points in range(256)], np.int8
)
GRADE_POINTS = np.array([list(GRADE_OF).index(grade) for grade in range(GRADES)], np.int64)
CHANCES = 10

_SHAPES: list[tuple[int, ...]] = list(combinations_with_replacement(range(8), 3))


def _shape(corners: tuple[int, ...]) -> int:
    """A piece's numbers in any order, with those above 7 as 7. The last shape is any piece with a wild corner."""
    return len(_SHAPES) if WILD in corners else _SHAPES.index(tuple(sorted(min(number, 7) for number in corners)))


SHAPE_OF = np.array([*map(_shape, product(range(WILD + 1), repeat=3))], np.int16).reshape(WILD + 1, WILD + 1, WILD + 1)

# About what each of tuned's features is worth, in points, for picking the candidates.
_WORTH = {
    "points": 1.0, "top": -1.5, "repeats": -0.2, "planted": -0.3, "opening_pips": -2.0, "gift_small": -3.5,
    "gift_fair": -4.0, "gift_good": -6.0, "gift_great": -5.0, "denied": 0.3, "follow_up": 0.15, "follow_up_big": 0.4,
    "follow_up_safe": 0.2,
}  # fmt: skip
WORTH = np.array([_WORTH.get(name, 0.0) for name in features.Move.dtype.names or ()])

_inputs = Numbering()
PIECE = _inputs.block(len(_SHAPES) + 1, 8)  # one of mine, and the best that it could score in fives
THEIR_PIECE = _inputs.block(len(_SHAPES) + 1, 8)  # the same for an unseen one, once there are few
RANKED = _inputs.block(2, 4, GRADES)  # my best scores; and theirs, once they are known
REPLY_CHANCE = _inputs.block(GRADES, CHANCES, 2)  # that the next player can score so much, and whether I could
REPLY = _inputs.block(64)  # the mean of their best score
SAFE = _inputs.block(2, GRADES)  # my best at a cell that no unseen piece fits, and theirs at one that none of mine does
CELL = _inputs.block(3, GRADES, CHANCES, 2)  # the best cells: their points, their chance to use it, whether I can
HUB = _inputs.block(8, MAX_CROWD, MAX_CROWD)  # a number, and the largest crowds of it that I and they could join
HUB_SUPPLY = _inputs.block(8, MAX_CROWD, 4, 4)  # a number, its largest open crowd, and my and the unseen pieces with it
WILDS_UNSEEN = _inputs.block(5, 4)
CLOCK = _inputs.block(64)
PLAYERS = _inputs.block(8, 8)
COUNT = _inputs.count

_FEW_UNSEEN = 16
_RANKED = MAX_RACK
_THEIR_RANKED = _RANKED + 4
_REPLIES = _THEIR_RANKED + 4
_HUBS = _REPLIES + GRADES
_THEIR_PIECES = _HUBS + 16
_OTHER = _THEIR_PIECES + _FEW_UNSEEN


class Spot(Record):
    cell: int
    pieces: int  # those that fit and are not wild
    points: int
    hub: int  # the number and the crowd of its richest junction


class Tally(Record):
    by_grade: list[int] = array("i8", GRADES)  # the pieces that have a cell of that grade
    by_hub: list[int] = array("i8", 8 * MAX_CROWD)
    best_cells: list[int] = array("i8", 3)  # each with its points above its description
    safe: int
    their_safe: int


class Memo(Record):
    slots: list[int] = array("i2", SLOTS)
    meeting: list[list[int]] = array("i8", 3, WILD + 1)  # [role][demand]: the pieces that meet it
    showing: list[int] = array("i8", WILD)  # by number
    shape_of: list[int] = array("i2", 64)
    chance: list[float] = array("f8", 64)  # that the next player holds one of so many unseen pieces
    chance_grade: list[int] = array("i1", 64)
    is_touched: list[int] = array("i1", 512)  # by junction
    tally: Tally
    rack: int
    unseen: int
    spot_count: int
    spots: list[Spot] = array(Spot, 1024)


@inline
def is_small(view: View) -> bool:
    return view.held[0] + view.held[1] <= SMALL_REST


@inline
def propose(view: View, memo: Memo, breadth: int, stream: Stream, listed: MoveList) -> None:
    _number_pieces(view, memo)
    _list_spots(view.board, memo)
    context = features.context_of(view)
    listed.count = features.shortlist(view, context, SLACK, stream, listed.moves)
    if listed.count > breadth:
        for index in range(listed.count):
            described = features.new_move()
            features.describe(view, context, listed.moves[index], described)
            listed.values[index] = weigh(described, WORTH)
        keep_best(listed, 0, breadth)
    _add_wild_block(view, memo, listed)


@inline
def _add_wild_block(view: View, memo: Memo, listed: MoveList) -> None:
    """A wild piece scores nothing, so no shortlist has it. Its use is to take the cell that is most dangerous."""
    for slot in range(view.held[view.seat]):
        if min(corners_of(view, view.hand[slot])) == WILD and has_bit(view.playable, slot):
            cell, worst = -1, 0.0
            for index in range(memo.spot_count):
                spot = memo.spots[index]
                danger = spot.points * spot.points * memo.chance[count_bits(spot.pieces & memo.unseen)]
                cell, worst = (spot.cell, danger) if danger > worst else (cell, worst)
            listed.moves[listed.count] = with_score(placement(view.hand[slot], cell), 0)
            listed.count += cell >= 0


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
def _number_pieces(view: View, memo: Memo) -> None:
    held, rules = view.held[view.seat], view.rules
    clear(memo.meeting)
    clear(memo.showing)
    clear(memo.slots)
    for slot in range(held):
        _add_piece(view, memo, view.hand[slot], slot)
    unseen = rules.pieces - view.laid - held
    shown = passed = wilds = 0
    for kind in range(rules.kinds):
        copies = widen(view.unplayed[kind])
        for slot in range(held if copies else 0):
            copies -= view.hand[slot] == kind
        for _ in range(copies):
            passed, wilds = passed + 1, wilds + (max(corners_of(view, kind)) == WILD)
            if shown * unseen < passed * MAX_UNSEEN and shown < MAX_UNSEEN:
                _add_piece(view, memo, kind, MAX_RACK + shown)
                shown += 1
    memo.rack, memo.unseen = low_bits(held), low_bits(shown) << MAX_RACK
    theirs, none = view.held[next_seat(view, view.seat)], 1.0
    for count in range(shown + 1):
        memo.chance[count], memo.chance_grade[count] = (
            1 - none,
            min(int((1 - none) * (CHANCES - 1) + 0.99), CHANCES - 1),
        )
        none *= max(1 - theirs / max(shown - count, 1), 0.0)
    memo.slots[_OTHER] = WILDS_UNSEEN + min(wilds, 4) * 4 + min(unseen // 8, 3)
    memo.slots[_OTHER + 1] = CLOCK + min(rules.pieces - view.laid, 63)
    memo.slots[_OTHER + 2] = PLAYERS + view.players * 8 + min((rules.pieces - view.laid) // 8, 7)


@inline
def _note_spot(board: Board, memo: Memo, cell: int, spot: Spot) -> None:
    centre, first, second = cell >> 2, JUNCTIONS[cell, 1], JUNCTIONS[cell, 2]
    pieces = memo.meeting[0][board.demand[centre]] & memo.meeting[1][board.demand[first]]
    spot.cell, spot.pieces = cell, pieces & memo.meeting[2][board.demand[second]]
    spot.points = board.worth[centre] + board.worth[first] + board.worth[second]
    richest = select(board.worth[first] >= board.worth[second], first, second)
    richest = select(board.worth[centre] > board.worth[richest], centre, richest)
    spot.hub = clamp(board.demand[richest] - 1, 0, 7) * MAX_CROWD + min(board.crowd[richest], MAX_CROWD - 1)


@step
def _list_spots(board: Board, memo: Memo) -> None:
    """The open cells at which some piece could score."""
    memo.spot_count = 0
    for y in range(ROWS):
        cells = board.open[y]
        while cells:
            spot = memo.spots[memo.spot_count]
            _note_spot(board, memo, cell_at(y, lowest_bit(cells)), spot)
            cells, memo.spot_count = without_lowest(cells), memo.spot_count + ((spot.pieces != 0) & (spot.points > 0))


@inline
def _count_spot(memo: Memo, spot: Spot, pieces: int) -> None:
    tally, grade = memo.tally, widen(GRADE_OF[spot.points])
    mine, theirs = pieces & RACK != 0, count_bits(pieces & ~RACK)
    tally.by_grade[grade] |= pieces
    tally.by_hub[spot.hub] |= pieces
    tally.safe = max(tally.safe, select(mine & (theirs == 0), grade, 0))
    tally.their_safe = max(tally.their_safe, select((not mine) & (theirs > 0), grade, 0))
    entry = select(pieces, (grade * CHANCES + memo.chance_grade[theirs]) * 2 + mine, 0)
    for rank in range(3):
        tally.best_cells[rank], entry = max(tally.best_cells[rank], entry), min(tally.best_cells[rank], entry)


@inline
def _tally_after(view: View, memo: Memo, kind: int, cell: int, live: int) -> None:
    """The junctions take the piece's numbers while the cells round it are looked at, and are then put back."""
    board, corners = view.board, corners_of(view, kind)
    i, j, k = cell >> 2, widen(JUNCTIONS[cell, 1]), widen(JUNCTIONS[cell, 2])
    before = features.junction_of(view, i), features.junction_of(view, j), features.junction_of(view, k)
    for junction, number in ((i, corners[0]), (j, corners[1]), (k, corners[2])):
        join(board, junction, number)
        memo.is_touched[junction] = 1
    for index in range(memo.spot_count):
        spot = memo.spots[index]
        tips = memo.is_touched[JUNCTIONS[spot.cell, 1]] | memo.is_touched[JUNCTIONS[spot.cell, 2]]
        _count_spot(memo, spot, select(memo.is_touched[spot.cell >> 2] | tips, 0, spot.pieces & live))
    spot = memo.spots[memo.spot_count]
    for near in range(features.SPOTS.shape[1]):
        other = (cell + features.SPOTS[cell & 3, near]) & 1023
        _note_spot(board, memo, other, spot)
        _count_spot(memo, spot, select(has_cell(board.free, other), spot.pieces & live, 0))
    for junction, was in ((i, before[0]), (j, before[1]), (k, before[2])):
        board.crowd[junction], board.demand[junction], board.worth[junction] = was
        memo.is_touched[junction] = 0


@inline
def describe(view: View, memo: Memo, move: int, lead: int, slots: list[int]) -> int:
    """The piece that replaces the played one is still unseen."""
    for slot in range(SLOTS):
        slots[slot] = memo.slots[slot]
    clear(memo.tally)
    rack = memo.rack
    if move != PASS:
        kind, cell = unpack(move)
        copies = 0
        for slot in range(MAX_RACK):
            copies |= (view.hand[slot] == kind) << slot
        rack ^= 1 << lowest_bit(copies)
        _tally_after(view, memo, kind, cell, rack | memo.unseen)
    _describe_grades(view, memo, rack, slots)
    _describe_hubs(view, memo, rack, slots)
    left = view.rules.pieces - view.laid
    return (left > 4) + (left > 7) + (view.bag_size > 0) + (view.bag_size > 6) + (left > 28) + (left > 44)


@inline
def _describe_grades(view: View, memo: Memo, rack: int, slots: list[int]) -> None:
    tally, reached, reply = memo.tally, 0, 0.0
    named = rack | (memo.unseen if count_bits(memo.unseen) <= _FEW_UNSEEN else 0)
    ranked = their_ranked = 0
    tally.by_grade[0] = -1
    for grade in range(GRADES - 1, -1, -1):
        fresh = tally.by_grade[grade] & ~reached & named
        reached |= tally.by_grade[grade]
        theirs = count_bits(reached & memo.unseen)
        if grade >= 3:
            entry = (grade * CHANCES + memo.chance_grade[theirs]) * 2 + (reached & rack != 0)
            slots[_REPLIES + grade] = REPLY_CHANCE + entry if reached else EMPTY
        reply += memo.chance[theirs] * (GRADE_POINTS[grade] - GRADE_POINTS[max(grade - 1, 0)])
        while fresh:
            bit, fresh = lowest_bit(fresh), without_lowest(fresh)
            piece = memo.shape_of[bit] * 8 + min(GRADE_POINTS[grade] // 5, 7)
            if bit < MAX_RACK:
                slots[bit], slots[_RANKED + min(ranked, 3)] = PIECE + piece, RANKED + min(ranked, 3) * GRADES + grade
                ranked += 1
            else:
                slots[_THEIR_PIECES + bit - MAX_RACK] = THEIR_PIECE + piece
                if view.bag_size == 0 and their_ranked < 4:
                    slots[_THEIR_RANKED + their_ranked] = RANKED + (4 + their_ranked) * GRADES + grade
                    their_ranked += 1
    slots[_OTHER + 3] = REPLY + min(int(2 * reply), 63)
    slots[_OTHER + 4], slots[_OTHER + 5] = SAFE + tally.safe, SAFE + GRADES + tally.their_safe
    for rank in range(3):
        slots[_OTHER + 6 + rank] = CELL + rank * GRADES * CHANCES * 2 + tally.best_cells[rank]


@inline
def _describe_hubs(view: View, memo: Memo, rack: int, slots: list[int]) -> None:
    for number in range(1, min(view.rules.highest, 7) + 1):
        mine = theirs = 0
        for crowd in range(1, MAX_CROWD):
            pieces = memo.tally.by_hub[number * MAX_CROWD + crowd]
            mine, theirs = select(pieces & RACK, crowd, mine), select(pieces & ~RACK, crowd, theirs)
        own_supply = min(count_bits(memo.showing[number] & rack), 3)
        supply = min((count_bits(memo.showing[number] & memo.unseen) + 3) // 4, 3)
        slots[_HUBS + 2 * number] = HUB + (number * MAX_CROWD + mine) * MAX_CROWD + theirs
        slots[_HUBS + 2 * number + 1] = (
            HUB_SUPPLY + ((number * MAX_CROWD + max(mine, theirs)) * 4 + own_supply) * 4 + supply
        )
