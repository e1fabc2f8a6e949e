"""Ten ideas for Euronimoes, a game by Dave Ross. Each extends the game in the file beside this one.

From this folder: dominolab compare euronimoes_ideas.py:SnakeOrder
"""

from euronimoes import Euronimoes

from dominolab.one_file import ALL, OWNER, TILE, Number, PerSeat, Setting, Tiles, move


class PayTheOpponent(Euronimoes):
    """Chips that are paid for a Market tile go to the next player, and not to the bank."""

    def pay(self, price):
        super().pay(price)
        if price > 0:
            self.add_chips(self.next_seat(), price)


class CatchUpChip(Euronimoes):
    """After each round of turns, a player who is alone in last place gains a chip."""

    def end_turn(self):
        super().end_turn()
        if self.turn % self.players == 0 and not self.is_over:
            worst = max(self.scores)
            last = [seat for seat in range(self.players) if self.scores[seat] == worst]
            if len(last) == 1:
                self.add_chips(last[0], 1)


class DiscardATile(Euronimoes):
    """In place of playing a tile, a player may pay to discard one."""

    discard_price = Setting(2, "Chips that a discard costs", low=0, high=9)
    discards = Tiles(seen_by=ALL)

    def offer_plays(self):
        super().offer_plays()
        if self.chips[self.seat] >= self.discard_price:
            for tile in self.hands[self.seat]:
                self.offer(self.discard, tile)

    @move("discard {tile}", tile=TILE)
    def discard(self, tile):
        self.pay(self.discard_price)
        self.hands[self.seat].move(tile, self.discards)
        self.has_taken = False


class RefreshTheMarket(Euronimoes):
    """Before taking, a player may pay to put the Market under the pile and deal a new one."""

    refresh_price = Setting(1, "Chips that a new Market costs", low=1, high=9)

    def offer_takes(self):
        super().offer_takes()
        if len(self.pile) > 0 and self.chips[self.seat] >= self.refresh_price:
            self.offer(self.refresh)

    @move("refresh the Market")
    def refresh(self):
        self.pay(self.refresh_price)
        for _ in range(len(self.market)):
            self.market.move_at(0, self.pile, front=True)
            self.pile.deal(self.market)
        self.keep_turn()


class SnakeOrder(Euronimoes):
    """Every other round of turns goes backwards: 1, 2, 2, 1, 1, 2 and so on."""

    def next_seat(self):
        place = self.turn % (2 * self.players)
        return place if place < self.players else 2 * self.players - 1 - place

    def tie_break(self, seat):
        went_backwards = self.turn % (2 * self.players) == 0
        return -seat if went_backwards else seat


class BidToGoFirst(Euronimoes):
    """Everybody bids chips in secret. The highest bidder, or the earliest of several, pays the bank and starts."""

    bids = PerSeat(Number(high=Euronimoes.start_chips, seen_by=OWNER))
    starter = Number(high=3)

    def moves(self):
        if self.turn >= self.players:
            super().moves()
            return
        for chips in range(self.chips[self.seat] + 1):
            self.offer(self.bid, chips)

    @move("bid {chips}", chips=range(21))
    def bid(self, chips):
        self.bids[self.seat] = chips
        if self.seat == self.players - 1:
            self.starter = list(self.bids).index(max(self.bids))
            self.add_chips(self.starter, -self.bids[self.starter])

    def next_seat(self):
        return self.starter if self.turn == self.players else super().next_seat()

    def tie_break(self, seat):
        return (seat - self.starter) % self.players


class OpenHands(Euronimoes):
    """Everybody's tiles lie face up."""

    hands = PerSeat(Tiles(seen_by=ALL))


class FivePlayers(Euronimoes):
    """A fifth player joins, with the same two sets."""

    players = 5


class Solo(Euronimoes):
    """One player tries to reach par. After each turn, the Market's first tile is thrown out."""

    players = 1
    par = Setting(-11, "The highest score that wins", low=-99, high=99)
    thrown_out = Tiles(seen_by=ALL)

    def end_turn(self):
        if len(self.market) > 0:
            self.market.move_at(0, self.thrown_out)
        if len(self.pile) > 0:
            self.pile.deal(self.market)
        super().end_turn()

    def has_won(self, seat):
        return self.scores[seat] <= self.par


class BestOfThree(Euronimoes):
    """Two players play until one has won two games. The score is the sum over the games."""

    players = 2
    games_won = PerSeat(Number(high=2, lasts=True))
    earlier_scores = PerSeat(Number(low=-999, high=999, lasts=True))

    def end_game(self):
        first, second = [self.scores[seat] - self.earlier_scores[seat] for seat in range(2)]
        winner = 0 if first < second else 1
        self.games_won[winner] += 1
        if self.games_won[winner] == 2:
            super().end_game()
            return
        for seat in range(2):
            self.earlier_scores[seat] = self.scores[seat]
        self.next_round()

    def has_won(self, seat):
        return self.games_won[seat] == 2
