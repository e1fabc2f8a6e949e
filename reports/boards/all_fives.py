"""A hand or a match of All Fives: the line with its arms, and the count of its ends."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import wrap
from typing import NamedTuple, cast

from dominolab.reports.boards.dominoes import HALF, loose, lying
from dominolab.reports.boards.scene import Board, BoardRenderer, DetailsByTurn, EndLabel, Label, Placed, box_around
from dominolab.reports.boards.winding import EAST, NORTH, SOUTH, WEST, Spot, wind
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.observations import Step
from dominolab.sim.games.all_fives.ends import End, ends_of
from dominolab.sim.games.all_fives.notation import MoveKeys
from dominolab.sim.games.all_fives.state import View
from dominolab.sim.position import Position

_REACHES = range(16, 4, -2)  # longest first, so that an arm bends only if that makes the tiles larger
_BOARD_SHAPE = 1.25  # width over height: between a phone's and a desktop's
_SMALLEST_HEIGHT = 9 * HALF


class _Link(NamedTuple):
    """A tile in the line. The lead's inner half faces arm 0."""

    inner: int
    outer: int
    seat: int
    turn: int

    @property
    def is_double(self) -> bool:
        return self.inner == self.outer


class _Line:
    def __init__(self, has_spinner: bool) -> None:
        self.has_spinner = has_spinner
        self.links: list[_Link] = []  # in the order of play
        self.arms: list[list[_Link]] = [[], [], [], []]  # without the lead

    @property
    def spinner(self) -> _Link | None:
        return next((link for link in self.links if link.is_double and self.has_spinner), None)

    def play(self, step: Step) -> None:
        words = cast(MoveKeys, step.words)
        low, high = sorted(words["tile"])
        arm = words["arm"]
        inner = self._open_number(arm) if self.links else low
        link = _Link(inner, low + high - inner, step.seat, step.turn)
        if self.links:
            self.arms[arm].append(link)
        self.links.append(link)

    def _open_number(self, arm: int) -> int:
        if self.arms[arm]:
            return self.arms[arm][-1].outer
        if arm > 1 and self.spinner:
            return self.spinner.outer
        return self.links[0].outer if arm else self.links[0].inner

    def last_on(self, arm: int, turn: int) -> _Link | None:
        return next((link for link in reversed(self.arms[arm]) if link.turn <= turn), None)


def _boards(steps: Sequence[Step], ends: DetailsByTurn[End], configured: ConfiguredGame) -> list[Board]:
    line = _Line(dict(configured.rules)["spinner"])
    for step in steps:
        if step.flow.played:
            line.play(step)
    spots = min((_spots(line, reach) for reach in _REACHES), key=_room_needed) if line.links else {}
    scorers = {step.turn: step.seat for step in steps if any(each.part == "ends" for each in step.scored)}
    labels = {
        turn: list(_end_labels(line, spots, turn, ends_after, scorers.get(turn))) for turn, ends_after in ends.items()
    }
    placed = _placed(spots)
    box = box_around(placed).padded(1.5 * HALF).grown_to(_SMALLEST_HEIGHT * _BOARD_SHAPE, _SMALLEST_HEIGHT)
    drawing = _drawing(line, ends[max(ends)]) if line.links else []
    return [Board(placed, box, drawing, ends=labels)]


def _ending(position: Position, counts: Mapping[str, int]) -> str:
    if position.counts()["blocked"] > counts["blocked"]:
        return " The hand is blocked."
    return " That reaches the target." if all(position.off_board().hands) else " That is the last tile."


def _spots(line: _Line, reach: int) -> dict[_Link, Spot]:
    """Where each tile lies, heading from its inner half to its outer. The hub is the spinner, or else the middle."""
    main = [*reversed(line.arms[0]), line.links[0], *line.arms[1]]
    middle = main.index(line.spinner) if line.spinner else len(main) // 2
    hub = Spot(0, EAST, main[middle].is_double)
    branches = {WEST: main[:middle][::-1], EAST: main[middle + 1 :], NORTH: line.arms[2], SOUTH: line.arms[3]}
    spots = {main[middle]: hub}
    for outward, links in branches.items():
        spots |= zip(links, wind(hub, outward, [link.is_double for link in links], reach), strict=True)
    # The tiles from the lead to the hub were played toward the hub.
    for place, link in enumerate(main):
        if (place < middle) != (place < len(line.arms[0])):
            spots[link] = spots[link].reversed()
    return {link: spots[link] for link in line.links}


def _placed(spots: dict[_Link, Spot]) -> list[Placed]:
    placed = []
    for link, spot in spots.items():
        inner, outer = ((half.real - 0.5, half.imag - 0.5) for half in spot.halves())
        placed.append(Placed(*lying((link.inner, link.outer), inner, outer), link.seat, link.turn))
    return placed


def _room_needed(spots: dict[_Link, Spot]) -> float:
    box = box_around(_placed(spots))
    return max(box.width / _BOARD_SHAPE, box.height, _SMALLEST_HEIGHT)


def _end_labels(
    line: _Line, spots: dict[_Link, Spot], turn: int, ends: Sequence[End], scorer: int | None
) -> Iterator[EndLabel]:
    for end in ends:
        if last := line.last_on(end.arm, turn):
            spot = spots[last]
        elif end.arm > 1 and line.spinner:
            spot = Spot(spots[line.spinner].centre, NORTH if end.arm == 2 else SOUTH, crosswise=False)
        else:
            lead = spots[line.links[0]]
            spot = lead if end.arm else lead.reversed()
        is_blank = end.number == 0 and (last or (end.arm < 2 and not line.links[0].is_double))
        if end.counts or is_blank:
            point = spot.beyond(0.5) * HALF
            name = point + (NORTH if spot.heading == NORTH else SOUTH) * 0.6 * HALF
            count = Label(point.real, point.imag, str(end.counts))
            yield EndLabel(count, Label(name.real, name.imag, f"arm {end.arm}"), scorer)


def _drawing(line: _Line, ends: Sequence[End]) -> list[str]:
    def chain(links: Sequence[_Link]) -> str:
        return " ".join(f"[{link.inner}|{link.outer}]{'*' if link == line.spinner else ''}" for link in links)

    lines = [f"lead   {chain(line.links[:1])}"]
    for end in ends:
        tiles = chain(line.arms[end.arm]) or ("(the lead)" if end.arm < 2 else "(the spinner)")
        lines += wrap(tiles, 80, initial_indent=f"arm {end.arm}  ", subsequent_indent=" " * 7)
        lines[-1] += f"  shows {end.number}, counts {end.counts}"
    return [*lines, f"ends   {_end_count(ends)}"]


def _end_count(ends: Sequence[End]) -> str:
    counts = [end.counts for end in ends if end.counts]
    return f"{' + '.join(map(str, counts))} = {sum(counts)}" if len(counts) > 1 else str(sum(counts))


RENDERER = BoardRenderer(
    loose,
    _boards,
    pile_name="Boneyard",
    page_legend="A tile has the colour of the seat that played it. A circle shows what an end counts, and is filled "
    "when the ends score. Arms 0 and 1 set off left and right, and a spinner's arms 2 and 3 up and down.",
    text_legend="Arms read outward: 0 and 1 from the lead, and 2 and 3 from the spinner, which has a *.",
    ending=_ending,
    details=lambda position: ends_of(cast(View, position.view)),
    details_text=lambda ends: f"ends {_end_count(ends)}",
)
