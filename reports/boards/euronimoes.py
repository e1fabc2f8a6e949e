"""A game of Euronimoes: a layout for each seat, the Market and the chips."""

from collections import Counter
from collections.abc import Sequence

from dominolab.reports.boards.canvas import Canvas
from dominolab.reports.boards.dominoes import HALF, loose, lying
from dominolab.reports.boards.scene import Board, Deal, Frame, GameRecord, Placed, Playthrough, box_around, counted

_COLUMNS, _ROWS = 4, 2  # characters to a cell


class _Table:
    def __init__(self, record: GameRecord) -> None:
        self.rules = record["rules"]
        self.hands = [[loose(tile) for tile in hand] for hand in record["hands"]]
        self.market = [loose(tile) for tile in record["market"]]
        self.pile = [loose(tile) for tile in record["pile"]]
        chips = self.rules["start_chips"]
        self.chips: list[int] = [chips] * len(self.hands) if isinstance(chips, int) else list(chips)
        self.layouts: list[list[Placed]] = [[] for _ in self.hands]
        self.heights: Counter[tuple[int, tuple[int, int]]] = Counter()

    def frame(self, scores: Sequence[int] = (), seat: int | None = None, event: str = "") -> Frame:
        hands = [tuple(hand) for hand in self.hands]
        return Frame(hands, len(self.pile), scores, seat, event, chips=tuple(self.chips), market=tuple(self.market))

    def take(self, seat: int, take: int | str) -> str:
        if isinstance(take, str):
            tile, source, chips = self.pile.pop(0), "the pile", self.rules["pile_chips"]
            self.market = self.market[1:] + self.market[:1]
        else:
            tile, source, chips = self.market.pop(take), f"slot {take}", -self.rules["market_prices"][take]
            if self.pile:
                self.market.append(self.pile.pop(0))
        self.hands[seat].append(tile)
        change = max(-self.chips[seat], min(chips, self.rules["max_chips"] - self.chips[seat]))
        self.chips[seat] += change
        payment = f", {'gains' if change > 0 else 'pays'} {counted(abs(change), 'chip')}" if change else ""
        return f"takes {tile.name} from {source}{payment}"

    def play(self, turn: GameRecord, number: int) -> str:
        seat, (a, b), (first, second) = turn["seat"], turn["tile"], map(tuple, turn["cells"])
        self.hands[seat].remove(loose((a, b)))
        self.heights.update([(seat, first), (seat, second)])
        level = self.heights[seat, first]
        self.layouts[seat].append(Placed(*lying((a, b), first, second), seat, number, level))
        cells = "-".join(f"({x},{y})" for x, y in (first, second))
        return f"stacks {a}-{b} at {cells} on level {level}" if level > 1 else f"plays {a}-{b} at {cells}"


def play_through(record: GameRecord) -> Playthrough:
    table = _Table(record)
    start, turns = table.frame(), []
    for number, turn in enumerate(record["turns"], 1):
        taken = "" if turn["take"] is None else f"{table.take(turn['seat'], turn['take'])} and "
        played = table.play(turn, number)
        turns.append(table.frame(turn["scores"], turn["seat"], f"{taken}{played}."))
    return Playthrough(
        deals=[Deal(start, turns, _boards(table.layouts))],
        opening_scores=[-chips * table.rules["chip_points"] for chips in start.chips],
        pile_name="Pile",
        page_legend="A stacked tile is darker, and its badge gives its level. Scores include the chips held.",
        text_legend="Layouts are seen from above: 4^2 is a 4 on level 2. x runs across and y down.",
        prices=table.rules["market_prices"],
    )


def _boards(layouts: Sequence[Sequence[Placed]]) -> list[Board]:
    """The layouts, all to one scale."""
    boxes = [box_around(layout).padded(HALF / 4) for layout in layouts]
    width, height = max(box.width for box in boxes), max(box.height for box in boxes)
    return [
        Board(layout, box.grown_to(width, height), _drawing(layout), owner=seat)
        for seat, (layout, box) in enumerate(zip(layouts, boxes, strict=True))
    ]


def _drawing(layout: Sequence[Placed]) -> list[str]:
    canvas = Canvas()
    for placed in layout:
        _draw_tile(canvas, placed)
    left, top, width, height = (int(length) // HALF for length in box_around(layout))
    for x in range(left, left + width):
        canvas.write(x * _COLUMNS, top * _ROWS - 1, f"{x:3}")
    for y in range(top, top + height):
        canvas.write(left * _COLUMNS - 4, y * _ROWS + 1, f"{y:3}")
    return canvas.lines()


def _draw_tile(canvas: Canvas, placed: Placed) -> None:
    level = placed.level
    first, second = (f"{number}^{level}" if level > 1 else f" {number} " for number in placed.tile.name.split("-"))
    if placed.tile.width > placed.tile.height:
        rows = ["+---+---+", f"|{first} {second}|", "+---+---+"]
    else:
        rows = ["+---+", f"|{first}|", "+   +", f"|{second}|", "+---+"]
    for offset, row in enumerate(rows):
        canvas.write(int(placed.x) // HALF * _COLUMNS, int(placed.y) // HALF * _ROWS + offset, row)
