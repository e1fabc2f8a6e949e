"""The phrases and JSON keys that advice and reviews share."""

from dominolab.analyses.coaching.coach import AdviceOptions, quick_player
from dominolab.analyses.default_players import HEADLINE_PLAYER, QUICK_PLAYER
from dominolab.analyses.training.experts import has_learned
from dominolab.reports.words.basics import points
from dominolab.reports.words.practice import UNPRACTISED, ladders_as_json, strength
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.strategies.learned.player import Learned

LEVEL = 0.005  # a lead of fewer points than this is called level


def about(configured: ConfiguredGame, options: AdviceOptions) -> dict[str, object]:
    """The keys with which the JSON document starts."""
    keys: dict[str, object] = {
        "game": configured.game.name,
        "rules": configured.rules.as_json(),
        "seed": options.seed,
        "adviser": options.adviser.name,
    }
    if configured.game.caveat:
        keys["caveat"] = configured.game.caveat
    if options.ladders:
        keys["ladder"] = ladders_as_json(options.ladders)
    return keys


def standing(configured: ConfiguredGame, lead: float) -> str:
    """How a player with this `lead` ends, as in "end 5 points ahead"."""
    if configured.sides == 1:
        return f"with {points(lead * configured.game.direction)}"
    if configured.sides == 2:
        level, ahead, behind = "level", "ahead", "behind"
    else:
        level, ahead, behind = (f"{word} the others' mean" for word in ("level with", "ahead of", "behind"))
    return level if abs(lead) < LEVEL else f"{points(abs(lead))} {ahead if lead > 0 else behind}"


def who_plays_on(configured: ConfiguredGame, options: AdviceOptions) -> str:
    adviser = options.adviser.name
    if configured.sides == 1:
        return f"you play on as {adviser} would"
    if configured.rules.is_match() and quick_player(configured.game) and adviser != QUICK_PLAYER:
        return f"everyone plays this hand as {adviser} would, and later hands as {QUICK_PLAYER} would"
    return f"everyone plays on as {adviser} would"


def cautions(configured: ConfiguredGame, options: AdviceOptions) -> list[str]:
    if options.is_unpractised:
        return [UNPRACTISED]
    if options.ladders:
        return [strength(options.ladders)]
    adviser = options.adviser
    if not isinstance(adviser, Learned) or adviser.name == HEADLINE_PLAYER:
        return []
    if has_learned(adviser.weights_for(configured), configured):
        return []
    return [f"{adviser.name} learned other rules, or another number of players. Leave out --adviser to hear expert."]
