"""The state of a game of Trominii, split into what the seat to move may know and what it may not."""

import numpy as np

from dominolab.sim.core.hidden import Clues, Hidden
from dominolab.sim.core.state import BaseState, BaseView
from dominolab.sim.games.trominii.board import WILD, Board
from dominolab.sim.games.trominii.pieces import MAX_PIECES, WILD_FACE
from dominolab.sim.games.trominii.rules import MAX_PLAYERS, MAX_RACK, TrominiiRules
from dominolab.sim.native.record import Record, array

WORDS = 4  # the 64-bit words in a set of pieces, which has a bit for each copy


class RuleValues(Record):
    rack_size: int
    table: int  # the squares along each side
    pieces: int
    kinds: int  # distinct pieces
    highest: int  # the highest number on any piece
    in_set: list[int] = array("i8", WORDS)  # a mask of every copy
    kind_of: list[int] = array("i2", MAX_PIECES)  # by copy: its kind. The copies of a kind are consecutive
    first_copy: list[int] = array("i2", MAX_PIECES)
    copies: list[int] = array("i2", MAX_PIECES)
    corners: list[list[int]] = array("i1", MAX_PIECES, 4)
    # [word][role][demand]: the pieces with no wild corner that meet a junction's demand
    meeting: list[list[list[int]]] = array("i8", WORDS, 3, WILD + 1)


class View(BaseView):
    bag_size: int
    laid: int
    passes_in_a_row: int
    playable: int  # a mask of the slots of the rack that may be played; of identical pieces, only one
    has_passed: int  # a mask of seats
    hand: list[int] = array("i2", MAX_RACK)
    held: list[int] = array("i8", MAX_PLAYERS)
    last_moves: list[int] = array("i8", MAX_PLAYERS)  # by seat, with its score; PASS before its first move
    unplayed: list[int] = array("i2", MAX_PIECES)  # copies, by kind
    unplayed_set: list[int] = array("i8", WORDS)  # a played copy is taken to be the last of its kind
    board: Board
    clues: list[Clues] = array(Clues, MAX_PLAYERS)  # only of the seats that have passed, and since their first pass
    rules: RuleValues


class State(BaseState):
    hands: list[list[int]] = array("i2", MAX_PLAYERS, MAX_RACK)
    deck: list[int] = array("i2", MAX_PIECES)  # as shuffled: the racks, then the bag
    hidden: Hidden
    seat_view: View


def configure(state: State, rules: TrominiiRules) -> None:
    settings = state.seat_view.rules
    pieces = rules.piece_set()
    settings.rack_size = rules.rack_size
    settings.table = rules.table
    settings.pieces = len(pieces)
    kind = -1
    for copy, piece in enumerate(pieces):
        if copy == 0 or piece != pieces[copy - 1]:
            kind += 1
            settings.first_copy[kind] = copy
        settings.kind_of[copy] = kind
        settings.copies[kind] += 1
        word = copy >> 6
        bit = int(np.int64(1) << (copy & 63))  # bit 63 is the sign
        settings.in_set[word] |= bit
        for role, face in enumerate(piece):
            number = face if isinstance(face, int) else WILD
            settings.corners[kind][role] = number
            if WILD_FACE not in piece:
                settings.meeting[word][role][0] |= bit
                settings.meeting[word][role][number + 1] |= bit
    settings.kinds = kind + 1
    settings.highest = max((face for piece in pieces for face in piece if isinstance(face, int)), default=0)
