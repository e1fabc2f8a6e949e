"""A game's settings and pieces of state, each with its place in the view."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from dominolab.sim.one_file.declarations import (
    LONGEST_LIST,
    Grid,
    Number,
    PerSeat,
    Piece,
    Setting,
    Several,
    Tiles,
)
from dominolab.sim.one_file.storage.number_lists import NumberList, NumberTable
from dominolab.sim.one_file.storage.numbers import read_fixed, read_number
from dominolab.sim.one_file.storage.state import NO_OWNER
from dominolab.sim.one_file.storage.tile_lists import TileClasses

# The indices of the first two numbers of every game. They are the lengths of the lists by seat, and of single numbers.
PLAYERS_AT, ONE_AT = 0, 1


class FieldPart(NamedTuple):
    """One number, zone or grid of a field."""

    at: int  # its index among the view's numbers, or its areas
    owner: int  # a seat, or NO_OWNER
    place: int | None  # in a `Several`


@dataclass(frozen=True)
class Field:
    name: str
    item: Setting | Number | Tiles | Grid
    first: int  # the index of its first number or area
    is_per_seat: bool = False
    count: int | Setting | None = None  # if it is a list, or each seat has one
    room: int = 1  # for the longest that such a list can be
    length_at: int = ONE_AT  # the index of the number that holds its length

    @property
    def is_area(self) -> bool:
        return isinstance(self.item, Tiles | Grid)

    @property
    def is_single(self) -> bool:
        return self.count is None and not self.is_per_seat

    def parts(self, players: int, length: int) -> Iterator[FieldPart]:
        for seat in range(players) if self.is_per_seat else [NO_OWNER]:
            for place in range(length):
                yield FieldPart(
                    self.first + max(seat, 0) * self.room + place, seat, None if self.count is None else place
                )

    def label(self, part: FieldPart) -> str:
        """As the game's code would write it: `hands[1]`."""
        indices = [each for each in (part.owner, part.place) if each not in (NO_OWNER, None)]
        return self.name + "".join(f"[{index}]" for index in indices)

    def reader(self, classes: TileClasses) -> tuple[Callable[..., object], tuple[int, ...]]:
        """A function that gives the field's value, and the arguments that it takes after the view."""
        length_at = PLAYERS_AT if self.is_per_seat else self.length_at
        if isinstance(self.item, Tiles):
            return (classes.zone, (self.first,)) if self.is_single else (classes.zone_list, (self.first, length_at))
        if isinstance(self.item, Grid):
            return (classes.grid, (self.first,)) if self.is_single else (classes.grid_list, (self.first, length_at))
        if self.is_single:
            return read_fixed if isinstance(self.item, Setting) else read_number, (self.first,)
        if self.is_per_seat and self.count is not None:
            return NumberTable, (self.first, PLAYERS_AT, self.room, self.length_at)
        return NumberList, (self.first, length_at)


class Placer:
    """Gives each field its indices, with room for the largest table and the highest settings."""

    def __init__(self, most_seats: int, highest: Callable[[int | Setting], int]) -> None:
        self.numbers = ONE_AT + 1
        self.areas = 0
        self._most_seats = most_seats
        self._highest = highest

    def place(self, name: str, declared: Setting | Piece) -> Field:
        is_per_seat = isinstance(declared, PerSeat)
        item = declared.item if isinstance(declared, PerSeat) else declared
        count: int | Setting | None = None
        room = 1
        if isinstance(item, Several):
            count = item.count
            room = self._highest(item.count)
            item = item.item
        elif isinstance(item, Setting) and isinstance(item.default, tuple):
            count = item
            room = LONGEST_LIST

        length_at = ONE_AT if count is None else self._take_numbers(1)
        size = room * (self._most_seats if is_per_seat else 1)
        first = self._take_areas(size) if isinstance(item, Tiles | Grid) else self._take_numbers(size)
        return Field(name, item, first, is_per_seat, count, room, length_at)

    def _take_numbers(self, count: int) -> int:
        self.numbers += count
        return self.numbers - count

    def _take_areas(self, count: int) -> int:
        self.areas += count
        return self.areas - count
