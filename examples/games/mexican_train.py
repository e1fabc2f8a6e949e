"""Mexican Train, a traditional game. Edit it, and then run `dominolab check` on this file.

Its house rules are many. This form was chosen to be short: there is one round, and no long first turn.
"""

from dominolab.one_file import (
    ALL,
    NOBODY,
    OWNER,
    TILE,
    Number,
    PerSeat,
    Setting,
    TileGame,
    Tiles,
    dominoes,
    heuristic,
    move,
)

ENGINE = 12  # its double lies in the middle, and every train starts from it
TILES = [tile for tile in dominoes(ENGINE) if tile.low < ENGINE]
MEXICAN = 6  # the other trains have the numbers of their seats
NONE = -1
SEATS = ("first", "second", "third", "fourth", "fifth", "sixth")
TRAINS = (*(f"the {seat} player's train" for seat in SEATS), "the Mexican train")


class MexicanTrain(TileGame):
    """Play on your own train, the Mexican one, or one with a marker. The fewest pips left in hand win."""

    players = range(2, 7)
    lowest_wins = True
    hand_size = Setting(15, "Tiles dealt to each of up to four players", low=1, high=22)
    large_table_hand_size = Setting(12, "Tiles dealt to each of five or six players", low=1, high=15)

    boneyard = Tiles(TILES, seen_by=NOBODY)
    hands = PerSeat(Tiles(seen_by=OWNER))
    trains = PerSeat(Tiles(seen_by=ALL))
    ends = PerSeat(Number(high=ENGINE, start=ENGINE))
    marked = PerSeat(Number(high=1))
    mexican_train = Tiles(seen_by=ALL)
    mexican_end = Number(high=ENGINE, start=ENGINE)
    uncovered = Number(low=NONE, high=MEXICAN, start=NONE)  # the train whose double must be covered
    has_drawn = Number(high=1)
    passes = Number(high=6)  # in a row, with nothing to draw

    def set_up(self):
        self.boneyard.shuffle()
        for hand in self.hands:
            self.boneyard.deal(hand, self.hand_size if self.players <= 4 else self.large_table_hand_size)

    def moves(self):
        if self.uncovered != NONE:
            self.offer_plays_on(self.uncovered)
        else:
            self.offer_plays_on(MEXICAN)
            for train in range(self.players):
                if train == self.seat or self.marked[train]:
                    self.offer_plays_on(train)
        if self.offered:
            return
        if len(self.boneyard) > 0 and not self.has_drawn:
            self.offer(self.draw)
        else:
            self.offer(self.knock)

    def offer_plays_on(self, train):
        end = self.mexican_end if train == MEXICAN else self.ends[train]
        for tile in self.hands[self.seat]:
            if end in tile:
                self.offer(self.play, tile, train)

    @move("play {tile} on {train}", tile=TILE, train=TRAINS)
    def play(self, tile, train):
        hand = self.hands[self.seat]
        if train == MEXICAN:
            hand.move(tile, self.mexican_train)
            self.mexican_end = tile.other(self.mexican_end)
        else:
            hand.move(tile, self.trains[train])
            self.ends[train] = tile.other(self.ends[train])
        if train == self.seat:
            self.marked[train] = False
        self.has_drawn = False
        self.passes = 0
        self.uncovered = NONE
        if len(hand) == 0:
            self.end_game()
        elif tile.is_double and self.can_be_covered(tile.low):
            self.uncovered = train
            self.keep_turn()

    def can_be_covered(self, number):
        played = sum(number in tile for tile in self.mexican_train)
        for train in self.trains:
            played += sum(number in tile for tile in train)
        return played < ENGINE + 1  # as many tiles show each number

    @move("draw")
    def draw(self):
        self.boneyard.deal(self.hands[self.seat])
        self.has_drawn = True
        self.keep_turn()

    @move("pass")
    def knock(self):
        self.marked[self.seat] = True
        self.passes = 0 if self.has_drawn else self.passes + 1
        self.has_drawn = False
        if self.passes == self.players:
            self.end_game()

    def end_game(self):
        for seat in range(self.players):
            self.scores[seat] += self.pips(seat)
        super().end_game()

    def pips(self, seat):
        return sum(tile.pips for tile in self.hands[seat])

    @heuristic
    def heaviest(self, seat):
        """Plays its heaviest tile."""
        return -self.pips(seat)
