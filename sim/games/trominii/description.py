"""Trominii as the layers above see it."""

from dominolab.sim.core.game import Ban, Game, Usage
from dominolab.sim.games.trominii.rules import MAX_PLAYERS, TrominiiRules

PIECES_PLAYED, PASSES, JAMMED, SCORING_PLAYS, WILD_PLAYS = range(5)

TROMINII = Game(
    name="trominii",
    title="Trominii",
    credit="Trominii belongs to its publisher, whose rules are at trominii.com.",
    caveat="The published rules give neither the shape of the pieces nor the set. Both are our reconstruction.",
    version=1,
    rules=TrominiiRules,
    seats=range(2, MAX_PLAYERS + 1),
    direction=1,
    usual_deals=16_000,
    tiles=TrominiiRules.distinct_pieces,
    counts=lambda rules, players: {
        "pieces_played": PIECES_PLAYED,
        "passes": PASSES,
        "jammed": JAMMED,
        "scoring_plays": SCORING_PLAYS,
        "wild_plays": WILD_PLAYS,
    },
    usages=lambda rules: [
        Usage("passes", "Turns passed", "passes", "turns"),
        Usage("scoring_plays", "Plays that score", "scoring_plays", "pieces_played"),
        Usage("wild_plays", "Plays of a wild piece", "wild_plays", "pieces_played"),
        Usage("jammed", "Games that jam", "jammed", at_most_once=True),
    ],
    bans=(Ban("play a wild piece by choice", "wild_plays"),),
    opening_variants=({"max_number": 4}, {"max_number": 6}, {"wilds": 0}, {"table": 5}, {"table": 9}),
    default_goals={
        "space": {"rack_size": {"from": 2, "to": 8}, "table": [4, 5, 7, 15]},
        "goals": {"seat_gap": "<= 6%", "skill_depth": ">= base - 1%"},
    },
)
