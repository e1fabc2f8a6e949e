"""A hand or a match of All Fives: the line with its arms, and the count of its ends."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import wrap
from typing import NamedTuple

from dominolab.reports.boards.dominoes import HALF, loose, lying
from dominolab.reports.boards.scene import (
    Board,
    Deal,
    Frame,
    GameRecord,
    Label,
    Placed,
    Playthrough,
    box_around,
    listed,
)
from dominolab.reports.boards.winding import EAST, NORTH, SOUTH, WEST, Spot, wind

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

    def play(self, turn: GameRecord, number: int) -> None:
        low, high = sorted(turn["tile"])
        inner = self._open_number(turn["arm"]) if self.links else low
        link = _Link(inner, low + high - inner, turn["seat"], number)
        if self.links:
            self.arms[turn["arm"]].append(link)
        self.links.append(link)

    def _open_number(self, arm: int) -> int:
        if self.arms[arm]:
            return self.arms[arm][-1].outer
        if arm > 1 and self.spinner:
            return self.spinner.outer
        return self.links[0].outer if arm else self.links[0].inner

    def ends(self) -> dict[int, int]:
        """What each arm counts, for those that do."""
        lead = self.links[0]
        ends = {1: 2 * lead.outer} if lead.is_double else {0: lead.inner, 1: lead.outer}
        ends |= {arm: links[-1].outer * (1 + links[-1].is_double) for arm, links in enumerate(self.arms) if links}
        return dict(sorted(ends.items()))


def play_through(record: GameRecord) -> Playthrough:
    opening_scores = scores = [0] * len(record["hands"])
    deals = []
    for dealt in record.get("rounds", [record]):
        deals.append(_play_deal(dealt, record["rules"], scores))
        scores = dealt["turns"][-1]["scores"]
    return Playthrough(
        deals=deals,
        opening_scores=opening_scores,
        pile_name="Boneyard",
        page_legend="A tile has the colour of the seat that played it, and a circle shows what an end counts. "
        "Arms 0 and 1 set off left and right, and a spinner's arms 2 and 3 up and down.",
        text_legend="Arms read outward: 0 and 1 from the lead, and 2 and 3 from the spinner, which has a *.",
    )


def _play_deal(dealt: GameRecord, rules: GameRecord, scores: Sequence[int]) -> Deal:
    hands = [[loose(tile) for tile in hand] for hand in dealt["hands"]]
    boneyard = [loose(tile) for tile in dealt["pile"]]
    start = Frame([tuple(hand) for hand in hands], len(boneyard))
    line, frames, ends_by_turn = _Line(rules["spinner"]), [], []
    for number, turn in enumerate(dealt["turns"], 1):
        seat, event, points = turn["seat"], "passes.", 0
        if turn["action"] == "draw":
            hands[seat].append(boneyard.pop(0))
            event = f"draws {hands[seat][-1].name}."
        elif turn["action"] == "play":
            tile = loose(turn["tile"])
            hands[seat].remove(tile)
            line.play(turn, number)
            total = sum(line.ends().values())
            points = total if rules["multiple"] and total % rules["multiple"] == 0 else 0
            event = f"plays {tile.name} on arm {turn['arm']}" if len(line.links) > 1 else f"leads {tile.name}"
            event += f": ends {_end_count(line)}" + (f", scoring {points}." if points else ".")
        if number == len(dealt["turns"]):
            event += " " + _closing(turn, rules, scores, points, went_out=not hands[seat])
        scores = turn["scores"]
        frames.append(Frame([tuple(hand) for hand in hands], len(boneyard), scores, seat, event))
        ends_by_turn.append([(arm, (line.arms[arm] or line.links[:1])[-1], n) for arm, n in line.ends().items()])

    spots = min((_spots(line, reach) for reach in _REACHES), key=_room_needed)
    turns = [
        replace(frame, ends=[_end_label(spots[link], arm == 0 and link == line.links[0], n) for arm, link, n in ends])
        for frame, ends in zip(frames, ends_by_turn, strict=True)
    ]
    placed = _placed(spots)
    box = box_around(placed).padded(HALF).grown_to(_SMALLEST_HEIGHT * _BOARD_SHAPE, _SMALLEST_HEIGHT)
    return Deal(start, turns, [Board(placed, box, _drawing(line))])


def _end_count(line: _Line) -> str:
    counts = list(line.ends().values())
    return f"{' + '.join(map(str, counts))} = {sum(counts)}" if len(counts) > 1 else str(counts[0])


def _closing(turn: GameRecord, rules: GameRecord, before: Sequence[int], points: int, went_out: bool) -> str:
    """How a hand ended. Its bonus is whatever the last turn added beyond the points of the play."""
    mover, sides = turn["seat"], 2 if rules["teams"] else len(before)
    if 0 < rules["target"] <= before[mover] + points:
        return f"That reaches the target of {rules['target']}."
    ending = "That is the last tile" if went_out else "The hand is blocked"
    for side in range(sides):
        bonus = turn["scores"][side] - before[side] - (points if mover % sides == side else 0)
        if bonus:
            seats = listed(map(str, range(side, len(before), sides)))
            return f"{ending}: {bonus} more for {'seats' if rules['teams'] else 'seat'} {seats}."
    return f"{ending}, with no bonus."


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


def _end_label(spot: Spot, at_inner_half: bool, count: int) -> Label:
    point = (spot.reversed() if at_inner_half else spot).beyond(0.5) * HALF
    return Label(point.real, point.imag, str(count))


def _drawing(line: _Line) -> list[str]:
    def chain(links: Sequence[_Link]) -> str:
        return " ".join(f"[{link.inner}|{link.outer}]{'*' * (link == line.spinner)}" for link in links)

    lines = [f"lead   {chain(line.links[:1])}"]
    for arm, count in line.ends().items():
        tiles = chain(line.arms[arm]) or "(the lead)"
        lines += wrap(tiles, 85, initial_indent=f"arm {arm}  ", subsequent_indent=" " * 7)
        lines[-1] += f"  counts {count}"
    return [*lines, f"ends   {_end_count(line)}"]
