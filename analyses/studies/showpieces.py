"""Games worth watching, each with the turn that it is about."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from dominolab.analyses.findings.words import points
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.runs import records

if TYPE_CHECKING:
    from dominolab.sim.played.game import PlayedGame

MAX_DEALS = 100_000


@dataclass(frozen=True)
class Showpiece:
    name: str
    caption: str
    played: "PlayedGame"
    turn: int  # how many have been played when it opens


def showpieces(lab: Lab, question: Question) -> list[Showpiece]:
    """A typical game, the best score and the biggest comeback among the question's games."""
    from dominolab.sim.played.from_record import from_record

    (results,) = lab.per_game([question.setup()], question.seed, min(question.deals, MAX_DEALS))
    seats, direction = len(question.players), question.game.direction
    scores = np.array([results[f"score_{seat}"] for seat in range(seats)])
    best = (scores * direction).max(axis=0)
    typical = int(np.abs(scores - np.median(scores, axis=1, keepdims=True)).sum(axis=0).argmin())
    top, comeback = int(best.argmax()), int(results["comeback"].argmax())

    def showpiece(name: str, caption: str, index: int, at_half_time: bool = False) -> Showpiece:
        (record,) = records(question, range(index, index + 1))
        turns = int(results["turns"][index])
        played = from_record(record, [rule.source for rule in question.rules.custom])
        return Showpiece(name, caption, played, turns // (2 * seats) * seats if at_half_time else turns)

    shown = [
        showpiece("typical", "A typical game", typical),
        showpiece("best", f"The best score: {points(int(best[top]) * direction)}", top),
    ]
    if behind := int(results["comeback"][comeback]):
        shown.append(
            showpiece("comeback", f"The biggest comeback: {points(behind)} behind at half time", comeback, True)
        )
    return shown
