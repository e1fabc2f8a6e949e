"""The players of Euronimoes."""

from pathlib import Path
from typing import TYPE_CHECKING

from dominolab.sim.games.euronimoes.rules import EuronimoesRules
from dominolab.sim.inputs.settings import Changes, Rules
from dominolab.strategies.parts.expert_support import ExpertSupport, LearningSettings, LookaheadSettings, Trust
from dominolab.strategies.parts.player_support import PlayerSupport, SearchSettings, Style

if TYPE_CHECKING:
    from dominolab.strategies.parts.compiled_features import CompiledFeatures
    from dominolab.strategies.parts.inputs import InputEncoder


def _load_features() -> "CompiledFeatures":
    from dominolab.sim.games.euronimoes.state import View
    from dominolab.strategies.games.euronimoes import features, simple
    from dominolab.strategies.parts.compiled_features import CompiledFeatures

    return CompiledFeatures(View, simple.Scratch, simple, features.Move, features).for_any_game()


def _load_encoder() -> "InputEncoder":
    from dominolab.sim.games.euronimoes.state import View
    from dominolab.strategies.games.euronimoes import inputs, numbering, prospects
    from dominolab.strategies.parts.inputs import InputEncoder

    return InputEncoder(View, prospects.Memo, inputs, numbering.INPUTS, version=1).for_any_game()


def _neutral_settings(rules: Rules) -> Changes:
    """Plain values for the settings that need no practice.

    Starting chips are among them up to the standard cap: chips come and go in every game, so a network has met every
    such number.
    """
    assert isinstance(rules, EuronimoesRules)
    standard = EuronimoesRules()
    most_chips = max(rules.by_seat("start_chips", 1))
    if most_chips <= standard.max_chips:
        most_chips = min(*standard.by_seat("start_chips", 1), rules.max_chips)
    return {"starter": standard.starter, "tie_break": standard.tie_break, "start_chips": most_chips}


PLAYER_SUPPORT = PlayerSupport(
    folder=Path(__file__).parent,
    load_features=_load_features,
    styles={
        "bomb_chaser": Style(
            "Builds long runs in the hope of a bomb.",
            {"points": 1, "bomb_chance": 6, "run_length": 0.7, "take_gain": 1, "take_step": 1.5},
        ),
        "stacker": Style(
            "Plays on top whenever it can, and lays tiles so that it can again.",
            {"points": 1, "level": 3, "stack_next": 1, "stack_unseen": 0.3, "take_gain": 1, "take_stacks": 3},
        ),
        "chip_hoarder": Style(
            "Keeps its chips, and pays only for a bargain.",
            {"points": 1, "chips": 3, "take_gain": 1, "take_pips": -0.1},
        ),
    },
    slack=1,
    scales=dict.fromkeys(("take_pips", "take_low", "take_shares", "pips", "pips_early", "low", "open_low"), 0.4),
    search=SearchSettings(
        budget=96, slack=3, breadth=6, horizon=30, prior_playouts=3, greedy_opponent_chance=0, win_points=4
    ),
)

EXPERT_SUPPORT = ExpertSupport(
    folder=Path(__file__).parent,
    load_encoder=_load_encoder,
    learning=LearningSettings(
        breadth=3,
        lookahead=LookaheadSettings(
            effort=6, margin=0.45, close_effort=64, close_lead=3, breadth=1, trust=Trust.OWN_SCORE
        ),
        deep_lookahead=LookaheadSettings(effort=1500, margin=1.5, breadth=2, trust=Trust.OWN_SCORE),
        search=SearchSettings(
            budget=200, slack=1, breadth=4, horizon=2, prior_playouts=30, greedy_opponent_chance=0, win_points=0
        ),
        point_scale=8,
        win_points=0,
        match_win_points=0,
        own_weight=8,
        practice_breadth=2,
        noise=0.3,
        td_lambda=0.5,
        rate=2e-3,
        round_games=256,
        usual_games=70_000,
        stage_turns=130_000,
        traits=lambda rules, seats: [seats, 2 * (rules["sets"] == 2)],
        neutral_settings=_neutral_settings,
    ),
)
