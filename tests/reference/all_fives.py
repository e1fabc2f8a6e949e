"""All Fives. A move is (tile, arm), "draw" or "pass"."""

from collections import deque
from copy import deepcopy
from fractions import Fraction
from math import ceil, floor

from reference.shared import CustomRules, by_seat, domino_set

# For records that were stored before these settings existed.
DEFAULTS = {
    "reserve": 0,
    "spinner_counts": "until_flanked",
    "rounding_way": "nearest",
    "closing": "opponents",
    "block_tie": "nobody",
    "start_points": 0,
}
ROUNDING = {"nearest": lambda steps: floor(steps + Fraction(1, 2)), "up": ceil, "down": floor}


def move_of(turn):
    return (tuple(sorted(turn["tile"])), turn["arm"]) if turn["action"] == "play" else turn["action"]


def is_play(move):
    return move not in ("draw", "pass")


def is_double(tile):
    return tile[0] == tile[1]


def end_count(inner, outer):
    return 2 * outer if inner == outer else outer


class Layout:
    def __init__(self, rules):
        self.has_spinner = rules["spinner"]
        self.counts_until_covered = rules["spinner_counts"] == "until_covered"
        self.line = deque()  # tiles as they lie, from the end of arm 0 to the end of arm 1
        self.branches = {2: [], 3: []}  # tiles as they lie, from the spinner outward
        self.spinner = None

    def tiles(self):
        return [tuple(sorted(tile)) for tile in (*self.line, *self.branches[2], *self.branches[3])]

    def is_spinner_flanked(self):
        return self.spinner and self.spinner not in (self.line[0], self.line[-1])

    def open_arms(self):
        """The number that each arm shows. Of two arms that mirror each other, only the lower is listed."""
        arms = {0: self.line[0][0]}
        if len(self.line) > 1 or not is_double(self.line[0]):
            arms[1] = self.line[-1][1]
        if self.is_spinner_flanked():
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
        count = sum(end_count(*tile) for tile in ends)
        if self.counts_until_covered and self.is_spinner_flanked():
            count += sum(self.spinner[0] for branch in self.branches.values() if not branch)
        return count

    def after(self, play):
        layout = deepcopy(self)
        layout.play(*play)
        return layout


