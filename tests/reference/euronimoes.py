"""Euronimoes. A placement is a sorted pair of (cell, number); a take is "pile" or a Market slot."""

from collections import Counter
from functools import cache, lru_cache
from itertools import pairwise

from reference.shared import CustomRules, by_seat, domino_set

# For records that were stored before these settings existed.
DEFAULTS = {"start_points": 0, "hand_points": 0, "bomb_length": None, "max_level": None, "market_rotates": True}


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


@cache
def is_run(*numbers):
    return {b - a for a, b in pairwise(numbers)} in (set(), {1}, {-1})


def until_the_next_tile(method):
    """Remember a layout's answers while it has the same number of tiles. One turn asks the same many times."""
    remembered = lru_cache(maxsize=2000)(lambda layout, tiles_laid, *question: method(layout, *question))
    return lambda layout, *question: remembered(layout, len(layout.levels), *question)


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

    @until_the_next_tile
    def ground_spots(self):
        if not self.stacks:
            return {((0, 0), (1, 0)), ((0, 0), (0, 1))}
        border = {near for cell in self.stacks for near in neighbours(cell) if near not in self.stacks}
        return {tuple(sorted((a, b))) for a in border for b in neighbours(a) if b not in self.stacks}

    @until_the_next_tile
    def top_spots(self):
        return {
            (a, b)
            for a, under_a in self.stacks.items()
            for b in neighbours(a)
            if a < b and len(self.stacks.get(b, [])) == len(under_a) and self.stacks[b][-1] != under_a[-1]
            if self.rules["max_level"] is None or len(under_a) < self.rules["max_level"]
        }

    def placements(self, tiles):
        return {halves for tile in tiles for halves in self.placements_of(tuple(tile))}

    @until_the_next_tile
    def placements_of(self, tile):
        ways = {tile, tile[::-1]}
        on_ground = {placement(way, spot) for spot in self.ground_spots() for way in ways}
        on_top = {placement([self.number(cell) for cell in spot], spot) for spot in self.top_spots()}
        return set(filter(self.keeps_runs, on_ground)) | {halves for halves in on_top if tile_of(halves) in ways}

    def keeps_runs(self, halves):
        return all(is_run(*run) for column in self.columns_after(halves).values() for run in stretches(column))

    def runs(self):
        return [run for column in self.columns.values() for run in stretches(column)]

    def is_bomb(self, run):
        return len(run) >= (self.rules["bomb_length"] or self.rules["max_pip"] + 1)

    def column_score(self, column):
        return sum(-self.rules["bomb_points"] if self.is_bomb(run) else min(run) for run in stretches(column))

    def level_score(self, level):
        return -level * self.rules["level_points"] if level > 1 else 0

    def level_of(self, halves):
        return len(self.stacks.get(halves[0][0], [])) + 1

    def score(self):
        return sum(map(self.column_score, self.columns.values())) + sum(map(self.level_score, self.levels))

    @until_the_next_tile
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
        self.rules = rules = DEFAULTS | rules
        self.custom = CustomRules(rules, CUSTOM)
        self.hands = [[tuple(sorted(tile)) for tile in hand] for hand in deal["hands"]]
        self.market = [tuple(sorted(tile)) for tile in deal["market"]]
        self.pile = [tuple(sorted(tile)) for tile in deal["pile"]]
        self.players = len(self.hands)
        self.chips = by_seat(rules["start_chips"], self.players)
        self.added = by_seat(rules["start_points"], self.players)  # the points that no layout or chip shows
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
        box = dict.fromkeys(domino_set(self.rules), self.rules["sets"])
        assert Counter(tile for tiles in (*self.hands, self.market, self.pile, self.played) for tile in tiles) == box
        assert all(0 <= chips <= self.rules["max_chips"] for chips in self.chips)

    def takes(self):
        usual = self.usual_takes()
        return {take: usual[take] for take in self.custom.allowed(self, usual)}

    def usual_takes(self):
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
        chips = self.takes()[take]
        self.added[self.seat] += self.custom.note_move(self, take, self.usual_takes)
        self.chips[self.seat] = chips
        if take == "pile":
            self.hands[self.seat].append(self.pile.pop(0))
            if self.rules["market_rotates"]:
                self.market.append(self.market.pop(0))
        else:
            self.hands[self.seat].append(self.market.pop(take))
            if self.pile:
                self.market.append(self.pile.pop(0))
        self.has_taken = True

    def placements(self):
        return self.custom.allowed(self, self.usual_placements())

    def usual_placements(self):
        return self.layouts[self.seat].placements(self.hands[self.seat])

    def place(self, halves):
        self.added[self.seat] += self.custom.note_move(self, halves, self.usual_placements)
        self.hands[self.seat].remove(tile_of(halves))
        self.played.append(tile_of(halves))
        self.layouts[self.seat].place(halves)
        self.movers.append(self.seat)
        self.has_taken = False
        self.over = self.has_ended()
        self.seat = (self.seat + 1) % self.players
        if self.over:
            for seat, hand in enumerate(self.hands):
                self.added[seat] += self.rules["hand_points"] * sum(map(sum, hand))
            for seat, points in enumerate(self.custom.finals(self)):
                self.added[seat] += points

    def has_ended(self):
        round_over = self.seat == self.players - 1
        if self.rules["ending"] == "play_out":
            return round_over and not all(self.hands)
        run_down = not self.pile and not self.market and all(len(hand) <= 1 for hand in self.hands)
        return run_down and (round_over or self.rules["ending"] == "at_once")

    def scores(self):
        return [
            layout.score() - chips * self.rules["chip_points"] + added
            for layout, chips, added in zip(self.layouts, self.chips, self.added, strict=True)
        ]

    def winners(self):
        scores = self.scores()
        tied = [seat for seat, score in enumerate(scores) if score == min(scores)]
        if self.rules["tie_break"] == "shared":
            return tied
        last_turn = {seat: turn for turn, seat in enumerate(self.movers)}
        return [max(tied, key=lambda seat: last_turn.get(seat, -1))]

    def changes(self, tiles):
        """What each allowed placement of these tiles would add to the mover's score."""
        layout = self.layouts[self.seat]
        allowed = self.custom.allowed(self, layout.placements(tiles))
        return {halves: layout.change(halves) + self.custom.points(self, halves) for halves in allowed}

    def greedy_takes(self):
        values = {}
        for take, chips in self.takes().items():
            tiles = self.hands[self.seat] + ([] if take == "pile" else [self.market[take]])
            at_once = self.custom.points(self, take) - self.rules["chip_points"] * (chips - self.chips[self.seat])
            values[take] = min(self.changes(tiles).values()) + at_once
        return lowest(values)

    def greedy_placements(self):
        return lowest(self.changes(self.hands[self.seat]))


