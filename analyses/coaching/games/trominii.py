"""Coaching Trominii."""

from dominolab.analyses.coaching.games.coaching import (
    SCORING_PLAYS,
    Coaching,
    Habit,
    PlayoutCosts,
    numbers,
    of_plays,
    sort_rack,
)
from dominolab.analyses.stats.units import NUMBER, SHARE

_HABITS = (
    Habit("points_a_play", NUMBER, of_plays(lambda observed, _: observed.points)),
    SCORING_PLAYS,
    Habit("wild_plays", SHARE, of_plays(lambda _, piece: "W" in piece)),
    Habit("wilds_held", NUMBER, lambda observed: sum("W" in piece for piece in observed.hand)),
    Habit("sum_laid", NUMBER, of_plays(lambda _, piece: sum(numbers(piece)))),
    Habit("sum_held", NUMBER, lambda observed: sum(sum(numbers(piece)) for piece in observed.hand)),
)

COACHING = Coaching(
    costs=PlayoutCosts(12, 11, 40, 1.5),
    can_list_deals=True,
    habits=_HABITS,
    sort_hand=sort_rack,
)
