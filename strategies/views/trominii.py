"""Trominii, as users' strategies and custom rules see it.

Pieces are triangles, four to a square, and a *junction* is a point where their corners meet. `_table` is the seat's
whole `View` record. `@facade` lets compiled code use a class. The docstrings of the view, the move and their
properties are shown to users, by catalogue.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from dominolab.sim.games.trominii import play, state
from dominolab.sim.games.trominii.board import JUNCTIONS, WILD
from dominolab.sim.native.bits import has_bit
from dominolab.sim.native.facade import facade, precompiled
from dominolab.sim.native.jit import kernel
from dominolab.strategies.games.trominii import features
from dominolab.strategies.views import base
from dominolab.strategies.views.junctions import (
    NO_JUNCTION,
    NO_PIECE,
    Junction,
    Piece,
    edges_met,
    joined,
    junctions_of,
    piece_of,
)


class Notes(base.Notes):
    features: features.Move


# A base class with a property for each feature that `tuned` weighs. It is built at run time, so mypy gets a stand-in.
if TYPE_CHECKING:
    Weighed = features.Move
else:
    Weighed = base.weighed(play, features, state.View, Notes)


@precompiled
@kernel
def _count_numbers(table: state.View, notes: Notes) -> bool:
    """Cache in `notes` how many held and unseen pieces show each number. Returns True, for `notes.is_counted`."""
    for kind in range(table.rules.kinds):
        held = 0
        corners = play.corners_of(table, kind)
        for slot in range(table.held[table.seat]):
            held += table.hand[slot] == kind
        for number in range(WILD):  # every ordinary number is below WILD
            notes.in_hand[number] += held * (number in corners)
            notes.unseen[number] += (table.unplayed[kind] - held) * (number in corners)
    return True


@facade
@dataclass(frozen=True)
class TrominiiSeat(base.Seat):
    _table: state.View

    @property
    def held(self) -> int:
        return self._table.held[self._seat]

    @property
    def has_passed(self) -> bool:
        """Whether it has missed a turn in this game"""
        return has_bit(self._table.has_passed, self._seat)


@facade
@dataclass(frozen=True)
class TrominiiView(base.View[TrominiiSeat, Piece], TrominiiSeat):
    """A game of Trominii as one seat knows it."""

    _table: state.View
    _notes: Notes

    def _at(self, seat: int) -> TrominiiSeat:
        return TrominiiSeat(self._table, seat)

    def _count_numbers(self) -> None:
        self._notes.is_counted = self._notes.is_counted or _count_numbers(self._table, self._notes)

    @property
    def hand(self) -> Sequence[Piece]:
        return [piece_of(self._table, self._table.hand[slot]) for slot in range(self.held)]

    @property
    def hand_pips(self) -> int:
        pips = 0
        for slot in range(self.held):
            pips += piece_of(self._table, self._table.hand[slot]).pips
        return pips

    @property
    def pile(self) -> int:
        return self._table.bag_size

    @property
    def wilds(self) -> int:
        """Pieces in your rack with a wild corner"""
        wilds = 0
        for slot in range(self.held):
            wilds += piece_of(self._table, self._table.hand[slot]).is_wild
        return wilds

    @property
    def laid(self) -> int:
        """Pieces on the table"""
        laid = self._table.rules.pieces - self._table.bag_size
        for seat in range(self._table.players):
            laid -= self._table.held[seat]
        return laid

    @property
    def table(self) -> int:
        """Squares along each side of the table"""
        return self._table.rules.table

    @property
    def junctions(self) -> Sequence[Junction]:
        """The junctions that have a piece"""
        return junctions_of(self._table)


@facade
@dataclass(frozen=True)
class TrominiiMove(base.Move[Piece], Weighed):  # type: ignore[override]
    """A play or a pass."""

    _table: state.View
    _notes: Notes

    @property
    def is_play(self) -> bool:
        return self._move != play.PASS

    @property
    def tile(self) -> Piece:
        return piece_of(self._table, play.unpack(self._move)[0]) if self.is_play else NO_PIECE

    @property
    def is_pass(self) -> bool:
        """Whether it is a pass"""
        return self._move == play.PASS

    # `unpack` gives the kind of piece and its cell. A cell is 64 y + 4 x + side: see sim/games/trominii/board.py.
    @property
    def x(self) -> int:
        """The column of the square that it plays in, from 0; -1 for a pass"""
        return (play.unpack(self._move)[1] >> 2) & 15 if self.is_play else -1

    @property
    def y(self) -> int:
        """The row of that square, from 0 at the top; -1 for a pass"""
        return play.unpack(self._move)[1] >> 6 if self.is_play else -1

    @property
    def side(self) -> str:
        """The cell of that square: "N", "E", "S" or "W"; "" for a pass"""
        return ("N", "E", "S", "W")[play.unpack(self._move)[1] & 3] if self.is_play else ""

    @property
    def edges(self) -> int:
        """Pieces with which it shares a whole edge"""
        return edges_met(self._table, play.unpack(self._move)[1]) if self.is_play else 0

    @property
    def junctions(self) -> tuple[Junction, Junction, Junction]:
        """Those at the piece's three corners, as it leaves them. A pass has three with no pieces"""
        if self._move == play.PASS:
            return NO_JUNCTION, NO_JUNCTION, NO_JUNCTION
        table = self._table
        kind, cell = play.unpack(self._move)
        # The right angle lies at the square's centre, which is junction `cell >> 2`. The tips are the other corners.
        right, first, second = play.corners_of(table, kind)
        tips = joined(table, JUNCTIONS[cell, 1], first), joined(table, JUNCTIONS[cell, 2], second)
        return joined(table, cell >> 2, right), tips[0], tips[1]


PUBLIC = base.PublicView(
    state.View,
    TrominiiSeat,
    TrominiiView,
    TrominiiMove,
    Notes,
    values=(Piece, Junction),
    lookalikes={"pips": "move.tile.pips", "top": "move.tile.high", "wild": "move.tile.is_wild"},
)
