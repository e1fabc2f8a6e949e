"""Euronimoes. A placement is a sorted pair of (cell, number); a take is "pile" or a Market slot."""

from collections import Counter
from itertools import pairwise


def placement(tile, cells):
    return tuple(sorted(zip(map(tuple, cells), tile, strict=True)))


def tile_of(halves):
    return tuple(sorted(number for _, number in halves))


def neighbours(cell):
    x, y = cell
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


def stretches(column):
    """The unbroken stretches of a {row: number} column, as lists of numbers."""
    found = []
    for y in sorted(column):
        if y - 1 not in column:
            found.append([])
        found[-1].append(column[y])
    return found


def is_run(numbers):
    return {b - a for a, b in pairwise(numbers)} in (set(), {1}, {-1})


class Layout:
    def __init__(self, rules):
        self.rules = rules
        self.columns = {}  # x -> {y: number}
        self.stacks = {}  # cell -> the serial numbers of the tiles on it, from the ground up
        self.levels = []  # of each tile, by serial number

    def number(self, cell):
        return self.columns[cell[0]][cell[1]]

    def columns_after(self, halves):
        """The columns that a placement touches, as they would become."""
        columns = {x: dict(self.columns.get(x, {})) for (x, _), _ in halves}
        for (x, y), number in halves:
            columns[x][y] = number
        return columns

    def ground_spots(self):
        if not self.stacks:
            return {((0, 0), (1, 0)), ((0, 0), (0, 1))}
        border = {near for cell in self.stacks for near in neighbours(cell) if near not in self.stacks}
        return {tuple(sorted((a, b))) for a in border for b in neighbours(a) if b not in self.stacks}

    def top_spots(self):
        return {
            (a, b)
            for a, under_a in self.stacks.items()
            for b in neighbours(a)
            if a < b and len(self.stacks.get(b, [])) == len(under_a) and self.stacks[b][-1] != under_a[-1]
        }

    def placements(self, tiles):
        ways = {way for a, b in tiles for way in ((a, b), (b, a))}
        on_ground = {placement(way, spot) for spot in self.ground_spots() for way in ways}
        on_top = {placement([self.number(cell) for cell in spot], spot) for spot in self.top_spots()}
        return set(filter(self.keeps_runs, on_ground)) | {halves for halves in on_top if tile_of(halves) in ways}

    def keeps_runs(self, halves):
        return all(is_run(run) for column in self.columns_after(halves).values() for run in stretches(column))

    def column_score(self, column):
        bomb = self.rules["max_pip"] + 1
        return sum(-self.rules["bomb_points"] if len(run) == bomb else min(run) for run in stretches(column))

    def level_score(self, level):
        return -level * self.rules["level_points"] if level > 1 else 0

    def level_of(self, halves):
        return len(self.stacks.get(halves[0][0], [])) + 1

    def score(self):
        return sum(map(self.column_score, self.columns.values())) + sum(map(self.level_score, self.levels))

    def change(self, halves):
        """What a placement would add to the score."""
        return self.level_score(self.level_of(halves)) + sum(
            self.column_score(column) - self.column_score(self.columns.get(x, {}))
            for x, column in self.columns_after(halves).items()
        )

    def best(self, tiles):
        """The lowest score change that these tiles offer, and the placements that give it."""
        changes = {halves: self.change(halves) for halves in self.placements(tiles)}
        lowest = min(changes.values())
        return lowest, {halves for halves, change in changes.items() if change == lowest}

    def place(self, halves):
        self.levels.append(self.level_of(halves))
        self.columns |= self.columns_after(halves)
        for cell, _ in halves:
            self.stacks.setdefault(cell, []).append(len(self.levels) - 1)


