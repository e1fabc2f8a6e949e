"""Games in one file, for the tests that play them."""

from support import EXAMPLES

GAMES = EXAMPLES / "games"
BLOCK = str(GAMES / "block.py")
EURONIMOES = str(GAMES / "euronimoes.py")
MEXICAN_TRAIN = str(GAMES / "mexican_train.py")
IDEAS = str(GAMES / "euronimoes_ideas.py")

# The smallest game that the tests of mistakes can edit. Its class starts on line 4.
SMALL = """\
from dominolab.one_file import *


class Small(TileGame):
    goal = Setting(3, low=1, high=5)
    pile = Tiles(dominoes(3), seen_by=NOBODY)
    hands = PerSeat(Tiles(seen_by=OWNER))
    table = Tiles(seen_by=ALL)
    laid = Number(high=9)

    def set_up(self):
        self.pile.shuffle()
        for hand in self.hands:
            self.pile.deal(hand, 3)

    def moves(self):
        for tile in self.hands[self.seat]:
            self.offer(self.lay, tile)

    @move("lay {tile}", tile=TILE)
    def lay(self, tile):
        self.hands[self.seat].move(tile, self.table)
        self.scores[self.seat] += tile.pips
        self.laid += 1
        if self.laid == self.goal:
            self.end_game()
"""


def line_of(text, fragment):
    return text[: text.index(fragment)].count("\n") + 1
