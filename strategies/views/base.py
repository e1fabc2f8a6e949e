"""The names that mean the same in every game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar, get_type_hints

from dominolab.sim.core.compiled_game import Mechanics
from dominolab.sim.core.dominoes import NUMBERS
from dominolab.sim.core.state import BaseView, are_opponents, margin, next_seat
from dominolab.sim.native.bits import widen
from dominolab.sim.native.facade import precompiled, read_only
from dominolab.sim.native.jit import kernel
from dominolab.sim.native.pointers import clear
from dominolab.sim.native.record import Record, array
from dominolab.strategies.parts.compiled_features import Describer
from dominolab.strategies.parts.features import Features

OwnSeat = TypeVar("OwnSeat", bound="Seat")
OwnTile = TypeVar("OwnTile")


class Notes(Record):
    """What is slow to work out, and so is kept once a user's function has asked for it."""

    is_described: bool  # whether the game's own `features` are those of the present move
    is_counted: bool
    in_hand: list[int] = array("i8", NUMBERS)
    unseen: list[int] = array("i8", NUMBERS)

    if TYPE_CHECKING:  # each game adds its own kind
        features: Features


@dataclass(frozen=True)
class Seat:
    """What everyone can see of one seat."""

    _table: BaseView
    _seat: int

    @property
    def seat(self) -> int:
        """The seat's number, from 0"""
        return self._seat

    @property
    def score(self) -> int:
        """Its score so far"""
        return widen(self._table.scores[self._seat])

    @property
    def lead(self) -> int:
        """Points by which it leads its best opponent; negative if behind"""
        return margin(self._table, self._seat)

    @property
    def held(self) -> int:
        """Tiles in its hand"""
        raise NotImplementedError


@dataclass(frozen=True)
class View(Seat, Generic[OwnSeat, OwnTile]):
    """The game as one seat knows it. The view is also that `Seat`, so `view.score` is your own score."""

    _notes: Notes

    def _at(self, seat: int) -> OwnSeat:
        raise NotImplementedError

    def _count_numbers(self) -> None:
        raise NotImplementedError

    @property
    def players(self) -> int:
        """Number of players"""
        return self._table.players

    @property
    def turn(self) -> int:
        """Turns finished, by all seats"""
        return self._table.turn

    @property
    def scores(self) -> Sequence[int]:
        """Every seat's score, from seat 0"""
        return [widen(self._table.scores[seat]) for seat in range(self._table.players)]

    @property
    def seats(self) -> Sequence[OwnSeat]:
        """Every seat, from seat 0"""
        return [self._at(seat) for seat in range(self._table.players)]

    @property
    def opponents(self) -> Sequence[OwnSeat]:
        """The seats that play against you"""
        return [self._at(seat) for seat in range(self._table.players) if are_opponents(self._table, self._seat, seat)]

    @property
    def next(self) -> OwnSeat:
        """The seat after yours"""
        return self._at(next_seat(self._table, self._seat))

    @property
    def previous(self) -> OwnSeat:
        """The seat before yours"""
        return self._at((self._seat or self._table.players) - 1)

    @property
    def hand(self) -> Sequence[OwnTile]:
        """Your tiles"""
        raise NotImplementedError

    @property
    def hand_pips(self) -> int:
        """Sum of the numbers on your tiles"""
        raise NotImplementedError

    @property
    def pile(self) -> int:
        """Tiles in the pile, bag or boneyard"""
        raise NotImplementedError

    @property
    def in_hand(self) -> Sequence[int]:
        """`in_hand[n]`: your tiles that show the number n"""
        self._count_numbers()
        return read_only(self._notes.in_hand)

    @property
    def unseen(self) -> Sequence[int]:
        """`unseen[n]`: the tiles that you cannot see and that show the number n"""
        self._count_numbers()
        return read_only(self._notes.unseen)


@dataclass(frozen=True)
class Move(Generic[OwnTile]):
    """A legal move of the seat whose view comes with it. The move has not been made yet."""

    _table: BaseView
    _notes: Notes
    _move: int
    _custom_points: int  # what the custom rules give it, with more being better; 0 when a rule is asking

    if TYPE_CHECKING:  # `weighed` supplies it

        def _usual_points(self) -> int: ...

    @property
    def points(self) -> float:
        """Points that the move earns now; more is better in every game"""
        return float(self._usual_points() + self._custom_points)

    @property
    def score_change(self) -> int:
        """What the move adds to your score now, in the game's own sign"""
        return (self._usual_points() + self._custom_points) * self._table.direction

    @property
    def is_play(self) -> bool:
        """Whether the move lays a tile"""
        raise NotImplementedError

    @property
    def tile(self) -> OwnTile:
        """The tile that it lays. Other moves have one with no numbers and no pips"""
        raise NotImplementedError


def weighed(game: Mechanics, describer: Describer, table: type[BaseView], own_notes: type[Notes]) -> type:
    """A base class for a game's public move, with its points and a property for each feature that `tuned` weighs.

    The features are worked out only when one of them is first read.
    """

    @kernel
    def points_of(view: BaseView, move: int) -> int:
        return game.points_of(view, move)

    @kernel
    def describe(view: BaseView, move: int, notes: Notes) -> bool:
        clear(notes.features)
        describer.describe(view, describer.context_of(view), game.scored(view, move), notes.features)
        return True

    call_points_of = precompiled(points_of, view=table)
    call_describe = precompiled(describe, view=table, notes=own_notes)

    def usual_points(self: Move[object]) -> int:
        return call_points_of(self._table, self._move)

    def reader(name: str) -> Callable[..., float]:
        def read(self: Move[object]) -> float:
            notes = self._notes
            notes.is_described = notes.is_described or call_describe(self._table, self._move, notes)
            return notes.features[name]  # type: ignore[index, no-any-return]

        return read

    features = get_type_hints(own_notes)["features"]
    names = [name for name in features.dtype.names or () if name != "points"]
    readers = {name: property(reader(name), doc=getattr(features, name)) for name in names}
    return type("Weighed", (), {"_usual_points": usual_points, **readers})


@dataclass(frozen=True)
class PublicView:
    """One game's classes."""

    described_as: ClassVar[str] = "view for users' strategies and rules"

    table: type[BaseView]
    seat: type
    view: type
    move: type
    notes: type[Notes]
    values: tuple[type, ...]  # the NamedTuples that they give
    lookalikes: Mapping[str, str]  # features of `tuned` that a rule's author could mistake, and what to read instead
