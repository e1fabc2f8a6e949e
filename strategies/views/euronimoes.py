"""Euronimoes, as users' functions see it. Cells are named as in a game record: the first tile is at (0, 0)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from dominolab.sim.core.dominoes import NUMBERS, PIPS, SUIT
from dominolab.sim.games.euronimoes import fits, play, state
from dominolab.sim.games.euronimoes.board import ORIGIN_X, unpack
from dominolab.sim.games.euronimoes.rules import MAX_SLOTS
from dominolab.sim.native.bits import has_bit, widen
from dominolab.sim.native.facade import facade, precompiled
from dominolab.sim.native.jit import kernel
from dominolab.strategies.games.euronimoes import features
from dominolab.strategies.views import base
from dominolab.strategies.views.layout import (
    NO_CELL,
    Cell,
    Run,
    cell_at,
    cells_of,
    level_after,
    run_through,
    runs_met,
    runs_of,
)
from dominolab.strategies.views.tile import NO_TILE, Pair, Tile, number_of, tile_at


class Notes(base.Notes):
    features: features.Move


if TYPE_CHECKING:
    Weighed = features.Move
else:
    Weighed = base.weighed(play, features, state.View, Notes)


@precompiled
@kernel
def _count_numbers(table: state.View, notes: Notes) -> bool:
    for tile in range(table.rules.kinds):
        held = 0
        for slot in range(table.held[table.seat]):
            held += table.hand[slot] == tile
        for number in range(NUMBERS):
            if has_bit(SUIT[number], tile):
                notes.in_hand[number] += held
                notes.unseen[number] += table.unshown[tile] - held + table.bought[table.seat][tile]
    return True


@precompiled
@kernel
def _plays_left(table: state.View) -> int:
    return features.context_of(table).plays_left


@precompiled
@kernel
def _best_change(table: state.View, seat: int, tile: int) -> int:
    fits.update_fits(table.layouts[seat])
    return fits.best_change(table.layouts[seat], tile)


@facade
@dataclass(frozen=True)
class EuronimoesSeat(base.Seat):
    _table: state.View

    @property
    def held(self) -> int:
        return self._table.held[self._seat]

    @property
    def chips(self) -> int:
        """Its chips"""
        return self._table.chips[self._seat]

    @property
    def bought(self) -> Sequence[Tile]:
        """The tiles that it took from the Market and has not played yet"""
        copies = self._table.bought[self._seat]
        return [tile_at(tile) for tile in range(len(copies)) for _ in range(copies[tile])]

    @property
    def laid(self) -> int:
        """Tiles in its layout"""
        return self._table.layouts[self._seat].laid

    @property
    def width(self) -> int:
        """Columns in its layout"""
        layout = self._table.layouts[self._seat]
        return layout.right - layout.left + 1 if layout.laid else 0

    @property
    def height(self) -> int:
        """Rows from the top of its layout to the bottom"""
        layout = self._table.layouts[self._seat]
        return layout.bottom - layout.top + 1 if layout.laid else 0

    @property
    def top_level(self) -> int:
        """The level of its highest tile: 1 if all are on the ground"""
        level = 0
        for cell in cells_of(self._table.layouts[self._seat]):
            level = max(level, cell.level)
        return level

    @property
    def runs(self) -> Sequence[Run]:
        """Its runs, lone cells included"""
        return runs_of(self._table.layouts[self._seat])

    @property
    def cells(self) -> Sequence[Cell]:
        """The cells that its layout covers"""
        return cells_of(self._table.layouts[self._seat])

    def cell(self, x: int, y: int) -> Cell:
        """Any cell of its layout, covered or not"""
        return cell_at(self._table.layouts[self._seat], x, y)

    def best_change(self, tile: Pair) -> int:
        """The lowest score change that this tile could give it now, custom rules aside"""
        if max(tile[0], tile[1]) > self._table.layouts[0].scoring.max_pip or min(tile[0], tile[1]) < 0:
            raise ValueError("best_change needs a tile of the set; a blind draw shows none, and a take lays none")
        return _best_change(self._table, self._seat, number_of(tile))


@facade
@dataclass(frozen=True)
class EuronimoesView(base.View[EuronimoesSeat, Tile], EuronimoesSeat):
    """A game of Euronimoes as one seat knows it."""

    _table: state.View
    _notes: Notes

    def _at(self, seat: int) -> EuronimoesSeat:
        return EuronimoesSeat(self._table, seat)

    def _count_numbers(self) -> None:
        self._notes.is_counted = self._notes.is_counted or _count_numbers(self._table, self._notes)

    @property
    def hand(self) -> Sequence[Tile]:
        return [tile_at(self._table.hand[slot]) for slot in range(self.held)]

    @property
    def hand_pips(self) -> int:
        pips = 0
        for slot in range(self.held):
            pips += PIPS[self._table.hand[slot]]
        return pips

    @property
    def pile(self) -> int:
        return self._table.pile_size

    @property
    def taking(self) -> bool:
        """True for a take, False for a placement"""
        return self._table.taking

    @property
    def plays_left(self) -> int:
        """About how many plays you have after this turn"""
        return _plays_left(self._table)

    @property
    def market(self) -> Sequence[Tile]:
        """The Market's tiles, from the first slot"""
        return [tile_at(self._table.market[slot]) for slot in range(self._table.market_size)]

    @property
    def prices(self) -> Sequence[int]:
        """The price of each of those tiles"""
        return [self._table.rules.prices[slot] for slot in range(self._table.market_size)]


