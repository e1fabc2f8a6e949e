"""The network's inputs for Trominii, and the slots in which they go."""

from itertools import combinations_with_replacement, product

import numpy as np

from dominolab.sim.games.trominii.board import MAX_CROWD, WILD
from dominolab.sim.games.trominii.rules import MAX_RACK
from dominolab.strategies.parts.inputs import Levels, Numbering

GRADES = 24  # of points: in twos up to 24, then in threes
GRADE_OF = np.array(
    [min(points // 2 if points < 24 else 4 + points // 3, GRADES - 1) for points in range(256)], np.int8
)
GRADE_POINTS = np.array([list(GRADE_OF).index(grade) for grade in range(GRADES)], np.int64)
CHANCES = 10

_SHAPES: list[tuple[int, ...]] = list(combinations_with_replacement(range(8), 3))


def _shape(corners: tuple[int, ...]) -> int:
    """A piece's numbers in any order, with those above 7 as 7. The last shape is any piece with a wild corner."""
    return len(_SHAPES) if WILD in corners else _SHAPES.index(tuple(sorted(min(number, 7) for number in corners)))


SHAPE_OF = np.array([*map(_shape, product(range(WILD + 1), repeat=3))], np.int16).reshape(WILD + 1, WILD + 1, WILD + 1)

INPUTS = Numbering()
PIECE = INPUTS.block(len(_SHAPES) + 1, Levels(8))  # one of mine, and the best that it could score in fives
THEIR_PIECE = INPUTS.block(len(_SHAPES) + 1, Levels(8))  # the same for an unseen one, once there are few
RANKED = INPUTS.block(2, 4, Levels(GRADES))  # my best scores; and theirs, once they are known
# A grade, their chance to score at least that, and whether I could.
REPLY_CHANCE = INPUTS.block(Levels(GRADES), Levels(CHANCES), 2)
REPLY = INPUTS.block(Levels(96))  # the mean of their best score
# My best at a cell that no unseen piece fits, and theirs at one that none of mine does.
SAFE = INPUTS.block(2, Levels(GRADES))
# The best cells: their points, their chance to use it, whether I can.
CELL = INPUTS.block(3, Levels(GRADES), Levels(CHANCES), 2)
# A number, and the largest crowds of it that I and they could join.
HUB = INPUTS.block(Levels(8), Levels(MAX_CROWD), Levels(MAX_CROWD))
# A number, its largest open crowd, and my and the unseen pieces with it.
HUB_SUPPLY = INPUTS.block(Levels(8), Levels(MAX_CROWD), Levels(4), Levels(4))
# The same crowd: my pieces that could join it, the chance that theirs could, and its open cells.
HUB_RACE = INPUTS.block(Levels(8), Levels(MAX_CROWD), 3, Levels(CHANCES // 2), 3)
# As CELL, for the best cell beside the other seats' last moves.
THEIR_PLAN = INPUTS.block(Levels(GRADES), Levels(CHANCES), 2)
WILDS_UNSEEN = INPUTS.block(5, 4)
CLOCK = INPUTS.block(Levels(64))
PLAYERS = INPUTS.block(8, 8)

FEW_UNSEEN = 16
AT_RANKED = MAX_RACK
AT_THEIR_RANKED = AT_RANKED + 4
AT_REPLIES = AT_THEIR_RANKED + 4
AT_HUBS = AT_REPLIES + GRADES
AT_THEIR_PIECES = AT_HUBS + 3 * 8
AT_OTHER = AT_THEIR_PIECES + FEW_UNSEEN
