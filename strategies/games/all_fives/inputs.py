"""What the network is told about All Fives. The ends are described as the move leaves them."""

import numpy as np

from dominolab.sim.core.dominoes import HIGH, LOW, NUMBERS, SUIT, TILES
from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.state import next_seat
from dominolab.sim.core.streams import Stream, branch
from dominolab.sim.games.all_fives.board import ARMS, Board, place
from dominolab.sim.games.all_fives.closing import pips_of
from dominolab.sim.games.all_fives.play import DRAW, is_placement, list_moves, points_of, unpack
from dominolab.sim.games.all_fives.state import View
from dominolab.sim.native import lanes
from dominolab.sim.native.bits import count_bits, has_bit, lowest_bit, select, without_lowest
from dominolab.sim.native.jit import inline
from dominolab.sim.native.pointers import clear, copy_record
from dominolab.sim.native.record import Record, array
from dominolab.strategies.parts.inputs import EMPTY, Levels, Numbering, clamp

SMALL_REST = 6  # with at most this many tiles in both hands together, the hand is searched to its end
MINE, UNSEEN, SHUNNED, THEIRS = range(4)  # the next player drew or passed on a shunned tile
GRADES = 9  # what a tile could do now: nothing, be played, or score up to 5, 10, ... points
TILE_LANES = 64
_tiles = lanes.loader("i2", TILE_LANES)


def _counted(low: int, high: int, number: int) -> int:
    return low + high if low == high else low + high - number


# [an arm's number][tile]: what the tile would count for at the end of that arm
COUNTED = np.zeros((NUMBERS, TILE_LANES), np.int16)
COUNTED[:, : len(TILES)] = [[_counted(*tile, number) for tile in TILES] for number in range(NUMBERS)]

INPUTS = Numbering()
TILE = INPUTS.block(len(TILES), 4, Levels(GRADES))
# My tiles with a number, the unseen ones, and whether it is open.
SUIT_COUNTS = INPUTS.block(NUMBERS, Levels(8), Levels(8), 2)
SUIT_LACKED = INPUTS.block(NUMBERS, 2, 8)  # whether it is open, and which of the next three seats lack it
ARM = INPUTS.block(NUMBERS, 3)  # its number, and whether that counts not at all, once or twice
TOTAL = INPUTS.block(48)
BEST = INPUTS.block(3, Levels(GRADES), Levels(4))  # whose tiles, the best that they could do, and how many could score
PLAYABLE = INPUTS.block(3, Levels(8))
HELD = INPUTS.block(Levels(22), Levels(22))  # mine, and the next player's
OTHERS_HELD = INPUTS.block(2, Levels(12), Levels(6))  # a later seat's tiles, and mine
BONEYARD = INPUTS.block(Levels(24), 2)
LEAD = INPUTS.block(Levels(81))
LEAD_IF_OUT = INPUTS.block(2, Levels(61))  # if I went out, or they did, with the tiles held now
PIPS = INPUTS.block(2, Levels(48))
PIPS_IF_BLOCKED = INPUTS.block(Levels(31))
TO_TARGET = INPUTS.block(2, Levels(24))
SPINNER = INPUTS.block(3)

_FIRST_SUIT = TILE_LANES
_FIRST_LACKED = _FIRST_SUIT + NUMBERS
_FIRST_ARM = _FIRST_LACKED + NUMBERS
_FIRST_OTHER = _FIRST_ARM + ARMS


class Memo(Record):
    slots: list[int] = array("i2", TILE_LANES)  # each tile at its lowest grade
    lacked: list[int] = array("i8", NUMBERS)
    board: Board
    unseen: int
    unseen_pips: int
    own_pips: int
    numbers: int


@inline
def position_key(view: View) -> int:
    board = view.board
    ends = (board.spinner_arm & 7) << 3 | board.twin_of & 7
    for arm in range(ARMS):
        ends = ends << 10 | board.counted[arm] << 5 | board.number[arm] << 1 | (board.takes[arm] != 0)
    key = branch(branch(view.hand, view.unplayed), ends)
    return branch(branch(key, view.scores[view.seat]), view.scores[1 - view.seat])


@inline
def is_small(view: View) -> bool:
    return view.held[0] + view.held[1] <= SMALL_REST


