"""Trying a newly fitted player on deals that its fit never saw."""

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question, fresh_seed
from dominolab.analyses.stats.estimates import Mean
from dominolab.analyses.stats.outcomes import challenger_share
from dominolab.strategies.player import Player


def duel(
    lab: Lab, question: Question, challenger: Player, field: Player, purpose: str, deals: int, keep: bool = False
) -> Mean:
    """The challenger's share of the wins, from every seat. Each purpose has deals of its own."""
    setups = question.challenges(challenger, field)
    return challenger_share(lab.play(setups, fresh_seed(question.seed, purpose), deals, keep=keep))
