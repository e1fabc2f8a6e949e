"""How well does each player do in a game with no opponent?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.verdicts import Judged
from dominolab.strategies.player import Player


class Attempts(NamedTuple):
    name: str
    wins: Estimate
    score: Estimate


@dataclass(frozen=True)
class Solitaire:
    question: Question
    ranked: Sequence[Attempts]  # by wins, and then by score; the best first
    gap: Judged  # in wins, between the first two


def measure(lab: Lab, question: Question, entrants: Sequence[Player]) -> Solitaire:
    """Every entrant plays the same deals. `question.players` gives only the number of seats."""
    lab.label = f"{question.game.title}: every player alone"
    deals = question.deals
    outcomes = lab.play([question.all_playing(player).setup() for player in entrants], question.seed, deals)
    played = sorted(
        zip(entrants, outcomes, strict=True),
        key=lambda each: (each[1].side_share(0).value, each[1].lead(0).value),
        reverse=True,
    )
    ranked = [Attempts(player.name, it.side_share(0).share(deals), it.score(0).estimate()) for player, it in played]
    best, second = (outcome.side_share(0) for _, outcome in played[:2])
    return Solitaire(question, ranked, Judged.of_change(best - second, deals, comparisons=len(entrants) - 1))
