"""Every pair of some players on the same deals: one takes each side in turn against a field of the other."""

from collections.abc import Sequence
from itertools import permutations

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.outcomes import Outcome
from dominolab.strategies.player import Player

Matchups = dict[tuple[int, int], list[Outcome]]  # by the places of the challenger and the field, then by side


def play_matchups(lab: Lab, question: Question, players: Sequence[Player]) -> Matchups:
    """`question.players` gives only the number of seats."""
    pairs = list(permutations(range(len(players)), 2))
    setups = [setup for a, b in pairs for setup in question.challenges(players[a], players[b])]
    outcomes, sides = lab.play(setups, question.seed, question.deals), question.setup().sides
    return {pair: outcomes[n * sides : (n + 1) * sides] for n, pair in enumerate(pairs)}
