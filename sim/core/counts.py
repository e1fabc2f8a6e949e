"""Where each statistic lies in a state's `counts`. A part of the score takes one place for each seat."""

from dominolab.sim.inputs.custom import MAX_CUSTOM_RULES

MAX_SEATS = 8

PLAIN_POINTS = 0  # the one part of the score of a game that declares none
GAMES_OWN = 48  # each game's description assigns the places below this
START_POINTS = GAMES_OWN
CUSTOM_EFFECTS = START_POINTS + MAX_SEATS  # by rule: how often it took effect
CUSTOM_POINTS = CUSTOM_EFFECTS + MAX_CUSTOM_RULES  # by rule, then by seat
MAX_COUNTS = CUSTOM_POINTS + MAX_CUSTOM_RULES * MAX_SEATS
