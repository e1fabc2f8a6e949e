"""All Fives as the layers above see it."""

from typing import TYPE_CHECKING

from dominolab.sim.core.game import Ban, Game, Reading, ScorePart, Usage
from dominolab.sim.core.interventions import InterventionKind
from dominolab.sim.games.all_fives.counts import (
    BLOCKED,
    CHOSEN_DRAWS,
    CLOSING_POINTS,
    DRAWS,
    END_POINTS,
    HANDS,
    PASSES,
    TILES_PLAYED,
)
from dominolab.sim.games.all_fives.rules import MAX_PLAYERS, AllFivesRules

if TYPE_CHECKING:
    from dominolab.sim.core.compiled_game import CompiledGame

_CLASSIC = {"opening": "any_tile", "drawing": "until_playable", "target": 250}
_BLOCK = {"hand_size": 7, "opening": "any_tile", "spinner": False, "drawing": "none", "multiple": 0, "rounding": 1}


def _load_compiled() -> "CompiledGame":
    from dominolab.sim.core.compiled_game import CompiledGame
    from dominolab.sim.games.all_fives import notation, play, sampling, tracing
    from dominolab.sim.games.all_fives.state import State, View

    return CompiledGame(AllFivesRules, State, View, play, sampling, notation, tracing).for_any_game()


ALL_FIVES = Game(
    name="all-fives",
    title="All Fives",
    credit="All Fives is a traditional game; pagat.com describes its many house rules.",
    version=1,
    rules=AllFivesRules,
    load_compiled=_load_compiled,
    seats=range(2, MAX_PLAYERS + 1),
    direction=1,
    usual_deals=100_000,
    presets={
        "standard": {},
        "classic": _CLASSIC,
        "muggins": _CLASSIC | {"spinner": False, "target": 200},
        "block": _BLOCK,
    },
    tiles=AllFivesRules.distinct_tiles,
    copies=lambda rules: [1] * len(rules.distinct_tiles()),
    counts=lambda rules, players: {
        "hands": HANDS,
        "blocked": BLOCKED,
        "tiles_played": TILES_PLAYED,
        "draws": DRAWS,
        "chosen_draws": CHOSEN_DRAWS,
        "passes": PASSES,
    },
    usages=lambda rules: [
        Usage("draws", "Turns spent drawing", "draws", "turns"),
        Usage("chosen_draws", "Turns spent drawing by choice", "chosen_draws", "turns"),
        Usage("passes", "Turns passed", "passes", "turns"),
        Usage("blocked", "Hands blocked", "blocked", "hands", is_a_players_own=False),
    ],
    score_parts=lambda rules: [
        ScorePart("ends", "the ends", END_POINTS),
        ScorePart("closing", "closing bonus", CLOSING_POINTS),
    ],
    interventions=frozenset(
        {
            InterventionKind.OPEN_BLANK,
            InterventionKind.OPEN_NUMBERED,
            InterventionKind.DEAL_TILE,
            InterventionKind.BAN,
            InterventionKind.RESHUFFLE,
        }
    ),
    readings=(
        Reading("the closing bonus is rounded up", {"rounding_way": "up"}),
        Reading("every table is dealt 7 tiles each", {"hand_size": 7}),
        Reading("every table is dealt 5 tiles each", {"hand_size": 5}),
        Reading("the lightest hands share a tied block", {"block_tie": "split"}),
    ),
    bans=(Ban("draw by choice", "chosen_draws"),),
    seat_rules=(("the rule that picks the starter", {"opening": "any_tile"}),),
    free_opening={"opening": "any_tile"},
    default_goals={
        "space": {"hand_size": {"from": 4, "to": 9}, "drawing": ["optional", "until_playable", "none"]},
        "goals": {"seat_gap": "<= 10%", "skill_rating": ">= base - 30"},
    },
)
