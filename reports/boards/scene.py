"""What there is to see in a game, in terms that fit every game. Lengths are SVG units, and y grows down."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic, NamedTuple

from typing_extensions import TypeVar

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.observations import Faces, Spot, Step
from dominolab.sim.position import Position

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


class Mark(NamedTuple):
    """What scored on a turn: a ring round it, and a badge with the points."""

    turn: int
    seat: int
    ring: Box
    badge: Label


class EndLabel(NamedTuple):
    """What an open end counts."""

    label: Label
    arm: Label
    scorer: int | None  # the seat that has just scored with it


@dataclass(frozen=True)
class Board:
    placed: Sequence[Placed]  # in the order of play
    box: Box  # holds the finished board, so that nothing moves between turns
    drawing: Sequence[str]  # the finished board, as lines of text
    owner: int | None = None  # the seat, unless all play on this board
    ruling: str = ""  # path data of lines on the table
    axes: Sequence[Label] = ()
    marks: Sequence[Mark] = ()
    ends: Mapping[int, Sequence[EndLabel]] = field(default_factory=dict)  # by turn


@dataclass(frozen=True)
class Frame:
    """What is off the boards after a turn, or after the deal."""

    hands: Sequence[Sequence[Tile]]
    pile: int
    scores: Sequence[int | str]  # "10+?" if part of one is not known
    seat: int  # the seat that moved; just after the deal, the one that starts
    event: str  # what the seat did: "passes."
    chips: Sequence[int]
    market: Sequence[Tile]
    prices: Sequence[int]
    details: Sequence[object]  # see `BoardRenderer`, for this and the next
    in_words: str


@dataclass(frozen=True)
class Deal:
    """The play from one shuffle. Only a match has several."""

    start: Frame
    turns: Sequence[Frame]
    boards: Sequence[Board]


Detail = TypeVar("Detail", default=object)
DetailsByTurn = Mapping[int, Sequence[Detail]]


@dataclass(frozen=True)
class BoardRenderer(Generic[Detail]):
    """How one game is drawn. The steps that it is given have their turns counted from 1."""

    described_as: ClassVar[str] = "picture of its own"

    loose: Callable[[Faces | None], Tile]  # a tile off the board; None is one seen from behind
    boards: Callable[[Sequence[Step], DetailsByTurn[Detail], ConfiguredGame], Sequence[Board]]
    pile_name: str
    page_legend: str
    text_legend: str
    # From a hand's last position and the counts at its start: how it ended, as a sentence after a space.
    ending: Callable[[Position, Mapping[str, int]], str] = lambda position, counts: ""
    # What `boards` needs of the position after each turn, beyond the moves; and the same for the text of that turn.
    details: Callable[[Position], Sequence[Detail]] = lambda position: ()
    details_text: Callable[[Sequence[Detail]], str] = lambda details: ""
    # What the seat to move can see, as text that takes the place of the hands and the pile.
    in_words: Callable[[Position], str] = lambda position: ""


def points_by_place(step: Step) -> dict[tuple[Spot, ...], str]:
    """What a move scored at each group of spots, with its sign."""
    points: dict[tuple[Spot, ...], int] = {}
    for scored in step.scored:
        if scored.spots:
            points[scored.spots] = points.get(scored.spots, 0) + scored.points
    return {spots: f"{total:+}" for spots, total in points.items()}


def box_around(placed: Sequence[Placed]) -> Box:
    left = min((each.x for each in placed), default=0)
    top = min((each.y for each in placed), default=0)
    right = max((each.x + each.tile.width for each in placed), default=0)
    bottom = max((each.y + each.tile.height for each in placed), default=0)
    return Box(left, top, right - left, bottom - top)
