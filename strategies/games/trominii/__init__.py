"""The players of Trominii."""

from pathlib import Path
from typing import TYPE_CHECKING

from dominolab.strategies.parts.expert_support import ExpertSupport, LearningSettings, LookaheadSettings
from dominolab.strategies.parts.player_support import PlayerSupport, SearchSettings, Style

if TYPE_CHECKING:
    from dominolab.strategies.parts.compiled_features import CompiledFeatures
    from dominolab.strategies.parts.inputs import InputEncoder


def _load_features() -> "CompiledFeatures":
    from dominolab.sim.games.trominii.state import View
    from dominolab.strategies.games.trominii import features, simple
    from dominolab.strategies.parts.compiled_features import CompiledFeatures

    return CompiledFeatures(View, simple.Scratch, simple, features.Move, features).for_any_game()


def _load_encoder() -> "InputEncoder":
    from dominolab.sim.games.trominii.state import View
    from dominolab.strategies.games.trominii import inputs, numbering, spots
    from dominolab.strategies.parts.inputs import InputEncoder

    return InputEncoder(View, spots.Memo, inputs, numbering.INPUTS, version=1).for_any_game()


PLAYER_SUPPORT = PlayerSupport(
    folder=Path(__file__).parent,
    load_features=_load_features,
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
    search=SearchSettings(
        budget=320, slack=14, breadth=12, horizon=3, prior_playouts=80, greedy_opponent_chance=0.3, win_points=10
    ),
)

EXPERT_SUPPORT = ExpertSupport(
    folder=Path(__file__).parent,
    load_encoder=_load_encoder,
    learning=LearningSettings(
        breadth=5,
        lookahead=LookaheadSettings(effort=2, margin=4, close_effort=55, close_lead=12, breadth=3),
        deep_lookahead=LookaheadSettings(effort=600, margin=5, breadth=5),
        search=SearchSettings(
            budget=200, slack=4, breadth=4, horizon=1, prior_playouts=30, greedy_opponent_chance=0, win_points=0
        ),
        point_scale=30,
        win_points=0,
        match_win_points=0,
        own_weight=0,
        practice_breadth=5,
        noise=1,
        td_lambda=0.4,
        rate=1e-3,
        round_games=256,
        usual_games=60_000,
        stage_turns=200_000,
        traits=lambda rules, seats: [seats],
    ),
)
