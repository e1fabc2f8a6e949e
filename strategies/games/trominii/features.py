"""What a Trominii player weighs. A *spot* is an empty cell that shares a junction with the piece being played."""

from typing import NamedTuple

import numpy as np

from dominolab.sim.core.moves import score_in
from dominolab.sim.core.state import next_seat
from dominolab.sim.core.streams import Stream
from dominolab.sim.games.trominii.board import JUNCTIONS, WILD, has_cell, join
from dominolab.sim.games.trominii.play import PASS, corners_of, placement, scored, unpack
from dominolab.sim.games.trominii.state import View
from dominolab.sim.native.bits import count_bits, has_bit, select
from dominolab.sim.native.jit import inline
from dominolab.sim.native.pointers import local_maker
from dominolab.sim.native.record import Record, array
from dominolab.strategies.games.trominii.simple import any_option, find_options, list_best, new_options
from dominolab.strategies.parts.features import Features, chance_of_any, means

QUIET_SAMPLES = 8
_MIDDLE = 7 * 64 + 7 * 4
# By side: the offsets from a cell to its spots.
SPOTS = np.array(
    [
        [
            other - cell
            for other in range(1024)
            if other != cell and set(JUNCTIONS[other, :3]) & set(JUNCTIONS[cell, :3])
        ]
        for cell in range(_MIDDLE, _MIDDLE + 4)
    ],
    np.int16,
)
# [highest number][points]: 1 for a small gift, up to 4 for a great one
GRADES = np.array(
    [[sum(worth >= times * top for times in (2, 3, 4, 5.5)) for worth in range(256)] for top in range(WILD)], np.int8
)


class Move(Features):
    pips: float = means("Sum of the piece's numbers, fading to 0 as the rack runs out")
    top: float = means("The piece's highest number, fading likewise")
    repeats: float = means("Sum of the numbers that the piece shows more than once, fading likewise")
    blanks: float = means("Blank corners on the piece")
    wild: float = means("Wild corners on the piece, fading likewise")
    planted: float = means("Sum of the numbers that it puts on junctions that had none")
    opening_blanks: float = means("Blank corners, on the first move only")
    opening_pips: float = means("Sum of the piece's numbers, on the first move only")
    gift_small: float = means("Chance that the next player can score twice the highest number at a spot")
    gift_fair: float = means("The same for three times the highest number")
    gift_good: float = means("The same for four times")
    gift_great: float = means("The same for five and a half times")
    denied: float = means("Points at this cell, times the chance that the next player could have used it")
    follow_up: float = means("The most that the rest of your rack could score at a spot")
    follow_up_big: float = means("The part of that above three times the highest number")
    follow_up_safe: float = means("The most that your rack could score at a spot that no unseen piece fits")


class _Takers(Record):
    by_grade: list[int] = array("i8", 5)  # the unseen pieces that fit a spot of each grade


new_move = local_maker(Move)
_new_takers = local_maker(_Takers)


class Context(NamedTuple):
    fading: float
    reach: float  # the chance that a given unseen piece is in the next player's rack
    rack: tuple[int, int, int, int]


@inline
def _rack_set(view: View, word: int) -> int:
    """One word of the mask of the pieces in the rack. Copies beyond the first, which are rare, count as unseen."""
    rack = 0
    for slot in range(view.held[view.seat] if 64 * word < view.rules.pieces else 0):
        copy = view.rules.first_copy[view.hand[slot]]
        rack |= (copy >> 6 == word) << (copy & 63)
    return rack


@inline
def context_of(view: View) -> Context:
    held = view.held[view.seat]
    unseen = view.bag_size
    for seat in range(view.players):
        unseen += view.held[seat] * (seat != view.seat)
    plays_left = held - 1 + view.bag_size // view.players
    rack = _rack_set(view, 0), _rack_set(view, 1), _rack_set(view, 2), _rack_set(view, 3)
    return Context(min(plays_left, 5) * 0.2, view.held[next_seat(view, view.seat)] / max(unseen, 1), rack)


