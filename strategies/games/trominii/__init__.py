"""The players of Trominii."""

from pathlib import Path
from typing import TYPE_CHECKING

from dominolab.strategies.parts.roster import Following, LearningHabits, LookaheadHabits, Roster, SearchHabits, Style

if TYPE_CHECKING:
    from dominolab.strategies.parts.inputs import Sight
    from dominolab.strategies.parts.kit import Kit


def _load_kit() -> "Kit":
    from dominolab.sim.games.trominii.state import View
    from dominolab.strategies.games.trominii import features, simple
    from dominolab.strategies.parts.kit import Kit

    return Kit(View, simple.Scratch, simple, features.Move, features).for_any_game()


def _load_sight() -> "Sight":
    from dominolab.sim.games.trominii.state import View
    from dominolab.strategies.games.trominii import inputs, numbering, spots
    from dominolab.strategies.parts.inputs import Sight

    return Sight(View, spots.Memo, inputs, numbering.COUNT, version=1).for_any_game()


ROSTER = Roster(
    folder=Path(__file__).parent,
    load_kit=_load_kit,
    load_sight=_load_sight,
    styles={
        "blocker": Style(
            "Gives up points rather than leave the next player a good spot.",
            {"points": 1, "gift_fair": -4, "gift_good": -8, "gift_great": -12},
        ),
        "blank_opener": Style(
            "Opens with its blankest piece, as the publisher advises, then takes the most points.",
            {"points": 1, "opening_blanks": 20, "opening_pips": -1},
        ),
        "builder": Style("Sets up spots for its own rack, whatever the risk.", {"points": 1, "follow_up": 0.8}),
    },
    slack=3,
    scales=dict.fromkeys(("gift_small", "gift_fair", "gift_good", "gift_great", "wild"), 4.0)
    | dict.fromkeys(("pips", "planted", "denied", "follow_up", "follow_up_big", "follow_up_safe"), 0.4),
    search=SearchHabits(budget=320, slack=14, breadth=12, horizon=3, trust=80, doubt=0.3, win_points=10),
    learning=LearningHabits(
        breadth=4,
        lookahead=LookaheadHabits(depth=1, first=Following(3, 4), later=Following(1), breadth=3),
        deep_lookahead=LookaheadHabits(depth=6, first=Following(4, 8), later=Following(4, 8), breadth=5),
        search=SearchHabits(budget=200, slack=4, breadth=4, horizon=1, trust=30, doubt=0, win_points=0),
        point_scale=30,
        win_points=0,
        match_win_points=0,
        own_weight=0,
        practice_breadth=6,
        noise=1,
        carry=0.4,
        rate=1e-3,
        round_games=256,
        usual_games=120_000,
        stage_turns=200_000,
        traits=lambda rules, seats: [seats],
    ),
)