class Game:
    """A game of one hand, or a match. While `needs_deal` is set, call `deal` before anything else."""

    def __init__(self, rules, players):
        self.rules = rules = DEFAULTS | rules
        self.custom = CustomRules(rules, CUSTOM)
        self.players = players
        self.sides = [[0, 2], [1, 3]] if rules["teams"] else [[seat] for seat in range(players)]
        self.points = by_seat(rules["start_points"], players)
        self.leader = 0  # None: by lot
        self.hands_dealt = 0
        self.needs_deal = True
        self.over = False

    def deal(self, deal, first_seat):
        """Start a hand, and check the deal and the seat that is said to open it."""
        self.hands = [[tuple(sorted(tile)) for tile in hand] for hand in deal["hands"]]
        self.boneyard = [tuple(sorted(tile)) for tile in deal["pile"]]
        self.layout = Layout(self.rules)
        self.seat = first_seat
        assert len(self.hands) == self.players
        self.check_supply()
        extra = [len(hand) - self.rules["hand_size"] for hand in self.hands]
        doubles = [tile for hand in self.hands for tile in hand if is_double(tile)]
        opening = self.rules["opening"]
        self.double_opens = opening == "highest_double" or (opening == "first_double" and self.hands_dealt == 0)
        if not self.double_opens:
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
        box = domino_set(self.rules)
        assert sorted(tile for tiles in (*self.hands, self.boneyard, self.layout.tiles()) for tile in tiles) == box

    def plays(self):
        hand = self.hands[self.seat]
        if not self.layout.line and self.double_opens:
            hand = [max(filter(is_double, hand))]
        return self.layout.plays(hand)

    def can_draw(self):
        return len(self.boneyard) > self.rules["reserve"] and self.rules["drawing"] != "none"

    def moves(self):
        return self.custom.allowed(self, self.usual_moves())

    def usual_moves(self):
        plays = self.plays()
        if self.layout.line and self.can_draw() and (self.rules["drawing"] in ("optional", "free") or not plays):
            return plays | {"draw"}
        return plays or {"pass"}

    def points_for(self, play):
        count, multiple = self.layout.after(play).count(), self.rules["multiple"]
        return count if multiple and count % multiple == 0 else 0

    def greedy_moves(self):
        points = {
            play: self.points_for(play) + self.custom.points(self, play) for play in filter(is_play, self.moves())
        }
        return {play for play in points if points[play] == max(points.values())} or self.moves()

    def apply(self, move):
        seat = self.seat
        side, points = self.side_of(seat), self.custom.note_move(self, move, self.usual_moves)
        if move == "draw":
            self.hands[seat].append(self.boneyard.pop(0))
        elif move != "pass":
            points += self.points_for(move)
            self.hands[seat].remove(move[0])
            self.layout.play(*move)
        self.award(side, points)
        if not (move == "draw" and self.rules["drawing"] in ("until_playable", "free")):
            self.seat = (seat + 1) % self.players
        if self.target_reached():
            self.close_hand([], leader=None)
        elif not self.hands[seat]:
            self.close_hand([side], leader=seat)
        elif not self.can_draw() and not any(self.layout.plays(hand) for hand in self.hands):
            lightest = [side for side in self.sides if self.pips(side) == min(map(self.pips, self.sides))]
            self.close_hand(lightest if len(lightest) == 1 or self.rules["block_tie"] == "split" else [], leader=None)

    def side_of(self, seat):
        return next(side for side in self.sides if seat in side)

    def pips(self, seats):
        return sum(sum(tile) for seat in seats for tile in self.hands[seat])

    def award(self, side, points):
        for seat in side:
            self.points[seat] += points

    def target_reached(self):
        return 0 < self.rules["target"] <= max(self.points)

    def close_hand(self, scorers, leader):
        step, others = self.rules["rounding"], sum(self.pips(side) for side in self.sides if side not in scorers)
        ended_in_play, self.bonuses = self.target_reached(), {}
        for side in scorers:
            pips = max(others - self.pips(side), 0) if self.rules["closing"] == "difference" else others
            bonus = step * ROUNDING[self.rules["rounding_way"]](Fraction(pips, len(scorers) * step))
            self.award(side, bonus)
            self.bonuses[side[0] if leader is None else leader] = bonus
        for seat, points in enumerate(self.custom.finals(self)):
            self.award(self.side_of(seat), points)
        self.over = ended_in_play or self.target_reached() or self.rules["target"] == 0
        self.needs_deal = not self.over
        self.leader = leader

    def scores(self):
        return list(self.points)

    def winners(self):
        return [seat for seat, points in enumerate(self.points) if points == max(self.points)]


def threes(game, move):
    count = game.layout.after(move).count() if is_play(move) else 0
    return count if count % 3 == 0 else 0


def paid_to_wait(game, move, points):
    return 0 if is_play(move) else points


def doubles_first(game, move):
    return is_play(move) and is_double(move[0])


def caught_with_doubles(game, seat, points):
    return -points * len([tile for tile in game.hands[seat] if is_double(tile)])


def from_the_next_hand(game, seat):
    bonus = game.bonuses.get(seat, 0)
    return game.pips([(seat + 1) % game.players]) - bonus if bonus else 0


CUSTOM = {
    rule.__name__: rule for rule in (threes, paid_to_wait, doubles_first, caught_with_doubles, from_the_next_hand)
}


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
            assert turn["choices"] == sum(map(is_play, game.moves())), f"wrong number of choices at {where}"
            assert game.seat not in greedy_seats or move in game.greedy_moves(), f"not greedy at {where}"
            game.apply(move)
            assert turn["scores"] == game.scores(), f"scores are {game.scores()} after {where}"
            game.check_supply()
    assert game.over, "the record stops before the end"
    assert record["scores"] == game.scores()
    assert record["winners"] == game.winners()
    return game
