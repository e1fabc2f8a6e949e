"""The network's inputs for Euronimoes, and the slots in which they go."""

from dominolab.sim.core.dominoes import NUMBERS
from dominolab.sim.games.euronimoes.rules import MAX_SLOTS
from dominolab.sim.games.euronimoes.state import KINDS
from dominolab.sim.native.jit import inline
from dominolab.strategies.parts.inputs import Levels, Numbering, clamp

HAND, MARKET, UNSEEN = range(3)
GRADES = 14  # a grade is a score change, limited to this many values from BEST_GRADE up
BEST_GRADE = -5
NO_CHANGE = 50  # stands for the score change where there is no placement; worse than any real one

INPUTS = Numbering()
TILE = INPUTS.block(KINDS, 3, Levels(GRADES))
# For a tile in my hand or the Market: its grade, the nearest tile that could then go on top, and how many unseen could.
PROSPECT = INPUTS.block(2, Levels(GRADES), 4, Levels(4))
# The same tile's grade; how another could make a stack for it; and the nearest that would continue both its runs.
PLAN = INPUTS.block(2, Levels(GRADES), 4, 4)
OFFER = INPUTS.block(MAX_SLOTS, Levels(GRADES), 2)  # a Market slot, its tile's grade, and whether I can pay for it
THEIR_OFFER = INPUTS.block(MAX_SLOTS, Levels(GRADES), 2)
OFFERED_TILE = INPUTS.block(3, KINDS)  # in the first slot, the second, or a later one
THEIR_TILE = INPUTS.block(2, Levels(GRADES))  # seen to be in their hand, or certainly there
THEIR_UNSEEN = INPUTS.block(2, Levels(16))  # the mean grade of the unseen tiles for them, and how many would score
# A number, what it scores with a free other half, in how many places, and the nearest tile that could then go on it.
RUN_END = INPUTS.block(NUMBERS, Levels(5), Levels(3), 4)
# A number, its ground cells with room beside them, and its tiles in my hand.
EXPOSED = INPUTS.block(NUMBERS, Levels(4), 3)
# A run of three or more: its length, its lowest number, and which ends can grow.
RUN = INPUTS.block(Levels(8), Levels(8), 4)
TOWER = INPUTS.block(Levels(4), 3)  # stacks of unseen tiles that would open another: how many, and where that tile is
CHIPS = INPUTS.block(2, Levels(7), Levels(8))  # mine or theirs, by my plays left
CLOCK = INPUTS.block(Levels(20), 3)  # my plays left; after a placement, a purchase or a blind draw
SUPPLY = INPUTS.block(Levels(24), 3)
# The two best grades in the hand, before a placement or after one.
HAND_BEST = INPUTS.block(2, Levels(GRADES), Levels(GRADES))
BARGAIN = INPUTS.block(2, 2, Levels(GRADES))  # the best and next best grades in the Market, with their prices added
MY_UNSEEN = INPUTS.block(3, Levels(32))  # the mean grade of the unseen tiles, by the kind of move

# The slots. The first are one for each tile.
AT_HAND = KINDS
HAND_SHOWN = 4
AT_MARKET = AT_HAND + 2 * HAND_SHOWN
MARKET_SHOWN = 5
AT_RUN_ENDS = AT_MARKET + 5 * MARKET_SHOWN
AT_EXPOSED = AT_RUN_ENDS + NUMBERS
AT_RUNS = AT_EXPOSED + NUMBERS
RUNS_SHOWN = 4
AT_THEIR_TILES = AT_RUNS + RUNS_SHOWN
THEIR_TILES_SHOWN = 3
AT_TOWERS = AT_THEIR_TILES + THEIR_TILES_SHOWN
AT_OTHER = AT_TOWERS + 3


@inline
def grade_of(change: int) -> int:
    return clamp(change, BEST_GRADE, BEST_GRADE + GRADES - 1)
