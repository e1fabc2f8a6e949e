"""Block dominoes for two, a traditional game. Edit it, and then run `dominolab check` on this file."""

from dominolab.one_file import (
    ALL,
    NOBODY,
    OWNER,
    TILE,
    Number,
    PerSeat,
    Setting,
    Several,
    TileGame,
    Tiles,
    dominoes,
    heuristic,
    move,
)

LEFT, RIGHT = 0, 1


class Block(TileGame):
    """Match an end of the line, or pass. Whoever goes out, or holds the fewest pips in a block, scores the others'."""

    players = 2
    hand_size = Setting(7, "Tiles dealt to each player", low=1, high=14)

    boneyard = Tiles(dominoes(6), seen_by=NOBODY)
    hands = PerSeat(Tiles(seen_by=OWNER))
    line = Tiles(seen_by=ALL)
    ends = Several(2, Number(high=6))
    passes = Number(high=6)  # in a row
    blocked = Number(high=1, report="Games blocked")

    def set_up(self):
        self.boneyard.shuffle()
        for hand in self.hands:
            self.boneyard.deal(hand, self.hand_size)

    def moves(self):
        is_opening = len(self.line) == 0
        # The two ends of a lone double are alike, so they count as one move.
        is_lone_double = len(self.line) == 1 and self.line[0].is_double
        left, right = self.ends[LEFT], self.ends[RIGHT]
        for tile in self.hands[self.seat]:
            if is_opening or left in tile:
                self.offer(self.lay, tile, LEFT)
            if right in tile and not (is_opening or is_lone_double):
                self.offer(self.lay, tile, RIGHT)
        if not self.offered:
            self.offer(self.knock)

    @move("lay {tile} on the {end}", tile=TILE, end=("left", "right"))
    def lay(self, tile, end):
        if len(self.line) == 0:
            self.ends[LEFT] = tile.low
            self.ends[RIGHT] = tile.high
        else:
            self.ends[end] = tile.other(self.ends[end])
        hand = self.hands[self.seat]
        hand.move(tile, self.line, front=end == LEFT)
        self.passes = 0
        if len(hand) == 0:
            self.score_for(self.seat)
            self.end_game()

    @move("pass")
    def knock(self):
        self.passes += 1
        if self.passes == self.players:
            self.blocked = True
            for seat in range(self.players):
                if self.is_lightest(seat):
                    self.score_for(seat)
            self.end_game()

    def pips(self, seat):
        return sum(tile.pips for tile in self.hands[seat])

    def is_lightest(self, seat):
        return all(self.pips(seat) < self.pips(other) for other in range(self.players) if other != seat)

    def score_for(self, seat):
        self.scores[seat] += sum(self.pips(other) for other in range(self.players) if other != seat)

    @heuristic
    def heaviest(self, seat):
        """Lays its heaviest tile."""
        return -self.pips(seat)