@inline
def shortlist(view: View, context: Context, slack: int, stream: Stream, moves: list[int]) -> int:
    """The moves near the best score; and, when that is low, a few of the many that score nothing."""
    count, best = list_best(view, slack, moves)
    if best > view.rules.highest:
        return count
    if view.turn == 0:
        for slot in range(view.held[view.seat]):
            moves[count] = placement(view.hand[slot], view.rules.table // 2 * (64 + 4))
            count += has_bit(view.playable, slot)
        return count
    options = new_options()
    find_options(view, options)
    for _ in range(QUIET_SAMPLES):
        move = any_option(view, options, stream)
        if move == PASS:
            moves[0] = PASS
            return 1
        moves[count] = scored(view, move)
        count += 1
    return count


@inline
def _fitting(view: View, word: int, cell: int) -> tuple[int, int]:
    """One word of the mask of the pieces that fit `cell`, and what they would score there."""
    board = view.board
    meeting = view.rules.meeting[word]
    centre = cell >> 2
    first = JUNCTIONS[cell, 1]
    second = JUNCTIONS[cell, 2]
    pieces = meeting[0][board.demand[centre]] & meeting[1][board.demand[first]] & meeting[2][board.demand[second]]
    return select(has_cell(board.free, cell), pieces, 0), board.worth[centre] + board.worth[first] + board.worth[second]


@inline
def describe(view: View, context: Context, move: int, features: Move) -> None:
    if move == PASS:
        return
    board = view.board
    kind, cell = unpack(move)
    right, first, second = corners_of(view, kind)
    a, b, c = right * (right != WILD), first * (first != WILD), second * (second != WILD)
    i = cell >> 2
    j = JUNCTIONS[cell, 1]
    k = JUNCTIONS[cell, 2]
    features.points = score_in(move)
    features.pips = (a + b + c) * context.fading
    features.top = max(a, b, c) * context.fading
    features.repeats = (a * (a == b) + b * (b == c) + c * (c == a)) * context.fading
    features.blanks = (right == 0) + (first == 0) + (second == 0)
    features.wild = ((right == WILD) + (first == WILD) + (second == WILD)) * context.fading
    features.planted = a * (board.crowd[i] == 0) + b * (board.crowd[j] == 0) + c * (board.crowd[k] == 0)
    features.opening_blanks = features.blanks * (view.turn == 0)
    features.opening_pips = (a + b + c) * (view.turn == 0)

    words = (view.rules.pieces + 63) >> 6
    rivals = 0
    for word in range(words):
        rivals += count_bits(_fitting(view, word, cell)[0] & view.unplayed_set[word] & ~context.rack[word])
    features.denied = features.points * chance_of_any(rivals, context.reach)

    # The junctions take the piece's numbers while its spots are looked at, and are then put back.
    before = junction_of(view, i), junction_of(view, j), junction_of(view, k)
    join(board, i, right)
    join(board, j, first)
    join(board, k, second)
    _describe_spots(view, context, kind, cell, features)
    board.crowd[i], board.demand[i], board.worth[i] = before[0]
    board.crowd[j], board.demand[j], board.worth[j] = before[1]
    board.crowd[k], board.demand[k], board.worth[k] = before[2]


@inline
def junction_of(view: View, junction: int) -> tuple[int, int, int]:
    return view.board.crowd[junction], view.board.demand[junction], view.board.worth[junction]


@inline
def _describe_spots(view: View, context: Context, kind: int, cell: int, features: Move) -> None:
    played = view.rules.first_copy[kind]
    grades = GRADES[view.rules.highest]
    small = fair = good = great = best = safe = 0
    for word in range((view.rules.pieces + 63) >> 6):
        rack = context.rack[word]
        takers = _new_takers().by_grade
        unseen = view.unplayed_set[word] & ~rack
        rest = rack & ~((played >> 6 == word) << (played & 63))
        for spot in range(SPOTS.shape[1]):
            pieces, worth = _fitting(view, word, (cell + SPOTS[cell & 3, spot]) & 1023)
            own_points = min(worth, count_bits(pieces & rest) << 8)  # arithmetic, since a branch could not be predicted
            takers[grades[worth]] |= pieces & unseen
            best, safe = max(best, own_points), max(safe, own_points - (count_bits(pieces & unseen) << 8))
        great += count_bits(takers[4])
        good += count_bits(takers[4] | takers[3])
        fair += count_bits(takers[4] | takers[3] | takers[2])
        small += count_bits(takers[4] | takers[3] | takers[2] | takers[1])
    features.gift_small = chance_of_any(small, context.reach)
    features.gift_fair = chance_of_any(fair, context.reach)
    features.gift_good = chance_of_any(good, context.reach)
    features.gift_great = chance_of_any(great, context.reach)
    features.follow_up = best
    features.follow_up_big = max(best - 3 * view.rules.highest, 0)
    features.follow_up_safe = safe
