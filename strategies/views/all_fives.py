"""All Fives, as users' functions see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, NamedTuple

from dominolab.sim.core.dominoes import NUMBERS, SUIT
from dominolab.sim.games.all_fives import play, state
from dominolab.sim.games.all_fives.board import ARMS, NOT_PLAYED, Board, place, total_after
from dominolab.sim.games.all_fives.closing import pips_of
from dominolab.sim.native.bits import count_bits, widen
from dominolab.sim.native.facade import facade, helper, precompiled, with_properties
from dominolab.sim.native.jit import kernel
from dominolab.sim.native.pointers import copy_record
from dominolab.strategies.games.all_fives import features
from dominolab.strategies.views import base
from dominolab.strategies.views.tile import NO_NUMBER, NO_TILE, Tile, tile_at, tiles_in


class Notes(base.Notes):
    features: features.Move
    after: Board


@with_properties
class Turn(NamedTuple):
    """A play, a draw or a pass that everyone saw."""

    seat: Annotated[int, "Who made it"]
    tile: Annotated[Tile, "The tile played. A draw shows none"]
    is_play: Annotated[bool, "Whether it was a play"]
    is_draw: Annotated[bool, "Whether it was a draw"]
    is_pass: Annotated[bool, "Whether it was a pass"]


if TYPE_CHECKING:
    Weighed = features.Move
else:
    Weighed = base.weighed(play, features, state.View, Notes)


@precompiled
@kernel
def _count_numbers(table: state.View, notes: Notes) -> bool:
    for number in range(NUMBERS):
        notes.in_hand[number] = count_bits(table.hand & SUIT[number])
        notes.unseen[number] = count_bits(table.unplayed & ~table.hand & SUIT[number])
    return True


@precompiled
@kernel
def _total_after(table: state.View, move: int) -> int:
    return total_after(table.board, *play.unpack(move))


@precompiled
@kernel
def _note_board_after(table: state.View, move: int, notes: Notes) -> bool:
    copy_record(notes.after, table.board)
    if move < play.DRAW:
        place(notes.after, *play.unpack(move))
    return True


@helper
def _ends(board: Board) -> list[int]:
    return [board.number[arm] for arm in range(0 if board.laid == 0 else ARMS if board.takes[2] else 2)]


@helper
def _history(table: state.View) -> list[Turn]:
    turns = []
    for event in range(table.events):
        seat, action, detail = play.logged(table, event)
        tile = tile_at(detail) if action == play.PLAYED else NO_TILE
        turns.append(Turn(seat, tile, action == play.PLAYED, action == play.DREW, action == play.PASSED))
    return turns


@helper
def _ends_met(table: state.View, seat: int, action: int) -> list[int]:
    """The numbers that were at an end when a seat drew, or when it passed."""
    met = [False] * NUMBERS
    for event in range(table.events):
        who, what, open_tiles = play.logged(table, event)
        if who == seat and what == action:
            for number in range(NUMBERS):
                met[number] |= open_tiles & SUIT[number] == SUIT[number]
    return [number for number in range(NUMBERS) if met[number]]


@facade
@dataclass(frozen=True)
class AllFivesSeat(base.Seat):
    _table: state.View

    @property
    def held(self) -> int:
        return self._table.held[self._seat]

    @property
    def played(self) -> Sequence[Tile]:
        """The tiles that it has played in this hand, from its first"""
        return [turn.tile for turn in _history(self._table) if turn.is_play and turn.seat == self._seat]

    @property
    def draws(self) -> int:
        """Tiles that it has drawn in this hand, since the opening"""
        return len([turn for turn in _history(self._table) if turn.is_draw and turn.seat == self._seat])

    @property
    def drew_on(self) -> Sequence[int]:
        """The numbers that were at an end when it drew, in this hand"""
        return _ends_met(self._table, self._seat, play.DREW)

    @property
    def passed_on(self) -> Sequence[int]:
        """The numbers that were at an end when it passed, in this hand"""
        return _ends_met(self._table, self._seat, play.PASSED)

    @property
    def pips_shown(self) -> int:
        """For a `final`: the pips left in its hand, once someone is out or the hand is blocked; else 0"""
        return widen(self._table.pips_shown[self._seat])

    @property
    def closing_points(self) -> int:
        """For a `final`: the closing bonus that it has just won. Only one of two partners shows it"""
        return widen(self._table.closing_points[self._seat])


@facade
@dataclass(frozen=True)
class AllFivesView(base.View[AllFivesSeat, Tile], AllFivesSeat):
    """A game of All Fives as one seat knows it."""

    _table: state.View
    _notes: Notes

    def _at(self, seat: int) -> AllFivesSeat:
        return AllFivesSeat(self._table, seat)

    def _count_numbers(self) -> None:
        self._notes.is_counted = self._notes.is_counted or _count_numbers(self._table, self._notes)

    @property
    def hand(self) -> Sequence[Tile]:
        return tiles_in(self._table.hand)

    @property
    def hand_pips(self) -> int:
        return pips_of(self._table.hand)

    @property
    def pile(self) -> int:
        return self._table.boneyard

    @property
    def unseen_tiles(self) -> Sequence[Tile]:
        """The tiles in the other hands and the boneyard, taken together"""
        return tiles_in(self._table.unplayed & ~self._table.hand)

    @property
    def has_partner(self) -> bool:
        """Whether the game is played in teams"""
        return self._table.sides < self._table.players

    @property
    def partner(self) -> AllFivesSeat:
        """Your partner's seat. Without teams, reading it is an error"""
        if not self.has_partner:
            raise ValueError("there is no partner without teams=true; ask view.has_partner first")
        return self._at((self._seat + self._table.sides) % self._table.players)

    @property
    def next_held(self) -> int:
        """Tiles in the next player's hand"""
        return self.next.held

    @property
    def ends(self) -> Sequence[int]:
        """The number that each open arm shows, from arm 0"""
        return _ends(self._table.board)

    @property
    def total(self) -> int:
        """Sum of the ends before the move"""
        return self._table.board.total

    @property
    def can_play(self) -> bool:
        """Whether one of your tiles matches an end"""
        return self._table.hand & self._table.board.open_tiles != 0

    @property
    def laid(self) -> int:
        """Tiles on the table"""
        return self._table.board.laid

    @property
    def spinner(self) -> Tile:
        """The spinner, or a tile with no numbers while there is none"""
        for turn in _history(self._table):
            if turn.tile.is_double and self._table.rules.spinner:
                return turn.tile
        return NO_TILE

    @property
    def history(self) -> Sequence[Turn]:
        """The turns of this hand, from the opening"""
        return _history(self._table)

    @property
    def hand_number(self) -> int:
        """Which hand of the match this is, from 1"""
        return self._table.hands_dealt

    @property
    def target(self) -> int:
        """The score that ends the match; 0 for a single hand"""
        return self._table.rules.target


