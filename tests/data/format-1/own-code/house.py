import math

from dominolab import rule, strategy

BONUS = 5


def doubled(tile):
    return sum(number == tile.low for number in tile) == 2


@rule("all-fives", "points")
def doubles(move, view, times=1):
    """Points for a double."""
    return math.floor(times * BONUS) if move.is_play and doubled(move.tile) else 0


@strategy("all-fives")
def heavy(move, view):
    return move.points + move.tile.pips
