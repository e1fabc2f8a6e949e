"""Where the statistics of a game in one file lie in a state's `counts`. Each has a place for every kind of move."""

from dominolab.sim.core.counts import GAMES_OWN, MAX_SEATS
from dominolab.sim.one_file.limits import MOST_KINDS_OF_MOVE, MOST_REPORTED

REPORTED = MAX_SEATS  # after the points by seat; it has a place for each reported number instead
WON = REPORTED + MOST_REPORTED  # one place: whether seat 0 won
MADE = WON + 1
# These two count only decisions in which another kind of move was on offer too.
CHOSEN = MADE + MOST_KINDS_OF_MOVE
OPTIONAL = CHOSEN + MOST_KINDS_OF_MOVE

assert OPTIONAL + MOST_KINDS_OF_MOVE <= GAMES_OWN