@facade
@dataclass(frozen=True)
class AllFivesMove(base.Move[Tile], Weighed):  # type: ignore[override]
    """A play, a draw or a pass."""

    _table: state.View
    _notes: Notes

    @property
    def is_play(self) -> bool:
        return self._move < play.DRAW

    @property
    def tile(self) -> Tile:
        return tile_at(play.unpack(self._move)[0]) if self.is_play else NO_TILE

    @property
    def is_draw(self) -> bool:
        """Whether it draws from the boneyard"""
        return self._move == play.DRAW

    @property
    def is_pass(self) -> bool:
        """Whether it is a pass"""
        return self._move == play.PASS

    @property
    def is_last_tile(self) -> bool:
        """Whether it plays your last tile"""
        return self.is_play and self._table.held[self._table.seat] == 1

    @property
    def is_spinner(self) -> bool:
        """Whether its tile becomes the spinner"""
        return self.tile.is_double and self._table.board.spinner_arm == NOT_PLAYED

    @property
    def arm(self) -> int:
        """The arm that it extends: 0 or 1 on the main line, 2 or 3 off the spinner; else -1"""
        return play.unpack(self._move)[1] if self.is_play else -1

    @property
    def covers(self) -> int:
        """The number at the end that it matches; -1 for a lead, a draw or a pass"""
        return self._table.board.number[self.arm] if self.is_play and self._table.board.laid else NO_NUMBER

    @property
    def exposes(self) -> int:
        """The number that it leaves at that end; -1 likewise"""
        return NO_NUMBER if self.covers == NO_NUMBER else self.tile.pips - self.covers

    @property
    def ends(self) -> Sequence[int]:
        """`view.ends` as the move leaves them"""
        _note_board_after(self._table, self._move, self._notes)
        return _ends(self._notes.after)

    @property
    def ends_sum(self) -> int:
        """What the ends add up to after a play; 0 for a draw or a pass"""
        return _total_after(self._table, self._move) if self.is_play else 0


PUBLIC = base.PublicView(
    state.View,
    AllFivesSeat,
    AllFivesView,
    AllFivesMove,
    Notes,
    values=(Tile, Turn),
    lookalikes={"total": "move.ends_sum", "goes_out": "move.is_last_tile"},
)
