"""What the network is told about Trominii: what my pieces and the unseen ones could score after a move."""

from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.streams import Stream
from dominolab.sim.games.trominii.board import MAX_CROWD
from dominolab.sim.games.trominii.play import PASS, unpack
from dominolab.sim.games.trominii.rules import MAX_RACK
from dominolab.sim.games.trominii.state import View
from dominolab.sim.native.bits import count_bits, leading_zeros, lowest_bit, select, without_lowest
from dominolab.sim.native.jit import inline
from dominolab.sim.native.pointers import clear
from dominolab.strategies.games.trominii.candidates import list_candidates
from dominolab.strategies.games.trominii.numbering import (
    AT_HUBS,
    AT_OTHER,
    AT_RANKED,
    AT_REPLIES,
    AT_THEIR_PIECES,
    AT_THEIR_RANKED,
    CELL,
    CHANCES,
    FEW_UNSEEN,
    GRADE_POINTS,
    GRADES,
    HUB,
    HUB_RACE,
    HUB_SUPPLY,
    PIECE,
    RANKED,
    REPLY,
    REPLY_CHANCE,
    SAFE,
    THEIR_PIECE,
    THEIR_PLAN,
)
from dominolab.strategies.games.trominii.spots import (
    RACK,
    Memo,
    list_spots,
    number_pieces,
    tally_after,
    weigh_unseen,
    weight_of,
)
from dominolab.strategies.parts.inputs import EMPTY, SLOTS, clamp


@inline
def position_key(view: View) -> int:
    return 0


@inline
def is_small(view: View) -> bool:
    return view.held[0] + view.held[1] <= 1


@inline
def are_alike(view: View, move: int, other: int) -> bool:
    return False


@inline
def is_hopeless(listed: MoveList, kept: int, move: int, breadth: int) -> bool:
    return False


@inline
def propose(view: View, memo: Memo, breadth: int, stream: Stream, listed: MoveList) -> None:
    number_pieces(view, memo)
    list_spots(view.board, memo)
    weigh_unseen(view, memo)
    list_candidates(view, memo, breadth, stream, listed)


@inline
def describe(view: View, memo: Memo, move: int, lead: int, slots: list[int]) -> int:
    """Fill `slots` for the position after `move`, and give its head. The piece drawn afterwards is still unseen."""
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
        tally_after(view, memo, kind, cell, rack | memo.unseen)
    _describe_grades(view, memo, rack, slots)
    _describe_hubs(view, memo, rack, slots)
    left = view.rules.pieces - view.laid
    return (left > 4) + (left > 7) + (view.bag_size > 0) + (view.bag_size > 6) + (left > 28) + (left > 44)


@inline
def _describe_grades(view: View, memo: Memo, rack: int, slots: list[int]) -> None:
    tally = memo.tally
    reached = 0
    named = rack | (memo.unseen if count_bits(memo.unseen) <= FEW_UNSEEN else 0)
    ranked = their_ranked = 0
    tally.by_grade[0] = -1
    for grade in range(GRADES - 1, -1, -1):
        fresh = tally.by_grade[grade] & ~reached & named
        reached |= tally.by_grade[grade]
        theirs = weight_of(memo, reached)
        if grade >= 3:
            entry = (grade * CHANCES + memo.chance_grade[theirs]) * 2 + (reached & rack != 0)
            slots[AT_REPLIES + grade] = REPLY_CHANCE + entry if reached else EMPTY
        while fresh:
            bit, fresh = lowest_bit(fresh), without_lowest(fresh)
            piece = memo.shape_of[bit] * 8 + min(GRADE_POINTS[grade] // 5, 7)
            if bit < MAX_RACK:
                slots[bit] = PIECE + piece
                slots[AT_RANKED + min(ranked, 3)] = RANKED + min(ranked, 3) * GRADES + grade
                ranked += 1
            else:
                slots[AT_THEIR_PIECES + bit - MAX_RACK] = THEIR_PIECE + piece
                if view.bag_size == 0 and their_ranked < 4:
                    slots[AT_THEIR_RANKED + their_ranked] = RANKED + (4 + their_ranked) * GRADES + grade
                    their_ranked += 1
    slots[AT_OTHER + 9] = THEIR_PLAN + tally.their_plan
    slots[AT_OTHER + 3] = REPLY + min(int(3 * _mean_reply(memo)), 95)
    slots[AT_OTHER + 4] = SAFE + tally.safe
    slots[AT_OTHER + 5] = SAFE + GRADES + tally.their_safe
    for rank in range(3):
        slots[AT_OTHER + 6 + rank] = CELL + rank * GRADES * CHANCES * 2 + tally.best_cells[rank]


@inline
def _mean_reply(memo: Memo) -> float:
    left = memo.tally.points_seen
    reached = 0
    chance = 0.0
    mean = 0.0
    while left:
        points = 63 - leading_zeros(left)
        left ^= 1 << points
        reached |= memo.tally.by_points[points]
        chance, before = memo.chance[weight_of(memo, reached)], chance
        mean += points * (chance - before)
    return mean


@inline
def _describe_hubs(view: View, memo: Memo, rack: int, slots: list[int]) -> None:
    for number in range(1, min(view.rules.highest, 7) + 1):
        mine = theirs = 0
        for crowd in range(1, MAX_CROWD):
            pieces = memo.tally.by_hub[number * MAX_CROWD + crowd]
            mine, theirs = select(pieces & RACK, crowd, mine), select(pieces & ~RACK, crowd, theirs)
        own_supply = min(count_bits(memo.showing[number] & rack), 3)
        supply = min((count_bits(memo.showing[number] & memo.unseen) + 3) // 4, 3)
        hub_slots = slots[AT_HUBS + 3 * number :]
        hub = number * MAX_CROWD + max(mine, theirs)
        hub_slots[0] = HUB + (number * MAX_CROWD + mine) * MAX_CROWD + theirs
        hub_slots[1] = HUB_SUPPLY + (hub * 4 + own_supply) * 4 + supply
        pieces = memo.tally.by_hub[hub]
        cells = clamp(memo.tally.hub_cells[hub], 1, 3)
        chance = (memo.chance_grade[weight_of(memo, pieces)] + 1) // 2
        race = (hub * 3 + min(count_bits(pieces & RACK), 2)) * (CHANCES // 2) + min(chance, CHANCES // 2 - 1)
        hub_slots[2] = HUB_RACE + race * 3 + cells if mine + theirs else EMPTY
