"""All Fives. A move is (tile, arm), "draw" or "pass"."""

from collections import deque
from copy import deepcopy
from fractions import Fraction
from math import floor


def move_of(turn):
    return (tuple(sorted(turn["tile"])), turn["arm"]) if turn["action"] == "play" else turn["action"]


def is_double(tile):
    return tile[0] == tile[1]


def end_count(inner, outer):
    return 2 * outer if inner == outer else outer


class Layout:
    def __init__(self, has_spinner):
        self.has_spinner = has_spinner
        self.line = deque()  # tiles as they lie, from the end of arm 0 to the end of arm 1
        self.branches = {2: [], 3: []}  # tiles as they lie, from the spinner outward
        self.spinner = None

    def tiles(self):
        return [tuple(sorted(tile)) for tile in (*self.line, *self.branches[2], *self.branches[3])]

    def open_arms(self):
        """The number that each arm shows. Of two arms that mirror each other, only the lower is listed."""
        arms = {0: self.line[0][0]}
        if len(self.line) > 1 or not is_double(self.line[0]):
            arms[1] = self.line[-1][1]
        if self.spinner and self.spinner not in (self.line[0], self.line[-1]):
            for arm in (2, 3) if self.branches[2] else (2,):
                arms[arm] = (self.branches[arm] or [self.spinner])[-1][1]
        return arms

    def plays(self, tiles):
        if not self.line:
            return {(tile, 0) for tile in tiles}
        return {(tile, arm) for arm, number in self.open_arms().items() for tile in tiles if number in tile}

    def play(self, tile, arm):
        if self.line:
            inner = self.open_arms()[arm]
            outer = sum(tile) - inner
            if arm == 0:
                self.line.appendleft((outer, inner))
            else:
                (self.line if arm == 1 else self.branches[arm]).append((inner, outer))
        else:
            self.line.append(tile)
        if self.has_spinner and not self.spinner and is_double(tile):
            self.spinner = tile

    def count(self):
        if len(self.line) == 1:
            return sum(self.line[0])
        ends = [self.line[0][::-1], self.line[-1], *(branch[-1] for branch in self.branches.values() if branch)]
        return sum(end_count(*tile) for tile in ends)


