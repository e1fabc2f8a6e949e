"""The kinds of decision in which a weak player's move can differ from a strong player's."""

from enum import IntEnum


class DecisionKind(IntEnum):
    """How the weak player's move differs from the strong one's. The first that fits names the decision."""

    ENDGAME = 0  # no tile is hidden
    OPENING = 1  # both lay a tile, on the game's first turn
    LAYS_INSTEAD = 2  # it lays a tile where the strong one lays none, or the other way round
    LAYS_FOR_POINTS = 3  # both lay a tile, and its own scores more at once
    LAYS_OTHERWISE = 4
    TAKES_FOR_POINTS = 5  # neither lays a tile, and its own move scores more at once
    TAKES_OTHERWISE = 6
