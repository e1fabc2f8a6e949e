"""The inputs for the tiles that are still in play: which they are, where, and what they could score."""

from dominolab.sim.native.bits import has_bit
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import local_maker
from dominolab.sim.native.record import Record, array
from dominolab.sim.one_file.limits import MOST_TILES
from dominolab.sim.one_file.storage.state import NO_OWNER, View, layout_of
from dominolab.sim.one_file.storage.zones import cells_of, kind_in, unknown_to
from dominolab.strategies.one_file import numbering
from dominolab.strategies.one_file.memo import Memo, Prospects
from dominolab.strategies.one_file.numbering import (
    FACE_COUNTS,
    FACE_VALUES,
    KINDS,
    LEVELS,
    MINE,
    NOT_WITH_OPPONENT,
    OPEN,
    POINT_STEPS,
    PROSPECT_LEVELS,
    RANKS,
    UNKNOWN,
    WITH_ANOTHER,
    WITH_OPPONENT,
)
from dominolab.strategies.one_file.prospects import is_in_play, is_ruled_out
from dominolab.strategies.one_file.slots import level_in_steps, level_of_count, put


class _Tally(Record):
    faces: list[list[list[int]]] = array("i2", 3, 2, FACE_VALUES)  # as in `numbering.FACE`
    prospects: list[int] = array("i2", PROSPECT_LEVELS)  # tiles, by level
    unknown: list[int] = array("i1", MOST_TILES)  # by kind


_new_tally = local_maker(_Tally)


@inline
def _level_of(memo: Memo, prospects: Prospects, kind: int) -> int:
    return 1 + level_in_steps(prospects.best[kind], memo.point_step, POINT_STEPS) if prospects.plays[kind] else 0


@step
def put_known_tiles(view: View, seat: int, opponent: int, memo: Memo, slots: list[int], filled: int) -> int:
    layout = layout_of(view)
    tally = _new_tally()
    open_zones = pips = 0
    for zone in range(layout.areas_used):
        area = layout.areas[zone]
        if not area.room or area.is_grid or not (is_in_play(memo, zone) or 0 <= zone - layout.hands < view.players):
            continue
        place = MINE if area.owner == seat else WITH_OPPONENT if area.owner == opponent else WITH_ANOTHER
        if area.owner == NO_OWNER:
            place = OPEN + (open_zones & 1)
            open_zones += area.hidden_from == 0
        for position in range(view.cells[area.start]):
            cell = view.cells[area.start + 1 + position]
            kind = kind_in(cell)
            if has_bit(unknown_to(cell), seat):
                _count_faces(
                    view, memo, tally, NOT_WITH_OPPONENT if is_ruled_out(view, opponent, kind) else UNKNOWN, kind
                )
                continue
            filled = put(slots, filled, numbering.TILE + place * KINDS + kind % KINDS)
            level = _level_of(memo, memo.own, kind)
            if zone == layout.hands + seat:
                filled = put(slots, filled, numbering.HELD_PROSPECT + kind % KINDS * PROSPECT_LEVELS + level)
                tally.prospects[level] += 1
                pips += _count_faces(view, memo, tally, MINE, kind)
            elif place >= OPEN and position < 8:
                filled = put(slots, filled, numbering.OPEN_PROSPECT + position * PROSPECT_LEVELS + level)
    filled = put(slots, filled, numbering.HAND_PIPS + min(max(int(pips / memo.pips_step), 0), LEVELS - 1))
    filled = _put_prospects(tally, 0, slots, filled)
    filled = _put_opponents_prospects(view, memo, slots, filled)
    return _put_faces(tally, slots, filled)


@inline
def _count_faces(view: View, memo: Memo, tally: _Tally, place: int, kind: int) -> int:
    """Count the tile under each number that it shows, and return its pips."""
    faces = layout_of(view).faces[kind]
    tally.faces[place][0][faces[0] % FACE_VALUES] += 1
    if memo.has_dominoes:  # their halves are alike, where a card's suit and rank are not
        tally.faces[place][0][faces[1] % FACE_VALUES] += faces[0] != faces[1]
    elif layout_of(view).faces_used > 1:
        tally.faces[place][1][faces[1] % FACE_VALUES] += 1
    return faces[0] + faces[1] + faces[2] + faces[3]


@inline
def _put_faces(tally: _Tally, slots: list[int], filled: int) -> int:
    for place in range(3):
        for face in range(2):
            for value in range(FACE_VALUES):
                count = min(tally.faces[place][face][value], FACE_COUNTS - 1)
                if count:
                    row = (place * 2 + face) * FACE_VALUES + value
                    filled = put(slots, filled, numbering.FACE + row * FACE_COUNTS + count)
    return filled


@inline
def _put_prospects(tally: _Tally, whose: int, slots: list[int], filled: int) -> int:
    """The best few, and how many tiles can be played at all."""
    rank = playable = 0
    for level in range(PROSPECT_LEVELS - 1, 0, -1):
        playable += tally.prospects[level]
        while rank < min(playable, RANKS):
            filled = put(slots, filled, numbering.RANKED_PROSPECT + (whose * RANKS + rank) * PROSPECT_LEVELS + level)
            rank += 1
    return put(slots, filled, numbering.PLAYABLE + whose * LEVELS + level_of_count(playable))


@inline
def _put_opponents_prospects(view: View, memo: Memo, slots: list[int], filled: int) -> int:
    tally = _new_tally()
    possible = 0
    for kind in range(layout_of(view).kinds_of_tile):
        if memo.opponent.is_asked[kind]:
            possible += 1
            tally.prospects[_level_of(memo, memo.opponent, kind)] += 1
    if possible == 0:
        return filled
    share = (possible - tally.prospects[0]) * (LEVELS - 1) // possible
    filled = put(slots, filled, numbering.PLAYABLE + 2 * LEVELS + share)
    return _put_prospects(tally, 1, slots, filled)


@step
def put_unknown_tiles(view: View, seat: int, opponent: int, slots: list[int], filled: int) -> int:
    """In the order of their kinds, so that which of them fit in the slots does not depend on the guess."""
    layout = layout_of(view)
    unknown = _new_tally().unknown
    for zone in range(layout.areas_used):
        for cell in cells_of(view, zone):
            unknown[kind_in(view.cells[cell])] |= has_bit(unknown_to(view.cells[cell]), seat)
    for kind in range(layout.kinds_of_tile):
        if unknown[kind]:
            place = NOT_WITH_OPPONENT if is_ruled_out(view, opponent, kind) else UNKNOWN
            filled = put(slots, filled, numbering.TILE + place * KINDS + kind % KINDS)
    return filled
