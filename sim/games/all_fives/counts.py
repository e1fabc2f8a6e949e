"""Where each statistic of All Fives lies in a state's `counts`."""

from dominolab.sim.games.all_fives.rules import MAX_PLAYERS

HANDS, BLOCKED, TILES_PLAYED, DRAWS, CHOSEN_DRAWS, PASSES = range(6)
END_POINTS, CLOSING_POINTS = 8, 8 + MAX_PLAYERS  # by seat
