"""Players fitted again to other rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.training.weights import retrained
from dominolab.strategies.player import Player
from dominolab.strategies.weighted.player import uses_shipped_weights
from dominolab.strategies.weighted.weights import shipped_weights

RETRAINING_GAMES = 15  # for each deal of the comparison


class Adaptation(NamedTuple):
    players: list[Player]
    adapted: bool
    sentence: str


def adapt(lab: Lab, question: Question, players: Sequence[Player]) -> Adaptation:
    weights = retrained(lab, question, RETRAINING_GAMES * question.deals)
    adapted = weights != shipped_weights(question.game, len(question.players))
    return Adaptation(
        [replace(each, weights=weights) if uses_shipped_weights(each) else each for each in players],
        adapted,
        "tuned found a better fit." if adapted else "tuned found no better fit, and plays as before.",
    )
