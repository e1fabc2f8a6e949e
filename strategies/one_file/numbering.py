"""The network's inputs for games in one file. One numbering serves them all, so a game leaves many unused."""

from dominolab.sim.one_file.limits import MOST_ARGUMENTS, MOST_KINDS_OF_MOVE, MOST_SEATS
from dominolab.strategies.parts.inputs import Numbering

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

_numbering = Numbering()
MOVE = _numbering.block(MOST_KINDS_OF_MOVE, 2)  # and whether the position is the one before it
ARGUMENT = _numbering.block(MOST_KINDS_OF_MOVE, MOST_ARGUMENTS, LEVELS)
NAMED_TILE = _numbering.block(KINDS)
SEAT = _numbering.block(MOST_SEATS)
NEXT_SEAT = _numbering.block(MOST_SEATS)  # counted from the mover
RESULT = _numbering.block(3)  # lost, shared or won
LEAD = _numbering.block(2 * LEAD_STEPS + 1)
SCORE = _numbering.block(MOST_SEATS, 2 * LEAD_STEPS + 1)
NUMBER = _numbering.block(NUMBERS, LEVELS)
ZONE_SIZE = _numbering.block(ZONES, LEVELS)
HAND_PIPS = _numbering.block(LEVELS)
TILE = _numbering.block(PLACES, KINDS)
HELD_PROSPECT = _numbering.block(KINDS, PROSPECT_LEVELS)
RANKED_PROSPECT = _numbering.block(2, RANKS, PROSPECT_LEVELS)  # the best few in hand; and the best that others may hold
OPEN_PROSPECT = _numbering.block(8, PROSPECT_LEVELS)  # by place in the zone
PLAYABLE = _numbering.block(3, LEVELS)  # tiles in hand; the opponent's possible tiles; and those as a share
FACE = _numbering.block(3, 2, FACE_VALUES, FACE_COUNTS)  # for the first three places, and a tile's first two numbers
PATTERN = _numbering.block(PATTERNS)  # hashed
COUNT = _numbering.count