@inline
def are_alike(view: View, move: int, other: int) -> bool:
    """Whether both moves put one tile on arms with the same end, neither of which would open a further arm."""
    board = view.board
    tile, arm = unpack(move)
    other_tile, other_arm = unpack(other)
    same_end = (board.number[arm] == board.number[other_arm]) & (board.counted[arm] == board.counted[other_arm])
    return (tile == other_tile) & same_end & _is_plain_arm(board, arm) & _is_plain_arm(board, other_arm)


@inline
def _is_plain_arm(board: Board, arm: int) -> bool:
    return (arm != board.twin_of) & (arm != board.spinner_arm)


@inline
def is_hopeless(listed: MoveList, kept: int, move: int, breadth: int) -> bool:
    return False


@inline
def propose(view: View, memo: Memo, breadth: int, stream: Stream, listed: MoveList) -> None:
    """List every legal move, since there are few, and note in `memo` what their descriptions share."""
    listed.count = list_moves(view, listed.moves)
    following = next_seat(view, view.seat)
    memo.unseen = view.unplayed & ~view.hand
    memo.unseen_pips, memo.own_pips = pips_of(memo.unseen), pips_of(view.hand)
    memo.numbers = HIGH[view.rules.kinds - 1] + 1
    clear(memo.slots)
    tiles = view.unplayed
    others = THEIRS if _all_known(view) else UNSEEN
    while tiles:
        tile, tiles = lowest_bit(tiles), without_lowest(tiles)
        holder = MINE if has_bit(view.hand, tile) else max(others, SHUNNED * has_bit(view.shunned[following], tile))
        memo.slots[tile] = TILE + (tile * 4 + holder) * GRADES
    for number in range(memo.numbers):
        memo.lacked[number] = 0
        seat = view.seat
        for later in range(0 if _all_known(view) else view.players - 1):
            seat = next_seat(view, seat)
            memo.lacked[number] |= (SUIT[number] & ~view.shunned[seat] == 0) << later


@inline
def _all_known(view: View) -> bool:
    return view.boneyard == 0 and view.players == 2


@inline
def describe(view: View, memo: Memo, move: int, lead: int, slots: list[int]) -> int:
    """Fill `slots` for the position after `move`, and give its head. A tile that the move draws is still unseen."""
    board = memo.board
    hand = view.hand
    pips = memo.own_pips
    tile, arm = unpack(move)
    copy_record(board, view.board)
    clear(slots)
    if is_placement(move):
        place(board, tile, arm)
        hand ^= 1 << tile
        pips = pips - LOW[tile] - HIGH[tile]
    drew = move == DRAW
    _describe_tiles(view, memo, hand, slots)
    _describe_ends(view, memo, hand, slots)
    _describe_counts(view, memo, count_bits(hand) + drew, pips, drew, slots)
    _describe_scores(view, memo, move, lead, pips, slots)
    if hand == 0 and not drew:
        return 0
    if _all_known(view):
        return 1 + (count_bits(hand | memo.unseen) > 10) + (count_bits(hand | memo.unseen) > 17)
    return 4 + 2 * (view.boneyard > 6) + drew


@inline
def _describe_tiles(view: View, memo: Memo, hand: int, slots: list[int]) -> None:
    """Fill the slots for what each live tile could score. All are graded at once, each in a SIMD lane."""
    board = memo.board
    lowest = _tiles(memo.slots)
    live = hand | memo.unseen
    points = lanes.filled(lowest, 0)
    for arm in range(ARMS):
        number = board.number[arm]
        other_ends = board.total - board.counted[arm]
        scoring = view.rules.scoring[number][other_ends] & board.takes[arm] & live
        totals = _tiles(COUNTED[number]) + lanes.filled(lowest, other_ends)
        points = lanes.larger(points, lanes.where_bits(scoring, totals))
    fives = lanes.smaller(_in_fives(points), lanes.filled(lowest, GRADES - 2))
    grades = fives + lanes.where_bits(board.open_tiles, lanes.filled(lowest, 1))
    lanes.store(slots, lanes.where_bits(live, lowest + grades))
    own_best = lanes.largest(lanes.where_bits(hand, grades))
    their_best = lanes.largest(lanes.where_bits(memo.unseen, grades))
    theirs = 1 + _all_known(view)
    scorers = lanes.positive_lanes(points)
    slots[_FIRST_OTHER + 1] = BEST + own_best * 4 + min(count_bits(scorers & hand), 3)
    slots[_FIRST_OTHER + 2] = BEST + (theirs * GRADES + their_best) * 4 + min(count_bits(scorers & memo.unseen), 3)


