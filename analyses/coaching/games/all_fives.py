"""Coaching All Fives."""

from dataclasses import replace

from dominolab.analyses.coaching.games.coaching import PIPS_LAID, SCORING_PLAYS, Coaching, Habit, Pace
from dominolab.analyses.stats.outcomes import Outcome
from dominolab.analyses.stats.units import NUMBER, SHARE, rounded
from dominolab.sim.games.all_fives.rules import AllFivesRules

ALMOST_ALL = 0.8


def _boneyard(strong: Outcome, greedy: Outcome) -> list[str]:
    setup, rules = strong.setup, strong.setup.resolved
    assert isinstance(rules, AllFivesRules) and rules.hand_size
    if not strong.total("chosen_draws"):
        return []
    size = len(rules.distinct_tiles()) - setup.seats * rules.hand_size
    drawn, by_greedy = ((each["draws"] / each["hands"]).value for each in (strong, greedy))
    figures = (
        f"{rounded(drawn, more_digits=drawn >= 10)} of its {size} tiles between them, against {rounded(by_greedy)}"
    )
    how_much = "almost the whole boneyard" if drawn >= ALMOST_ALL * size else "from the boneyard by choice"
    return [f"Under these rules, {setup.names[0]} players draw {how_much}: {figures} at a table of greedy ones."]


_HABITS = (
    Habit(
        "Draws by choice, while the boneyard lasts",
        "draws though it could play on {} of its turns while the boneyard lasts",
        SHARE,
        lambda watched: watched.counts["chosen_draws"] if watched.off_board.pile else None,
    ),
    Habit("Tiles in hand", "holds {} tiles on average", NUMBER, lambda watched: len(watched.hand)),
    replace(SCORING_PLAYS, fits=lambda rules: rules.value_of("multiple") != 0),
    PIPS_LAID,
)

COACHING = Coaching(
    pace=Pace(10, 1.0, 19, 0.1),
    habits=_HABITS,
    remarks=_boneyard,
)
