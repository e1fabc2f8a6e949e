"""Trominii as the layers above see it."""

from typing import TYPE_CHECKING

from dominolab.sim.core.game import Ban, Game, Reading, ScorePart, Usage
from dominolab.sim.core.interventions import InterventionKind
from dominolab.sim.games.trominii.counts import JAMMED, PASSES, PIECES_PLAYED, PLAY_POINTS, SCORING_PLAYS, WILD_PLAYS
from dominolab.sim.games.trominii.rules import MAX_PLAYERS, TrominiiRules

if TYPE_CHECKING:
    from dominolab.sim.core.compiled_game import CompiledGame


def _load_compiled() -> "CompiledGame":
    from dominolab.sim.core.compiled_game import CompiledGame
    from dominolab.sim.games.trominii import notation, play, sampling, tracing
    from dominolab.sim.games.trominii.state import State, View

    return CompiledGame(TrominiiRules, State, View, play, sampling, notation, tracing).for_any_game()


TROMINII = Game(
    name="trominii",
    title="Trominii",
    credit="Trominii belongs to its publisher, whose rules are at trominii.com.",
    caveat="The published rules give neither the shape of the pieces nor the set. Both are our reconstruction.",
    tile_noun="piece",
    version=1,
    rules=TrominiiRules,
    load_compiled=_load_compiled,
    seats=range(2, MAX_PLAYERS + 1),
    direction=1,
    usual_deals=16_000,
    tiles=TrominiiRules.distinct_pieces,
    copies=lambda rules: [rules.piece_set().count(piece) for piece in rules.distinct_pieces()],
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
        Usage("jammed", "Games that jam", "jammed", at_most_once=True, is_a_players_own=False),
    ],
    score_parts=lambda rules: [ScorePart("plays", "touching numbers", PLAY_POINTS)],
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
        Reading("the pieces go up to 4", {"max_number": 4}),
        Reading("the pieces go up to 6", {"max_number": 6}),
        Reading("the box has no wild pieces", {"wilds": 0}),
    ),
    bans=(Ban("play a wild piece by choice", "wild_plays"),),
    default_goals={
        "space": {"rack_size": {"from": 2, "to": 8}, "table": [4, 5, 7, 15]},
        "goals": {"seat_gap": "<= 6%", "skill_rating": ">= base - 30"},
    },
)
