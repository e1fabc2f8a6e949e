"""The network's inputs for games in one file. One numbering serves them all, so a game leaves many unused."""

from dominolab.sim.one_file.limits import MOST_ARGUMENTS, MOST_KINDS_OF_MOVE, MOST_SEATS
from dominolab.strategies.parts.inputs import Levels, Numbering

VERSION = 1

KINDS = 128  # a game with more kinds of tile has inputs that stand for two
LEVELS = 24  # of a number, or of the size of a zone
NUMBERS, ZONES = 96, 40  # later ones share the inputs of earlier ones
LEAD_STEPS, POINT_STEPS = 15, 6  # either way from zero
PROSPECT_LEVELS = 2 * POINT_STEPS + 2  # the first is for a tile that cannot be played
FACE_VALUES, FACE_COUNTS = 16, 8
RANKS = 4
PATTERNS = 3000

# Where a tile lies, as the mover sees it. Face-up zones take the numbers from OPEN on, in turn.
MINE, UNKNOWN, NOT_WITH_OPPONENT, WITH_OPPONENT, WITH_ANOTHER, OPEN = range(6)
PLACES = OPEN + 2

INPUTS = Numbering()
MOVE = INPUTS.block(MOST_KINDS_OF_MOVE, 2)  # and whether the position is the one before it
ARGUMENT = INPUTS.block(MOST_KINDS_OF_MOVE, MOST_ARGUMENTS, LEVELS)
NAMED_TILE = INPUTS.block(KINDS)
SEAT = INPUTS.block(MOST_SEATS)
NEXT_SEAT = INPUTS.block(MOST_SEATS)  # counted from the mover
RESULT = INPUTS.block(3)  # lost, shared or won
LEAD = INPUTS.block(Levels(2 * LEAD_STEPS + 1))
SCORE = INPUTS.block(MOST_SEATS, Levels(2 * LEAD_STEPS + 1))
NUMBER = INPUTS.block(NUMBERS, LEVELS)
ZONE_SIZE = INPUTS.block(ZONES, Levels(LEVELS))
HAND_PIPS = INPUTS.block(Levels(LEVELS))
TILE = INPUTS.block(PLACES, KINDS)
HELD_PROSPECT = INPUTS.block(KINDS, Levels(PROSPECT_LEVELS))
# The best few in hand; and the best that others may hold.
RANKED_PROSPECT = INPUTS.block(2, RANKS, Levels(PROSPECT_LEVELS))
OPEN_PROSPECT = INPUTS.block(8, Levels(PROSPECT_LEVELS))  # by place in the zone
PLAYABLE = INPUTS.block(3, Levels(LEVELS))  # tiles in hand; the opponent's possible tiles; and those as a share
# For the first three places, and a tile's first two numbers.
FACE = INPUTS.block(3, 2, FACE_VALUES, Levels(FACE_COUNTS))
PATTERN = INPUTS.block(PATTERNS)  # hashed
