"""Where each statistic of Euronimoes lies in a state's `counts`."""

from dominolab.sim.games.euronimoes.rules import MAX_PLAYERS, MAX_SLOTS

# First the single counts, then one for each slot, then one for each seat.
TAKES, BLIND_DRAWS, PURCHASES, STACKED, BOMBS = range(5)
TAKEN, AFFORDABLE = 8, 8 + MAX_SLOTS
RUN_POINTS, BOMB_POINTS, LEVEL_POINTS, CHIP_POINTS, CHIPS_LOST, HAND_POINTS = range(24, 48, MAX_PLAYERS)
