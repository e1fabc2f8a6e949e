"""What there is to see in a position, in terms that fit every game. Lengths are SVG units, and y grows down."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

if TYPE_CHECKING:
    from dominolab.sim.core.configured_game import ConfiguredGame
    from dominolab.sim.core.observations import Faces
    from dominolab.sim.played.game import Moment

Point = tuple[float, float]
UNSEEN = "?"  # the name of a tile that lies face down


class Label(NamedTuple):
    x: float
    y: float
    text: str


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] <= self.x + self.width and self.y <= point[1] <= self.y + self.height

    def grown_to(self, width: float, height: float) -> "Box":
        """A box with the same centre, and at least this size."""
        width = max(width, self.width)
        height = max(height, self.height)
        return Box(self.x - (width - self.width) / 2, self.y - (height - self.height) / 2, width, height)

    def padded(self, margin: float) -> "Box":
        return self.grown_to(self.width + 2 * margin, self.height + 2 * margin)


def box_around(boxes: Iterable[Box]) -> Box:
    """The smallest box that holds all of `boxes`, of which there must be at least one."""
    lefts, tops, rights, bottoms = zip(*((x, y, x + width, y + height) for x, y, width, height in boxes), strict=True)
    return Box(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


class TilePicture(NamedTuple):
    """The picture of a domino or a piece as it lies, with its top left corner at the origin."""

    key: str  # the same for all tiles that look the same. It becomes an id in the page
    name: str
    width: int
    height: int
    outline: str  # path data, as is the divider
    divider: str = ""
    pips: tuple[Point, ...] = ()
    labels: tuple[Label, ...] = ()
    middle: Point | None = None  # where to point at it, unless that is the centre of its box


class Placed(NamedTuple):
    tile: TilePicture
    x: float
    y: float
    seat: int | None = None  # whose colour it has
    level: int = 1

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.tile.width, self.tile.height)

    @property
    def middle(self) -> Point:
        return (self.x + self.tile.middle[0], self.y + self.tile.middle[1]) if self.tile.middle else self.box.centre

    def overlaps(self, other: "Placed") -> bool:
        if self.tile.middle:  # it does not fill its box, as with triangles that lie side by side
            return self.middle == other.middle
        both = box_around([self.box, other.box])
        return both.width < self.box.width + other.box.width and both.height < self.box.height + other.box.height


class Mark(NamedTuple):
    """Something that the last move scored: a ring round it, and the points."""

    ring: Box
    points: int
    is_round: bool = False


class EndLabel(NamedTuple):
    """What an open end counts."""

    value: Label
    name: Label
    has_scored: bool


@dataclass(frozen=True)
class SceneBoard:
    """Tiles that lie on the table. Once laid, a tile must keep its x and y in later scenes."""

    placed: Sequence[Placed]  # the lowest first
    box: Box  # holds the tiles
    room: Box | None = None  # holds every place where the next tile can go, if `box` does not
    seat: int | None = None  # its owner, unless all play on it
    name: str = ""
    last: Placed | None = None  # the tile to point out, as the latest to be laid
    cell: int = 0  # the side of a cell, if it has a grid. Cell 0,0 has its top left corner at the origin
    marks: Sequence[Mark] = ()
    ends: Sequence[EndLabel] = ()
    least_scale: float = 0.34  # pixels to a unit. Below this its tiles cannot be read, so a page scrolls it instead
    as_text: Callable[[], Sequence[str]] = lambda: ()


class Slot(NamedTuple):
    tile: TilePicture | None  # None is an empty place
    price: int | None = None


class TileRow(NamedTuple):
    """Tiles that are off the boards: a hand, a market or a pile."""

    slots: Sequence[Slot]
    name: str = ""  # a seat's hand has none
    seat: int | None = None  # its owner, if it has one
    size: int | None = None  # for a pile, whose one slot shows the top: how many tiles it holds


class Count(NamedTuple):
    """A number that a game keeps, other than the score."""

    name: str
    value: int | str
    seat: int | None = None
    token: str = ""  # if it counts things that can be drawn as discs: what one is called, such as "chip"


@dataclass(frozen=True)
class Scene:
    boards: Sequence[SceneBoard] = ()
    rows: Sequence[TileRow] = ()
    counts: Sequence[Count] = ()
    status: str = ""  # anything else worth knowing, such as "ends 4 + 10 = 14"

    def tiles(self) -> set[TilePicture]:
        on_boards = {placed.tile for board in self.boards for placed in board.placed}
        return on_boards | {slot.tile for row in self.rows for slot in row.slots if slot.tile}


class Target(NamedTuple):
    """What a person points at to make a move: a tile in a row, a place on a board, or first one and then the other."""

    row: int | None = None  # an index into the scene's rows
    slots: tuple[int, ...] = ()  # any of these will do, as when a hand holds two copies of a tile
    board: int = 0  # an index into the scene's boards
    ghost: Placed | None = None  # the tile as it would lie
    can_turn: bool = False  # whether ghosts are shown for one way round at a time, because they would overlap


@dataclass(frozen=True)
class BoardRenderer:
    """How one game is drawn. Only `draw` is required."""

    described_as: ClassVar[str] = "picture of its own"

    # It must show nothing that one of `moment.viewers` cannot see. With no viewers, everything may be face up.
    draw: Callable[["Moment"], Scene]
    # The targets of some legal moves, in the scene of that moment. A move that is left out becomes a button.
    targets: Callable[["Moment", Scene, Sequence[int]], Mapping[int, Target]] = lambda moment, scene, moves: {}
    # The picture of a tile off the board, or of its back. With it, a real game can be entered by clicking.
    loose: Callable[["Faces | None"], TilePicture] | None = None
    page_legend: str = ""
    text_legend: str = ""
    rules_summary: Callable[["ConfiguredGame"], Sequence[str]] = lambda configured: ()  # for a newcomer, in paragraphs
    # From the first and last moments of a hand: a sentence on how it ended.
    ending: Callable[["Moment", "Moment"], str] = lambda first, last: ""
    # From the last moment of a hand, and what the seats are called: how the points for ending it were worked out.
    closing_working: Callable[["Moment", Sequence[str]], str] = lambda last, who: ""
