"""How strong each opponent is: its share of the wins against casual players, under the very rules of the form."""

import json
from functools import cache
from pathlib import Path

from dominolab.analyses.default_players import CASUAL_PLAYER
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.outcomes import challenger_share
from dominolab.api.options import Options, lab_for
from dominolab.register import GAMES
from dominolab.reports.words.basics import games_noun
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.strategies.names import find_player
from dominolab.strategies.player import Player, short_hash

DEALS = 1000  # each is played from every side
SHIPPED = Path(__file__).with_name("strengths.json")  # scripts/measure_strengths.py writes it


def _among_casual_players(configured: ConfiguredGame) -> Question:
    casual = find_player(configured.game, CASUAL_PLAYER)
    return Question(configured.game, configured.rules, (casual,) * configured.seats, seed=0, deals=DEALS)


def measure(player: Player, configured: ConfiguredGame, options: Options) -> Estimate:
    """The player's share of the wins; or, in a game with no opponent, its mean score."""
    question = _among_casual_players(configured)
    with lab_for(options, None) as lab:
        lab.label = f"Measuring {player.name}"
        outcomes = lab.play(question.challenges(player, question.players[0]), question.seed, question.deals)
    return outcomes[0].score(0).estimate() if configured.sides == 1 else challenger_share(outcomes).share(DEALS)


def key_of(player: Player, configured: ConfiguredGame) -> str:
    """Changes with the rules, the table and either player, so that no figure is shown for anything else."""
    identity = [_among_casual_players(configured).identity(), player.identity()]
    return short_hash(json.dumps(identity, sort_keys=True).encode())


@cache
def _shipped() -> dict[str, Estimate]:
    return {row["key"]: Estimate(*row["wins"]) for row in json.loads(SHIPPED.read_text(encoding="utf-8"))["rows"]}


def shipped(player: Player, configured: ConfiguredGame) -> Estimate | None:
    return _shipped().get(key_of(player, configured)) if configured.game in GAMES.values() else None


def in_words(strength: Estimate, configured: ConfiguredGame) -> str:
    half_width = strength.half_width
    if configured.sides == 1:
        return f"scores {strength.mean:.1f} ± {half_width:.1f}"
    if strength.mean < 0.005 or strength.mean >= 0.995:
        return "wins under 1%" if strength.mean < 0.5 else "wins over 99%"
    return f"wins {strength.mean:.0%}"


def method(configured: ConfiguredGame) -> str:
    if configured.sides == 1:
        return f"Mean scores under these rules, from {DEALS:,} deals."
    whole = games_noun(configured)
    return (
        f"Each figure is the share of {whole} won against Casual players under these rules, over {DEALS:,} deals from "
        f"every seat. It is good to within 3 in 100. An even share is {1 / configured.sides:.0%}."
    )
