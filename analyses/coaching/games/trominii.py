"""Coaching Trominii."""

from dominolab.analyses.coaching.games.coaching import (
    SCORING_PLAYS,
    Coaching,
    Habit,
    Pace,
    numbers,
    of_plays,
    sort_rack,
)
from dominolab.analyses.stats.units import NUMBER, SHARE

_HABITS = (
    Habit("Points for a play", "scores {} points a play", NUMBER, of_plays(lambda watched, _: watched.points)),
    SCORING_PLAYS,
    Habit(
        "Plays of a wild piece", "spends {} of its plays on wild pieces", SHARE, of_plays(lambda _, piece: "W" in piece)
    ),
    Habit(
        "Wild pieces in the rack",
        "holds {} wild pieces on average",
        NUMBER,
        lambda watched: sum("W" in piece for piece in watched.hand),
    ),
    Habit(
        "Sum of the numbers on a piece laid",
        "lays pieces whose numbers add up to {} on average",
        NUMBER,
        of_plays(lambda _, piece: sum(numbers(piece))),
    ),
    Habit(
        "Sum of the numbers in the rack",
        "holds a rack whose numbers add up to {} on average",
        NUMBER,
        lambda watched: sum(sum(numbers(piece)) for piece in watched.hand),
    ),
)

COACHING = Coaching(
    pace=Pace(12, 11, 40, 1.5),
    habits=_HABITS,
    sort_hand=sort_rack,
)
