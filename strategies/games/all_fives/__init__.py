"""The players of All Fives."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from dominolab.strategies.parts.expert_support import ExpertSupport, LearningSettings, LookaheadSettings
from dominolab.strategies.parts.player_support import PlayerSupport, SearchSettings, Style

if TYPE_CHECKING:
    from dominolab.strategies.parts.compiled_features import CompiledFeatures
    from dominolab.strategies.parts.inputs import InputEncoder


def _load_features() -> "CompiledFeatures":
    from dominolab.sim.games.all_fives.state import View
    from dominolab.strategies.games.all_fives import features, simple
    from dominolab.strategies.parts.compiled_features import CompiledFeatures

    return CompiledFeatures(View, simple.Scratch, simple, features.Move, features).for_any_game()


def _load_encoder() -> "InputEncoder":
    from dominolab.sim.games.all_fives.state import View
    from dominolab.strategies.games.all_fives import inputs
    from dominolab.strategies.parts.inputs import InputEncoder

    return InputEncoder(View, inputs.Memo, inputs, inputs.INPUTS, version=1).for_any_game()


def _traits(rules: Mapping[str, object], seats: int) -> list[float]:
    """Coordinates for finding the nearest shipped network.

    Whether there is scoring in play matters most, then drawing by choice, then partners.
    """
    by_choice = rules["drawing"] in ("optional", "free")
    return [
        9 * (rules["multiple"] == 0),
        3 * by_choice,
        2.5 * bool(rules["teams"]),
        min(seats, 3) + seats / 2,
        0.4 * bool(rules["target"]),
    ]


PLAYER_SUPPORT = PlayerSupport(
    folder=Path(__file__).parent,
    load_features=_load_features,
    styles={
        "blocker": Style(
            "Leaves ends that the next player can hardly answer.",
            {"points": 1, "answerable": -12, "risk": -1, "draw": -30},
            shortlist=False,
        ),
        "heavy_first": Style(
            "Sheds its heaviest tiles first.", {"points": 0.5, "pips": 1, "draw": -30}, shortlist=False
        ),
        "eager_drawer": Style(
            "Draws rather than play for nothing, until it holds nine tiles.",
            {"points": 1, "goes_out": 1, "draw": 4.25, "draw_held": -0.5},
            shortlist=False,
        ),
    },
    slack=0,
    scales=dict.fromkeys(("goes_out_wins", "draw", "draw_late", "answerable", "answerable_late"), 8.0)
    | dict.fromkeys(("double", "shunned", "stuck"), 4.0)
    | dict.fromkeys(("pips", "total", "follow_up"), 0.3),
)

EXPERT_SUPPORT = ExpertSupport(
    folder=Path(__file__).parent,
    load_encoder=_load_encoder,
    learning=LearningSettings(
        breadth=0,
        lookahead=LookaheadSettings(effort=30, margin=18, close_effort=190, close_lead=70),
        deep_lookahead=LookaheadSettings(effort=3000, margin=30),
        search=SearchSettings(
            budget=200, slack=0, breadth=4, horizon=2, prior_playouts=20, greedy_opponent_chance=0, win_points=0
        ),
        point_scale=40,
        win_points=200,
        match_win_points=60,
        own_weight=0,
        practice_breadth=0,
        noise=10,
        td_lambda=0.6,
        rate=1.5e-3,
        round_games=512,
        usual_games=250_000,
        stage_turns=500_000,
        traits=_traits,
    ),
)
