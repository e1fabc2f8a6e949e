"""All Fives as the layers above see it."""

from dominolab.sim.core.dominoes import TILES, set_size
from dominolab.sim.core.game import Ban, Game, Usage
from dominolab.sim.games.all_fives.rules import MAX_PLAYERS, AllFivesRules

HANDS, BLOCKED, TILES_PLAYED, DRAWS, CHOSEN_DRAWS, PASSES = range(6)

NO_DRAWING_BY_CHOICE = 1

_CLASSIC = {"opening": "any_tile", "drawing": "until_playable", "target": 250}
_BLOCK = {"hand_size": 7, "opening": "any_tile", "spinner": False, "drawing": "none", "multiple": 0, "rounding": 1}

ALL_FIVES = Game(
    name="all-fives",
    title="All Fives",
    credit="All Fives is a traditional game; pagat.com describes its many house rules.",
    version=1,
    rules=AllFivesRules,
    seats=range(2, MAX_PLAYERS + 1),
    direction=1,
    usual_deals=100_000,
    presets={
        "standard": {},
        "classic": _CLASSIC,
        "muggins": _CLASSIC | {"spinner": False, "target": 200},
        "block": _BLOCK,
    },
    tiles=lambda rules: TILES[: set_size(rules.max_pip)],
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
        Usage("blocked", "Hands blocked", "blocked", "hands"),
    ],
    bans=(Ban("draw by choice", "chosen_draws"),),
    seat_rules=(("the rule that picks the starter", {"opening": "any_tile"}),),
    free_opening={"opening": "any_tile"},
    default_goals={
        "space": {"hand_size": {"from": 4, "to": 9}, "drawing": ["optional", "until_playable", "none"]},
        "goals": {"seat_gap": "<= 10%", "skill_depth": ">= base - 1%"},
    },
)
