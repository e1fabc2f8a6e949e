"""The lists of numbers that a game's code works with. They behave alike in plain Python and compiled."""

from collections.abc import Callable
from dataclasses import dataclass

from dominolab.sim.native.containers import Container, container, jitable
from dominolab.sim.native.faults import CodeFault
from dominolab.sim.one_file.storage.numbers import read_fixed, read_number, read_score, write_number, write_score
from dominolab.sim.one_file.storage.state import View
from dominolab.sim.one_file.storage.turns import PLAYERS, SEAT, read_progress, write_seat

# By the address of a layout: a function that says, for the index of a number and a value, why the value does not fit.
RANGE_EXPLAINERS: dict[int, Callable[[int, int], str]] = {}


class OutOfRange(CodeFault):
    def __str__(self) -> str:
        layout, index, value = self.args
        return RANGE_EXPLAINERS[int(layout)](index, value)


@jitable
def whole(number: float) -> int:
    """Python would let a fraction through, and compiled code would silently round it."""
    if number != int(number):
        raise CodeFault("only whole numbers can be used here. Divide with // in place of /")
    return int(number + 0)


@jitable
def place_among(length: int, index: int) -> int:
    """As in any Python list, a negative `index` counts from the end."""
    place = whole(index)
    if place < 0:
        place += length
    if not 0 <= place < length:
        raise CodeFault("that index is beyond the end. Places run from 0 to len(...) - 1")
    return place


@jitable
def set_number(view: View, index: int, value: int) -> None:
    if not write_number(view, index, value):
        raise OutOfRange(view.layout, index, value)


@container
@dataclass(frozen=True)
class NumberList(Container[int]):
    _view: View
    _first: int
    _length_at: int  # the index of the number that holds its length

    def __len__(self) -> int:
        return read_fixed(self._view, self._length_at)

    def _item(self, place: int) -> int:
        return read_number(self._view, self._first + place)

    def __getitem__(self, index: int) -> int:
        return self._item(place_among(len(self), index))

    def __setitem__(self, index: int, value: int) -> None:
        set_number(self._view, self._first + place_among(len(self), index), whole(value))

    def __repr__(self) -> str:
        return repr(list(self))


@container
@dataclass(frozen=True)
class NumberTable(Container[NumberList]):
    item_type = NumberList

    _view: View
    _first: int
    _length_at: int
    _stride: int
    _row_length_at: int

    def __len__(self) -> int:
        return read_fixed(self._view, self._length_at)

    def _item(self, place: int) -> NumberList:
        return NumberList(self._view, self._first + place * self._stride, self._row_length_at)

    def __getitem__(self, index: int) -> NumberList:
        return self._item(place_among(len(self), index))

    def __repr__(self) -> str:
        return repr(list(self))


@container
@dataclass(frozen=True)
class Scores(Container[int]):
    _view: View

    def __len__(self) -> int:
        return read_progress(self._view, PLAYERS)

    def _item(self, place: int) -> int:
        return read_score(self._view, place)

    def __getitem__(self, index: int) -> int:
        return self._item(place_among(len(self), index))

    def __setitem__(self, index: int, value: int) -> None:
        write_score(self._view, place_among(len(self), index), whole(value))

    def __repr__(self) -> str:
        return repr(list(self))


@container
@dataclass(frozen=True)
class SeatToMove(Container[int]):
    """A list of one number. Compiled code cannot assign to `self.seat`, but it can to the item of a list."""

    _view: View

    def __len__(self) -> int:
        return 1

    def __getitem__(self, index: int) -> int:
        return read_progress(self._view, SEAT)

    def __setitem__(self, index: int, value: int) -> None:
        write_seat(self._view, whole(value))