@facade
@dataclass(frozen=True)
class EuronimoesMove(base.Move[Tile], Weighed):  # type: ignore[override]
    """A take or a placement. What describes the one is 0, false or empty for the other."""

    _table: state.View
    _notes: Notes

    @property
    def is_play(self) -> bool:
        return self._move > MAX_SLOTS

    @property
    def tile(self) -> Tile:
        a, b, _, _, _ = unpack(self._move)
        return Tile(min(a, b), max(a, b)) if self.is_play else NO_TILE

    @property
    def is_vertical(self) -> bool:
        """Whether it lays a tile down a column"""
        return unpack(self._move)[4] == 1

    @property
    def on_level(self) -> int:
        """The level on which the tile will lie: 1 on the ground"""
        return level_after(self._table.layouts[self._table.seat], self._move) if self.is_play else 0

    @property
    def cells(self) -> Sequence[Cell]:
        """The two cells that it covers, as it leaves them"""
        if self.is_take:
            return [NO_CELL][:0]
        a, b, column, row, vertical = unpack(self._move)
        x = column - ORIGIN_X
        y = row - self._table.layouts[self._table.seat].origin_y
        level = self.on_level
        return [Cell(x, y, a, level), Cell(x + 1 - vertical, y + vertical, b, level)]

    @property
    def runs(self) -> Sequence[Run]:
        """The runs that it starts or lengthens, as it leaves them"""
        layout = self._table.layouts[self._table.seat]
        halves = 1 if self.is_vertical else 2
        return [run_through(layout, self._move, half) for half in range(halves if self.on_level == 1 else 0)]

    @property
    def runs_before(self) -> Sequence[Run]:
        """The runs that it lengthens or joins, as they are now; `move.runs` take their place"""
        return runs_met(self._table.layouts[self._table.seat], self._move) if self.on_level == 1 else self.runs

    @property
    def is_take(self) -> bool:
        """Whether it takes a tile, from the Market or the pile"""
        return self._move <= MAX_SLOTS

    @property
    def is_draw(self) -> bool:
        """Whether it draws blind from the pile"""
        return self._move == play.PILE

    @property
    def is_buy(self) -> bool:
        """Whether it takes a tile from the Market"""
        return play.PILE < self._move <= MAX_SLOTS

    @property
    def taken(self) -> Tile:
        """The tile that it takes from the Market. A blind draw shows none"""
        return tile_at(self._table.market[self._move - 1]) if self.is_buy else NO_TILE

    @property
    def slot(self) -> int:
        """That tile's place in `view.market`, from 0; else -1"""
        return self._move - 1 if self.is_buy else -1

    @property
    def price(self) -> int:
        """That tile's price"""
        return widen(self._table.rules.prices[self._move - 1]) if self.is_buy else 0


PUBLIC = base.PublicView(
    state.View,
    EuronimoesSeat,
    EuronimoesView,
    EuronimoesMove,
    Notes,
    values=(Tile, Run, Cell),
    lookalikes={"level": "move.on_level", "pips": "move.tile.pips", "low": "move.tile.low", "run_length": "move.runs"},
)