class Game:
    """A game of one hand, or a match. While `needs_deal` is set, call `deal` before anything else."""

    def __init__(self, rules, players):
        self.rules = rules
        self.players = players
        self.sides = [[0, 2], [1, 3]] if rules["teams"] else [[seat] for seat in range(players)]
        self.points = [0] * players
        self.leader = 0  # None: by lot
        self.hands_dealt = 0
        self.needs_deal = True
        self.over = False

    def deal(self, deal, first_seat):
        """Start a hand, and check the deal and the seat that is said to open it."""
        self.hands = [[tuple(sorted(tile)) for tile in hand] for hand in deal["hands"]]
        self.boneyard = [tuple(sorted(tile)) for tile in deal["pile"]]
        self.layout = Layout(self.rules["spinner"])
        self.seat = first_seat
        assert len(self.hands) == self.players
        self.check_supply()
        extra = [len(hand) - self.rules["hand_size"] for hand in self.hands]
        doubles = [tile for hand in self.hands for tile in hand if is_double(tile)]
        if self.rules["opening"] == "any_tile":
            assert not any(extra)
            assert self.leader in (None, first_seat), "the wrong seat leads"
        else:
            assert doubles and max(doubles) in self.hands[first_seat], "the highest double opens"
            assert self.hands_dealt or first_seat == 0
            # Draws go round the table, and stop at the first double, which is the opener's.
            drawers = [(first_seat - back) % self.players for back in range(sum(extra))]
            assert extra == [drawers.count(seat) for seat in range(self.players)]
            assert not drawers or len(doubles) == 1
        self.hands_dealt += 1
        self.needs_deal = False

    def check_supply(self):
        top = self.rules["max_pip"]
        box = [(a, b) for a in range(top + 1) for b in range(a, top + 1)]
        assert sorted(tile for tiles in (*self.hands, self.boneyard, self.layout.tiles()) for tile in tiles) == box

    def plays(self):
        hand = self.hands[self.seat]
        if not self.layout.line and self.rules["opening"] == "highest_double":
            hand = [max(filter(is_double, hand))]
        return self.layout.plays(hand)

    def can_draw(self):
        return bool(self.boneyard) and self.rules["drawing"] != "none"

    def moves(self):
        plays = self.plays()
        if self.layout.line and self.can_draw() and (self.rules["drawing"] == "optional" or not plays):
            return plays | {"draw"}
        return plays or {"pass"}

    def points_for(self, play):
        layout = deepcopy(self.layout)
        layout.play(*play)
        count, multiple = layout.count(), self.rules["multiple"]
        return count if multiple and count % multiple == 0 else 0

    def greedy_moves(self):
        points = {play: self.points_for(play) for play in self.plays()}
        return {play for play in points if points[play] == max(points.values())} or self.moves()

    def apply(self, move):
        seat = self.seat
        side = next(side for side in self.sides if seat in side)
        if move == "draw":
            self.hands[seat].append(self.boneyard.pop(0))
        elif move != "pass":
            self.award(side, self.points_for(move))
            self.hands[seat].remove(move[0])
            self.layout.play(*move)
        if not (move == "draw" and self.rules["drawing"] == "until_playable"):
            self.seat = (seat + 1) % self.players
        if self.over:
            return
        if not self.hands[seat]:
            self.close_hand(side, leader=seat)
        elif not self.can_draw() and not any(self.layout.plays(hand) for hand in self.hands):
            lightest = [side for side in self.sides if self.pips(side) == min(map(self.pips, self.sides))]
            self.close_hand(lightest[0] if len(lightest) == 1 else [], leader=None)

    def pips(self, seats):
        return sum(sum(tile) for seat in seats for tile in self.hands[seat])

    def award(self, side, points):
        for seat in side:
            self.points[seat] += points
        self.over = 0 < self.rules["target"] <= max(self.points)

    def close_hand(self, side, leader):
        step, pips = self.rules["rounding"], self.pips(seat for seat in range(self.players) if seat not in side)
        self.award(side, step * floor(Fraction(pips, step) + Fraction(1, 2)))
        self.over = self.over or self.rules["target"] == 0
        self.needs_deal = not self.over
        self.leader = leader

    def scores(self):
        return list(self.points)

    def winners(self):
        return [seat for seat, points in enumerate(self.points) if points == max(self.points)]


def check_record(record, greedy_seats=()):
    game = Game(record["rules"], len(record["players"]))
    assert ("rounds" in record) == (record["rules"]["target"] > 0)
    hands = record.get("rounds", [record])
    assert (record["hands"], record["pile"]) == (hands[0]["hands"], hands[0]["pile"])
    assert record["turns"] == [turn for hand in hands for turn in hand["turns"]]
    for hand_number, hand in enumerate(hands):
        assert game.needs_deal, f"hand {hand_number} was not due"
        game.deal(hand, hand["turns"][0]["seat"])
        for number, turn in enumerate(hand["turns"]):
            where = f"hand {hand_number}, turn {number}: {turn}"
            assert not game.over and not game.needs_deal, f"the hand was over before {where}"
            assert turn["seat"] == game.seat, f"wrong seat at {where}"
            move = move_of(turn)
            assert move in game.moves(), f"illegal move at {where}"
            assert turn["choices"] == len(game.plays()), f"{len(game.plays())} choices at {where}"
            assert game.seat not in greedy_seats or move in game.greedy_moves(), f"not greedy at {where}"
            game.apply(move)
            assert turn["scores"] == game.scores(), f"scores are {game.scores()} after {where}"
            game.check_supply()
    assert game.over, "the record stops before the end"
    assert record["scores"] == game.scores()
    assert record["winners"] == game.winners()
