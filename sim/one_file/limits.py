"""The limits of a game in one file."""

MOST_SEATS = 6
MOST_TILES = 200
MOST_FACES = 4  # numbers on one tile
LARGEST_FACE = 9999
LARGEST_NUMBER = 1_000_000
MOST_NUMBERS = 512  # the settings included
MOST_AREAS = 128  # zones and grids
MOST_CELLS = 1 << 14  # of memory for all the areas
FURTHEST_CELL = 1000  # on a grid with no edge
MOST_KINDS_OF_MOVE = 10
MOST_ARGUMENTS = 4  # of one move
MOST_REPORTED = 8  # numbers
LONGEST_GAME = 8000  # in moves
