"""Trominii. A play is (piece, (x, y, side)). Junctions are points on a grid of half squares."""

from collections import Counter, defaultdict
from functools import cache, lru_cache
from itertools import combinations_with_replacement

from reference.shared import CustomRules, by_seat

WILD = "W"
PASS = (None, None)

# From a square's centre to the two tips of each of its cells, clockwise, with y growing downward.
TIPS = {"N": ((-1, -1), (1, -1)), "E": ((1, -1), (1, 1)), "S": ((1, 1), (-1, 1)), "W": ((-1, 1), (-1, -1))}


@cache
def junctions(cell):
    x, y, side = cell
    centre_x, centre_y = 2 * x + 1, 2 * y + 1
    return (centre_x, centre_y), *((centre_x + dx, centre_y + dy) for dx, dy in TIPS[side])


def piece_set(rules):
    if rules["pieces"]:
        return [tuple(piece) for piece in rules["pieces"]]
    pieces = []
    for corners in combinations_with_replacement(range(rules["max_number"] + 1), 3):
        places = sum(corners) % 3
        pieces.append(corners[places:] + corners[:places])
    return pieces + [(WILD, WILD, WILD)] * rules["wilds"]


@lru_cache(maxsize=50_000)
def points_for(piece, around):
    """What a piece scores where its corners meet the numbers `around`, or None if it does not fit there."""
    meetings = [(mine, there) for mine, there in zip(piece, around, strict=True) if mine != WILD and there]
    if all(set(there) == {mine} for mine, there in meetings):
        return sum(mine * (len(there) + 1) for mine, there in meetings)
    return None


def move_of(turn):
    return PASS if turn["piece"] is None and turn["cell"] is None else (tuple(turn["piece"]), tuple(turn["cell"]))


class Game:
    def __init__(self, rules, deal):
        self.rules = rules
        self.custom = CustomRules(rules, CUSTOM)
        self.racks = [[tuple(piece) for piece in rack] for rack in deal["hands"]]
        self.bag = [tuple(piece) for piece in deal["pile"]]
        self.box = Counter(piece_set(rules))
        self.players = len(self.racks)
        self.table = {}  # cell -> piece
        self.corners = {}  # junction -> what the pieces there show
        self.points = by_seat(rules.get("start_points", 0), self.players)
        self.seat = 0
        self.passes = 0
        self.over = False

    def check_deal(self):
        assert [len(rack) for rack in self.racks] == [self.rules["rack_size"]] * self.players
        self.check_supply()

    def check_supply(self):
        everywhere = (*self.racks, self.bag, self.table.values())
        assert Counter(piece for pieces in everywhere for piece in pieces) == self.box

    def open_cells(self):
        size = self.rules["table"]
        if not self.table:
            return [(size // 2, size // 2, "N")]
        squares = {(x + dx, y + dy) for x, y, _ in self.table for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        cells = [(x, y, side) for x, y in squares if 0 <= x < size and 0 <= y < size for side in TIPS]
        free = (cell for cell in cells if cell not in self.table)
        return [cell for cell in free if not self.corners.keys().isdisjoint(junctions(cell))]

    def numbers_at(self, junction):
        return tuple(corner for corner in self.corners.get(junction, []) if corner != WILD)

    def plays(self):
        """Each legal play, with what it scores."""
        plays, pieces = {}, set(self.racks[self.seat])
        numbers = defaultdict(tuple, {junction: self.numbers_at(junction) for junction in self.corners})
        for cell in self.open_cells():
            around = tuple([numbers[junction] for junction in junctions(cell)])
            for piece in pieces:
                if (points := points_for(piece, around)) is not None:
                    plays[piece, cell] = points
        return plays

    def usual_moves(self):
        return self.plays() or {PASS: 0}

    def moves(self):
        usual = self.usual_moves()
        return {move: usual[move] + self.custom.points(self, move) for move in self.custom.allowed(self, usual)}

    def apply(self, move, points):
        """Make a move, given what `moves` says that it scores."""
        self.custom.note_move(self, move, self.usual_moves)
        self.points[self.seat] += points
        if move == PASS:
            self.passes += 1
        else:
            piece, cell = move
            self.passes = 0
            self.racks[self.seat].remove(piece)
            self.table[cell] = piece
            for corner, junction in zip(piece, junctions(cell), strict=True):
                self.corners.setdefault(junction, []).append(corner)
            if self.bag:
                self.racks[self.seat].append(self.bag.pop(0))
        self.over = self.passes == self.players or not any(self.racks)
        self.seat = (self.seat + 1) % self.players
        if self.over:
            for seat, final in enumerate(self.custom.finals(self)):
                self.points[seat] += final

    def scores(self):
        return list(self.points)

    def winners(self):
        return [seat for seat, points in enumerate(self.points) if points == max(self.points)]


def full_circle(game, move, points):
    if move == PASS:
        return 0
    return points * len([junction for junction in junctions(move[1]) if len(game.corners.get(junction, [])) == 7])


def edge_to_edge(game, move):
    return move == PASS or any(len({*junctions(move[1])} & {*junctions(cell)}) == 2 for cell in game.table)


def left_in_rack(game, seat):
    return -sum(corner for piece in game.racks[seat] for corner in piece if corner != WILD)


CUSTOM = {rule.__name__: rule for rule in (full_circle, edge_to_edge, left_in_rack)}


def check_record(record, greedy_seats=()):
    game = Game(record["rules"], record)
    assert game.players == len(record["players"])
    game.check_deal()
    for number, turn in enumerate(record["turns"]):
        where = f"turn {number}: {turn}"
        assert not game.over, f"the game was over before {where}"
        assert turn["seat"] == game.seat, f"wrong seat at {where}"
        legal, move = game.moves(), move_of(turn)
        assert move in legal, f"illegal move at {where}"
        assert turn["choices"] == len(legal.keys() - {PASS}), f"wrong number of choices at {where}"
        assert game.seat not in greedy_seats or legal[move] == max(legal.values()), f"not greedy at {where}"
        game.apply(move, legal[move])
        assert turn["scores"] == game.scores(), f"scores are {game.scores()} after {where}"
        game.check_supply()
    assert game.over, "the record stops before the end"
    assert record["scores"] == game.scores()
    assert record["winners"] == game.winners()
    return game