def lowest(values):
    least = min(values.values())
    return {option for option, value in values.items() if value == least}


def is_placement(move):
    return isinstance(move, tuple)


def long_runs(game, seat, length, points):
    return -points * len([run for run in game.layouts[seat].runs() if len(run) >= length])


def high_runs(game, seat):
    layout = game.layouts[seat]
    return sum(max(run) - min(run) for run in layout.runs() if not layout.is_bomb(run))


def across_only(game, move):
    return not is_placement(move) or len({x for (x, _), _ in move}) == 2


def double_trouble(game, move, points):
    """Buying a double costs points, and laying one gives them back twice."""
    if is_placement(move):
        return -2 * points * (len(set(tile_of(move))) == 1)
    return points * (move != "pile" and len(set(game.market[move])) == 1)


def no_bargains(game, move):
    return is_placement(move) or move == "pile" or game.rules["market_prices"][move] > 0


def run_bonus(game, move, length, points):
    def long_ones(column):
        return len([run for run in stretches(column) if len(run) >= length])

    layout = game.layouts[game.seat]
    after = layout.columns_after(move) if is_placement(move) else {}
    return -points * sum(long_ones(column) - long_ones(layout.columns.get(x, {})) for x, column in after.items())


CUSTOM = {rule.__name__: rule for rule in (long_runs, high_runs, across_only, double_trouble, no_bargains, run_bonus)}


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
    return game
