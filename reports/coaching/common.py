"""What advice and reviews say alike."""

from dominolab.analyses.cast import HEADLINE_PLAYER, QUICK_PLAYER
from dominolab.analyses.coaching.coach import Terms
from dominolab.analyses.training.experts import has_learned
from dominolab.reports.words.practice import UNPRACTISED
from dominolab.sim.core.arena import Arena
from dominolab.strategies.learned.player import Learned


def about(arena: Arena, terms: Terms) -> dict[str, object]:
    """The keys with which the JSON document starts."""
    keys: dict[str, object] = {"game": arena.game.name, "rules": arena.rules.as_json(), "seed": terms.seed}
    return keys | {"adviser": terms.adviser.name} | ({"caveat": arena.game.caveat} if arena.game.caveat else {})


def who_plays_on(arena: Arena, terms: Terms) -> str:
    adviser = terms.adviser.name
    if arena.rules.is_match() and adviser != QUICK_PLAYER:
        return f"everyone plays this hand as {adviser} would, and later hands as {QUICK_PLAYER} would"
    return f"everyone plays on as {adviser} would"


def cautions(arena: Arena, terms: Terms) -> list[str]:
    if terms.is_unpractised:
        return [UNPRACTISED]
    adviser = terms.adviser
    if not isinstance(adviser, Learned) or adviser.name == HEADLINE_PLAYER:
        return []
    if has_learned(adviser.weights_for(arena), arena):
        return []
    return [f"{adviser.name} learned other rules, or another number of players. Leave out --adviser to hear expert."]
