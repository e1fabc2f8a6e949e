"""What there is to see in a recorded game, in terms that fit every game. Lengths are SVG units, and y grows down."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

GameRecord = Mapping[str, Any]
Point = tuple[float, float]


class Label(NamedTuple):
    x: float
    y: float
    text: str


class Tile(NamedTuple):
    """The picture of a domino or a piece as it lies, with its top left corner at the origin."""

    key: str  # the same for all tiles that look the same
    name: str
    width: int
    height: int
    outline: str  # path data, as is the divider
    divider: str = ""
    pips: tuple[Point, ...] = ()
    labels: tuple[Label, ...] = ()


class Placed(NamedTuple):
    tile: Tile
    x: float
    y: float
    seat: int
    turn: int  # from 1, within its deal
    level: int = 1


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def grown_to(self, width: float, height: float) -> "Box":
        """A box with the same centre, and at least this size."""
        width, height = max(width, self.width), max(height, self.height)
        return Box(self.x - (width - self.width) / 2, self.y - (height - self.height) / 2, width, height)

    def padded(self, margin: float) -> "Box":
        return self.grown_to(self.width + 2 * margin, self.height + 2 * margin)


@dataclass(frozen=True)
class Board:
    placed: Sequence[Placed]  # in the order of play
    box: Box  # holds the finished board, so that nothing moves between turns
    drawing: Sequence[str]  # the finished board, as lines of text
    owner: int | None = None  # the seat, unless all play on this board
    ruling: str = ""  # path data of lines on the table


@dataclass(frozen=True)
class Frame:
    """What is off the boards after a turn, or after the deal."""

    hands: Sequence[Sequence[Tile]]
    pile: int
    scores: Sequence[int] = ()  # the record has none for a deal
    seat: int | None = None
    event: str = ""  # what the seat did: "passes."
    chips: Sequence[int] = ()
    market: Sequence[Tile] = ()
    ends: Sequence[Label] = ()  # what each open end of the board counts, and where it is


@dataclass(frozen=True)
class Deal:
    """The play from one shuffle. Only a match has several."""

    start: Frame
    turns: Sequence[Frame]
    boards: Sequence[Board]


@dataclass(frozen=True)
class Playthrough:
    deals: Sequence[Deal]
    opening_scores: Sequence[int]
    pile_name: str
    page_legend: str
    text_legend: str
    prices: Sequence[int] = ()


def box_around(placed: Sequence[Placed]) -> Box:
    left, top = min((each.x for each in placed), default=0), min((each.y for each in placed), default=0)
    right = max((each.x + each.tile.width for each in placed), default=0)
    bottom = max((each.y + each.tile.height for each in placed), default=0)
    return Box(left, top, right - left, bottom - top)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(phrases: Iterable[str]) -> str:
    """As in "a, b and c"."""
    *others, last = phrases
    return f"{', '.join(others)} and {last}" if others else last
