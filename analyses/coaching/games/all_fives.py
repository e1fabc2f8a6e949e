"""Coaching All Fives."""

from dataclasses import replace

from dominolab.analyses.coaching.games.coaching import (
    PIPS_LAID,
    SCORING_PLAYS,
    Coaching,
    Habit,
    PileDrawn,
    PlayoutCosts,
)
from dominolab.analyses.stats.outcomes import Outcome
from dominolab.analyses.stats.units import NUMBER, SHARE
from dominolab.sim.games.all_fives.rules import AllFivesRules


def _boneyard_drawn(strong: Outcome, casual: Outcome) -> PileDrawn | None:
    rules = strong.setup.resolved
    assert isinstance(rules, AllFivesRules) and rules.hand_size
    if not strong.total("chosen_draws"):
        return None
    size = len(rules.distinct_tiles()) - strong.setup.seats * rules.hand_size
    return PileDrawn(size, *((each["draws"] / each["hands"]).value for each in (strong, casual)))


_HABITS = (
    Habit("chosen_draws", SHARE, lambda observed: observed.counts["chosen_draws"] if observed.off_board.pile else None),
    Habit("tiles_held", NUMBER, lambda observed: len(observed.hand)),
    replace(SCORING_PLAYS, fits=lambda rules: rules.value_of("multiple") != 0),
    PIPS_LAID,
)

COACHING = Coaching(
    costs=PlayoutCosts(10, 1.0, 19, 0.1),
    can_list_deals=True,
    habits=_HABITS,
    pile_drawn=_boneyard_drawn,
)
