"""Euronimoes, a game by Dave Ross. Edit or extend it, and then run `dominolab check` on this file."""

from dominolab.one_file import (
    ALL,
    NOBODY,
    OWNER,
    TILE,
    Grid,
    Number,
    PerSeat,
    Setting,
    TileGame,
    Tiles,
    dominoes,
    move,
)

# A tile is laid with its lower number on a cell, and its higher number one step away. The row below is y + 1.
RIGHT, DOWN, LEFT, UP = range(4)
DIRECTIONS = ("right", "down", "left", "up")
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
REACH = range(-60, 61)  # no layout of 30 tiles can grow beyond it
EMPTY = -9  # as the number in a cell; it is next to no real number


def beside(cell, direction):
    return cell[0] + STEPS[direction][0], cell[1] + STEPS[direction][1]


def opposite(direction):
    return (direction + 2) % 4


class Euronimoes(TileGame):
    """Take a tile, then lay one in your own layout, where every column is made of runs. The lowest score wins."""

    credit = "Euronimoes is a game by Dave Ross."
    players = range(2, 5)
    lowest_wins = True

    market_prices = Setting((-1, 0, 1, 2, 3), "Price of each Market slot", low=-9, high=9)
    start_chips = Setting(2, "Chips at the start", low=0, high=20)
    max_chips = Setting(4, "The most chips that a player may hold", low=0, high=20)
    pile_chips = Setting(1, "Chips gained for a blind draw", low=0, high=4)
    chip_points = Setting(1, "Points off for each chip held", low=0, high=5)
    bomb_points = Setting(3, "Points off for a bomb: a run of every number", low=0, high=20)
    level_points = Setting(1, "A tile on level n (2 or more) takes off n times this", low=0, high=5)
    hand_size = Setting(3, "Hidden tiles dealt to each player", low=1, high=6)
    max_pip = Setting(6, "The highest number in the set", low=4, high=8)

    def whole_set(self):
        return dominoes(self.max_pip) * (1 if self.players <= 2 else 2)

    pile = Tiles(whole_set, seen_by=NOBODY)
    market = Tiles(seen_by=ALL)
    hands = PerSeat(Tiles(seen_by=OWNER))
    layouts = PerSeat(Grid())
    chips = PerSeat(Number(high=max_chips))
    has_taken = Number(high=1)

    def set_up(self):
        self.pile.shuffle()
        starter = self.heaviest_hand()
        for number in range(self.players):
            self.pile.deal(self.hands[(number - starter) % self.players], self.hand_size)
            self.add_chips(number, self.start_chips)
        self.pile.deal(self.market, len(self.market_prices))

    def heaviest_hand(self):
        """Which of the hands about to be dealt has the heaviest tile. It goes to seat 0, which starts."""
        heaviest = 0
        for place in range(self.players * self.hand_size):
            if self.pile[-1 - place].pips > self.pile[-1 - heaviest].pips:
                heaviest = place
        return heaviest // self.hand_size

    def add_chips(self, seat, count):
        gained = min(count, self.max_chips - self.chips[seat])
        self.chips[seat] += gained
        self.scores[seat] -= gained * self.chip_points

    # A turn is a take, and then a play.

    def moves(self):
        if self.has_taken or len(self.pile) + len(self.market) == 0:
            self.offer_plays()
        else:
            self.offer_takes()

    def offer_takes(self):
        if len(self.pile) > 0:
            self.offer(self.draw)
        for slot in range(len(self.market)):
            if self.market_prices[slot] <= self.chips[self.seat]:
                self.offer(self.buy, slot + 1)
        if not self.offered:
            self.offer(self.buy, 1)  # for all the chips that are left

    @move("draw blind")
    def draw(self):
        self.pile.deal(self.hands[self.seat])
        self.add_chips(self.seat, self.pile_chips)
        self.market.move_at(0, self.market)
        self.has_taken = True
        self.keep_turn()

    @move("buy slot {slot}", slot=range(1, 17))
    def buy(self, slot):
        self.pay(min(self.market_prices[slot - 1], self.chips[self.seat]))
        self.market.move_at(slot - 1, self.hands[self.seat])
        if len(self.pile) > 0:
            self.pile.deal(self.market)
        self.has_taken = True
        self.keep_turn()

    def pay(self, price):
        self.add_chips(self.seat, -price)

    # Where a tile may lie

    def offer_plays(self):
        layout = self.layouts[self.seat]
        if len(layout) == 0:
            self.offer_on_ground((0, 0), RIGHT)
            self.offer_on_ground((0, 0), DOWN)
        for cell in layout:
            for direction in range(4):
                next_cell = beside(cell, direction)
                if next_cell in layout:
                    self.offer_on_top(cell, direction)
                    continue
                for onward in range(4):
                    if beside(next_cell, onward) not in layout:
                        self.offer_on_ground(next_cell, onward)

    def offer_on_top(self, cell, direction):
        layout = self.layouts[self.seat]
        other = beside(cell, direction)
        under = layout[cell], layout[other]
        for tile in self.hands[self.seat]:
            if tile == under and layout.height(cell) == layout.height(other) and not layout.is_one_tile(cell, other):
                self.offer_either_way(tile, cell, direction)

    def offer_on_ground(self, cell, direction):
        """Offer each tile that fits on two empty cells."""
        if direction in (LEFT, UP):
            cell, direction = beside(cell, direction), opposite(direction)
        other = beside(cell, direction)
        first_column = self.column_around(cell)
        second_column = self.column_around(other)
        for tile in self.hands[self.seat]:
            if self.fits(tile.low, tile.high, direction, first_column, second_column):
                self.offer_either_way(tile, cell, direction)
            if self.fits(tile.high, tile.low, direction, first_column, second_column):
                self.offer_either_way(tile, other, opposite(direction))

    def offer_either_way(self, tile, cell, direction):
        """A double is the same both ways round, so it is offered in only one of them."""
        if not (tile.is_double and direction in (LEFT, UP)):
            self.offer(self.play, tile, cell[0], cell[1], direction)

    def column_around(self, cell):
        """The numbers in the two cells above `cell`, and in the two below it, from the top down."""
        layout = self.layouts[self.seat]
        x, y = cell
        above = layout.get((x, y - 1), EMPTY)
        below = layout.get((x, y + 1), EMPTY)
        higher = EMPTY if above == EMPTY else layout.get((x, y - 2), EMPTY)
        lower = EMPTY if below == EMPTY else layout.get((x, y + 2), EMPTY)
        return higher, above, below, lower

    def fits(self, first, second, direction, first_column, second_column):
        if direction == DOWN:
            return is_run(first_column[0], first_column[1], first, second, second_column[2], second_column[3])
        return is_run(*first_column[:2], first, *first_column[2:]) and is_run(
            *second_column[:2], second, *second_column[2:]
        )

    # Laying and scoring

    @move("play {tile} at {x},{y} pointing {direction}", tile=TILE, x=REACH, y=REACH, direction=DIRECTIONS)
    def play(self, tile, x, y, direction):
        layout = self.layouts[self.seat]
        cell, other = (x, y), beside((x, y), direction)
        level = layout.height(cell) + 1
        if level > 1:
            self.scores[self.seat] -= level * self.level_points
            layout.lay(tile, self.hands[self.seat], cell, other)
        else:
            for new_cell in (cell, other):
                self.scores[self.seat] -= self.run_points(beside(new_cell, UP)) + self.run_points(
                    beside(new_cell, DOWN)
                )
            layout.lay(tile, self.hands[self.seat], cell, other)
            self.scores[self.seat] += self.run_points(cell)
            if direction in (LEFT, RIGHT):
                self.scores[self.seat] += self.run_points(other)
        self.has_taken = False

    def run_points(self, cell):
        """What the run through `cell` scores: its lowest number, unless it is a bomb. An empty cell scores 0."""
        layout = self.layouts[self.seat]
        if cell not in layout:
            return 0
        x, top = cell
        bottom = top
        while (x, top - 1) in layout:
            top -= 1
        while (x, bottom + 1) in layout:
            bottom += 1
        return -self.bomb_points if bottom - top == self.max_pip else min(layout[x, top], layout[x, bottom])

    # The end

    def end_turn(self):
        is_round_over = self.turn % self.players == 0
        has_run_out = len(self.pile) + len(self.market) == 0
        if is_round_over and has_run_out and all(len(hand) <= 1 for hand in self.hands):
            self.end_game()
        else:
            super().end_turn()

    def tie_break(self, seat):
        """Whoever went last wins a tie."""
        return seat


def is_run(*numbers):
    """Whether the numbers, apart from EMPTY ones at either end, all rise by one or all fall by one."""
    rises = falls = True
    for place in range(1, len(numbers)):
        if EMPTY not in (numbers[place - 1], numbers[place]):
            rises = rises and numbers[place] == numbers[place - 1] + 1
            falls = falls and numbers[place] == numbers[place - 1] - 1
    return rises or falls