@inline
def _in_fives(points: lanes.Lanes) -> lanes.Lanes:
    """`points` divided by 5, rounded up. Lanes have no division, but below 150, 205 / 1024 serves as a fifth."""
    return lanes.shifted_down((points + lanes.filled(points, 4)) * lanes.filled(points, 205), 10)


@inline
def _describe_ends(view: View, memo: Memo, hand: int, slots: list[int]) -> None:
    board = memo.board
    open_numbers = 0
    for arm in range(ARMS):
        number = board.number[arm]
        counted = board.counted[arm]
        takes_any = board.takes[arm] != 0
        open_numbers |= takes_any << number
        slots[_FIRST_ARM + arm] = select(takes_any, ARM + number * 3 + (counted > 0) + (counted > number), EMPTY)
    for number in range(memo.numbers):
        mine = min(count_bits(hand & SUIT[number]), 7)
        unseen = min(count_bits(memo.unseen & SUIT[number]), 7)
        is_open = has_bit(open_numbers, number)
        slots[_FIRST_SUIT + number] = SUIT_COUNTS + ((number * 8 + mine) * 8 + unseen) * 2 + is_open
        lacked = SUIT_LACKED + (number * 2 + is_open) * 8 + memo.lacked[number]
        slots[_FIRST_LACKED + number] = lacked if memo.lacked[number] else EMPTY
    theirs = 1 + _all_known(view)
    other = slots[_FIRST_OTHER:]
    other[0] = TOTAL + min(board.total, 47)
    other[3] = PLAYABLE + min(count_bits(board.open_tiles & hand), 7)
    other[4] = PLAYABLE + theirs * 8 + min(count_bits(board.open_tiles & memo.unseen), 7)
    other[5] = SPINNER + (0 if board.spinner_arm >= 0 else 1 if board.twin_of == 2 else 2)


@inline
def _describe_counts(view: View, memo: Memo, held: int, pips: int, drew: bool, slots: list[int]) -> None:
    other = slots[_FIRST_OTHER + 6 :]
    seat = next_seat(view, view.seat)
    other[0] = HELD + min(held, 21) * 22 + min(view.held[seat], 21)
    other[1] = BONEYARD + clamp(view.boneyard - view.rules.reserve, 0, 23) * 2 + drew
    other[2] = PIPS + min(pips // 3, 47)
    other[3] = PIPS + 48 + min(memo.unseen_pips // 3, 47)
    for later in range(view.players - 2):
        seat = next_seat(view, seat)
        other[4 + later] = OTHERS_HELD + (later * 12 + min(view.held[seat], 11)) * 6 + min(held, 5)


@inline
def _describe_scores(view: View, memo: Memo, move: int, lead: int, pips: int, slots: list[int]) -> None:
    other = slots[_FIRST_OTHER + 12 :]
    unseen = max(count_bits(memo.unseen), 1)
    following = next_seat(view, view.seat)
    all_theirs = memo.unseen_pips * (unseen - view.boneyard) // unseen
    other[0] = PIPS_IF_BLOCKED + clamp((pips - memo.unseen_pips * view.held[following] // unseen + 1) // 2, -15, 15)
    if view.rules.target:
        own_score = view.scores[view.seat] + points_of(view, move)
        other[1] = TO_TARGET + clamp((view.rules.target - own_score + 4) // 5, 0, 23)
        other[2] = TO_TARGET + 24 + clamp((view.rules.target - own_score + lead + 4) // 5, 0, 23)
    else:
        other[1] = LEAD + clamp(lead // 5, -40, 40)
        other[2] = LEAD_IF_OUT + clamp((lead + all_theirs + 2) // 5, -30, 30)
        other[3] = LEAD_IF_OUT + 61 + clamp((lead - pips + 2) // 5, -30, 30)
