"""Games worth watching, each with the turn that it is about."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.runs import records

if TYPE_CHECKING:
    from dominolab.sim.played.game import PlayedGame

MAX_DEALS = 100_000

ShowpieceKind = Literal["typical", "best", "comeback"]


@dataclass(frozen=True)
class Showpiece:
    kind: ShowpieceKind
    points: int  # the best score, or how far behind the winner was at half time
    played: "PlayedGame"
    turn: int  # how many have been played when it opens


def showpieces(lab: Lab, question: Question) -> list[Showpiece]:
    """A typical game, the best score and the biggest comeback among the question's games."""
    from dominolab.sim.played.from_record import from_record

    (results,) = lab.per_game([question.setup()], question.seed, min(question.deals, MAX_DEALS))
    seats, direction = len(question.players), question.game.direction
    scores = np.array([results[f"score_{seat}"] for seat in range(seats)])
    best = (scores * direction).max(axis=0)
    strangeness = np.abs(scores - np.median(scores, axis=1, keepdims=True)).sum(axis=0)
    typical = int(np.where(results["tie"] > 0, np.inf, strangeness).argmin())  # between equals the medians tie
    top, comeback = int(best.argmax()), int(results["comeback"].argmax())

    def showpiece(kind: ShowpieceKind, points: int, index: int) -> Showpiece:
        (record,) = records(lab.prepared(question), range(index, index + 1))
        turns = int(results["turns"][index])
        played = from_record(
            record, {question.game.name: question.game}, [rule.source for rule in question.rules.custom]
        )
        return Showpiece(kind, points, played, turns // (2 * seats) * seats if kind == "comeback" else turns)

    shown = [showpiece("typical", 0, typical), showpiece("best", int(best[top]) * direction, top)]
    if behind := int(results["comeback"][comeback]):
        shown.append(showpiece("comeback", behind, comeback))
    return shown
