"""The network's inputs for Trominii, and the slots in which they go."""

from itertools import combinations_with_replacement, product

import numpy as np

from dominolab.sim.games.trominii.board import MAX_CROWD, WILD
from dominolab.sim.games.trominii.rules import MAX_RACK
from dominolab.strategies.parts.inputs import Numbering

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

_inputs = Numbering()
PIECE = _inputs.block(len(_SHAPES) + 1, 8)  # one of mine, and the best that it could score in fives
THEIR_PIECE = _inputs.block(len(_SHAPES) + 1, 8)  # the same for an unseen one, once there are few
RANKED = _inputs.block(2, 4, GRADES)  # my best scores; and theirs, once they are known
REPLY_CHANCE = _inputs.block(GRADES, CHANCES, 2)  # a grade, their chance to score at least that, and whether I could
REPLY = _inputs.block(96)  # the mean of their best score
SAFE = _inputs.block(2, GRADES)  # my best at a cell that no unseen piece fits, and theirs at one that none of mine does
CELL = _inputs.block(3, GRADES, CHANCES, 2)  # the best cells: their points, their chance to use it, whether I can
HUB = _inputs.block(8, MAX_CROWD, MAX_CROWD)  # a number, and the largest crowds of it that I and they could join
HUB_SUPPLY = _inputs.block(8, MAX_CROWD, 4, 4)  # a number, its largest open crowd, and my and the unseen pieces with it
# The same crowd: my pieces that could join it, the chance that theirs could, and its open cells.
HUB_RACE = _inputs.block(8, MAX_CROWD, 3, CHANCES // 2, 3)
THEIR_PLAN = _inputs.block(GRADES, CHANCES, 2)  # as CELL, for the best cell beside the other seats' last moves
WILDS_UNSEEN = _inputs.block(5, 4)
CLOCK = _inputs.block(64)
PLAYERS = _inputs.block(8, 8)
COUNT = _inputs.count

FEW_UNSEEN = 16
AT_RANKED = MAX_RACK
AT_THEIR_RANKED = AT_RANKED + 4
AT_REPLIES = AT_THEIR_RANKED + 4
AT_HUBS = AT_REPLIES + GRADES
AT_THEIR_PIECES = AT_HUBS + 3 * 8
AT_OTHER = AT_THEIR_PIECES + FEW_UNSEEN
