"""One change made to a game from outside, so that a deal can be played with and without it."""

from dataclasses import dataclass
from enum import IntEnum

NOT_YET = -1  # a game's `intervene` returns this until the intervention is due, and then its case


class InterventionKind(IntEnum):
    """What an intervention does. Its *case* is a number that says what situation it found, to group results by."""

    NONE = 0
    # For both openings, the case is the blanks on seat 0's blankest tile, or 0 if it had no choice.
    OPEN_BLANK = 1  # seat 0 must open with its blankest tile; with `amount` 1, with any that has a blank
    OPEN_NUMBERED = 2  # seat 0 must open with a tile that has no blank; with `amount` 1, with the lightest such
    GIVE_CHIPS = 3  # `amount` chips before the seat's own turn number `turn`. Case: the chips it held
    DEAL_TILE = 4  # a random seat is dealt the game's `tiles[amount]` (or -1, none) for one of its own. Case: the seat
    BAN = 5  # the seat may not use the mechanisms in the mask `amount`
    RESHUFFLE = 6  # the first hands stay, and all other tiles are shuffled again; each `amount` gives another order
    WATCH_CAP = 7  # `amount` chips at the start. Case: 0 if the seat ever holds as many as it may, and else NOT_YET


@dataclass(frozen=True)
class Intervention:
    kind: InterventionKind = InterventionKind.NONE
    seat: int = 0
    turn: int = 0
    amount: int = 0
