"""The words for the habits that the games count, in analyses/coaching/games."""

from typing import NamedTuple

from dominolab.analyses.coaching.games.coaching import PileDrawn
from dominolab.analyses.default_players import CASUAL_PLAYER
from dominolab.analyses.stats.units import rounded

ALMOST_ALL = 0.8


class HabitWords(NamedTuple):
    label: str
    phrase: str  # what a player does, with {} for the figure


HABIT_WORDS = {
    "pips_laid": HabitWords("Pips on a tile laid", "lays tiles with {} pips on average"),
    "scoring_plays": HabitWords("Plays that score", "scores with {} of its plays"),
    # All Fives
    "chosen_draws": HabitWords(
        "Draws by choice, while the boneyard lasts",
        "draws though it could play on {} of its turns while the boneyard lasts",
    ),
    "tiles_held": HabitWords("Tiles in hand", "holds {} tiles on average"),
    # Euronimoes
    "blind_draws": HabitWords("Blind draws", "draws blind on {} of its takes while the pile lasts"),
    "price_paid": HabitWords("Price of a tile bought", "buys from the Market at a mean price of {}"),
    "pips_bought": HabitWords("Pips on a tile bought", "buys tiles with {} pips on average"),
    "consecutive_bought": HabitWords(
        "Tiles bought that are consecutive", "picks consecutive numbers in {} of its buys"
    ),
    "chips_held": HabitWords("Chips held before a take", "holds {} chips on average"),
    "laid_down_a_column": HabitWords("Tiles laid down a column", "lays {} of its tiles down a column"),
    "laid_on_top": HabitWords("Tiles laid on top", "lays {} of its tiles on top"),
    # Trominii
    "points_a_play": HabitWords("Points for a play", "scores {} points a play"),
    "wild_plays": HabitWords("Plays of a wild piece", "spends {} of its plays on wild pieces"),
    "wilds_held": HabitWords("Wild pieces in the rack", "holds {} wild pieces on average"),
    "sum_laid": HabitWords("Sum of the numbers on a piece laid", "lays pieces whose numbers add up to {} on average"),
    "sum_held": HabitWords("Sum of the numbers in the rack", "holds a rack whose numbers add up to {} on average"),
}


def on_pile_drawn(drawn: PileDrawn, strong: str) -> str:
    is_almost_all = drawn.by_strong >= ALMOST_ALL * drawn.size
    how_much = "almost the whole boneyard" if is_almost_all else "from the boneyard by choice"
    by_strong = rounded(drawn.by_strong, more_digits=drawn.by_strong >= 10)
    return (
        f"Under these rules, {strong} players draw {how_much}: {by_strong} of its {drawn.size} tiles between them, "
        f"against {rounded(drawn.by_casual)} at a table of {CASUAL_PLAYER} ones."
    )