class Game:
    def __init__(self, rules, deal):
        self.rules = rules
        self.hands = [[tuple(sorted(tile)) for tile in hand] for hand in deal["hands"]]
        self.market = [tuple(sorted(tile)) for tile in deal["market"]]
        self.pile = [tuple(sorted(tile)) for tile in deal["pile"]]
        self.players = len(self.hands)
        chips = rules["start_chips"]
        self.chips = [chips] * self.players if isinstance(chips, int) else list(chips)
        self.layouts = [Layout(rules) for _ in self.hands]
        self.played = []
        self.movers = []
        self.seat = 0
        self.has_taken = False
        self.over = False

    def check_deal(self):
        assert [len(hand) for hand in self.hands] == [self.rules["hand_size"]] * self.players
        assert len(self.market) == len(self.rules["market_prices"])
        if self.rules["starter"] == "heaviest_tile":
            heaviest = [max(map(sum, hand)) for hand in self.hands]
            assert heaviest[0] == max(heaviest), "the heaviest tile starts"
        self.check_supply()

    def check_supply(self):
        top = self.rules["max_pip"]
        box = {(a, b): self.rules["sets"] for b in range(top + 1) for a in range(b + 1)}
        assert Counter(tile for tiles in (*self.hands, self.market, self.pile, self.played) for tile in tiles) == box
        assert all(0 <= chips <= self.rules["max_chips"] for chips in self.chips)

    def takes(self):
        """Each take open to the mover, with the chips that it leaves. Empty when the mover must place."""
        if self.has_taken:
            return {}
        chips, cap, prices = self.chips[self.seat], self.rules["max_chips"], self.rules["market_prices"]
        takes = {slot: min(cap, chips - prices[slot]) for slot in range(len(self.market)) if prices[slot] <= chips}
        if self.pile:
            takes["pile"] = min(cap, chips + self.rules["pile_chips"])
        if self.market and not takes:
            takes[0] = 0
        return takes

    def take(self, take):
        self.chips[self.seat] = self.takes()[take]
        if take == "pile":
            self.hands[self.seat].append(self.pile.pop(0))
            self.market.append(self.market.pop(0))
        else:
            self.hands[self.seat].append(self.market.pop(take))
            if self.pile:
                self.market.append(self.pile.pop(0))
        self.has_taken = True

    def placements(self):
        return self.layouts[self.seat].placements(self.hands[self.seat])

    def place(self, halves):
        self.hands[self.seat].remove(tile_of(halves))
        self.played.append(tile_of(halves))
        self.layouts[self.seat].place(halves)
        self.movers.append(self.seat)
        self.has_taken = False
        self.over = self.has_ended()
        self.seat = (self.seat + 1) % self.players

    def has_ended(self):
        round_over = self.seat == self.players - 1
        if self.rules["ending"] == "play_out":
            return round_over and not all(self.hands)
        run_down = not self.pile and not self.market and all(len(hand) <= 1 for hand in self.hands)
        return run_down and (round_over or self.rules["ending"] == "at_once")

    def scores(self):
        return [
            layout.score() - chips * self.rules["chip_points"]
            for layout, chips in zip(self.layouts, self.chips, strict=True)
        ]

    def winners(self):
        scores = self.scores()
        tied = [seat for seat, score in enumerate(scores) if score == min(scores)]
        if self.rules["tie_break"] == "shared":
            return tied
        last_turn = {seat: turn for turn, seat in enumerate(self.movers)}
        return [max(tied, key=lambda seat: last_turn.get(seat, -1))]

    def greedy_takes(self):
        layout, values = self.layouts[self.seat], {}
        from_hand = layout.best(self.hands[self.seat])[0]
        for take, chips in self.takes().items():
            change = from_hand if take == "pile" else min(from_hand, layout.best([self.market[take]])[0])
            values[take] = change - self.rules["chip_points"] * (chips - self.chips[self.seat])
        return {take for take, value in values.items() if value == min(values.values())}

    def greedy_placements(self):
        return self.layouts[self.seat].best(self.hands[self.seat])[1]


def check_record(record, greedy_seats=()):
    game = Game(record["rules"], record)
    assert game.players == len(record["players"])
    game.check_deal()
    for number, turn in enumerate(record["turns"]):
        where = f"turn {number}: {turn}"
        assert not game.over, f"the game was over before {where}"
        assert turn["seat"] == game.seat, f"wrong seat at {where}"
        greedy = game.seat in greedy_seats
        assert turn["take"] in (game.takes() or [None]), f"illegal take at {where}"
        if turn["take"] is not None:
            assert not greedy or turn["take"] in game.greedy_takes(), f"not a greedy take at {where}"
            game.take(turn["take"])
        legal, halves = game.placements(), placement(turn["tile"], turn["cells"])
        assert halves in legal, f"illegal placement at {where}"
        assert turn["choices"] == len(legal), f"{len(legal)} choices at {where}"
        assert not greedy or halves in game.greedy_placements(), f"not a greedy placement at {where}"
        game.place(halves)
        assert turn["scores"] == game.scores(), f"scores are {game.scores()} after {where}"
        game.check_supply()
    assert game.over, "the record stops before the end"
    assert record["scores"] == game.scores()
    assert record["winners"] == game.winners()
