"""How much a set of rules rewards skill: a player meets a copy of itself that sometimes slips.

Both know the rules equally well, so the figure does not depend on how a rule is written, or on what a simpler
strategy happens to notice. As a rating it has no ceiling.
"""

import math
from dataclasses import replace

from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Mean
from dominolab.analyses.stats.ratings import ELO_PER_LOG_ODDS
from dominolab.analyses.training.experts import is_expert
from dominolab.sim.running.setup import Setup
from dominolab.strategies.player import Player, Reference

SLIP_RATE = 0.1  # the share of its moves that the careless copy makes at random


def careful_player(question: Question) -> Player:
    """`expert` if it is at the table, and otherwise the first player. `random` cannot slip, so `greedy` replaces it."""
    player = next(filter(is_expert, question.players), question.players[0])
    is_random = isinstance(player, Reference) and player.kind == "random"
    return question.player("greedy") if is_random else player


def skill_setups(question: Question) -> list[Setup]:
    """The careful player on each side in turn, with careless copies in the other seats."""
    careful = careful_player(question)
    careless = replace(careful, noise=careful.noise + (1 - careful.noise) * SLIP_RATE)
    return question.challenges(careful, careless)


def rating(share: Mean, fair: float, games: int) -> Mean:
    """The Elo lead of a side that wins `share`, where `fair` would be level. Half a game keeps a clean sweep finite."""
    wins = min(max(share.value, 0.5 / games), 1 - 0.5 / games)
    log_odds = math.log(wins / (1 - wins)) - math.log(fair / (1 - fair))
    return Mean(log_odds, share.errors / (wins * (1 - wins))) * ELO_PER_LOG_ODDS
