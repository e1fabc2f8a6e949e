"""What a game looks like over many plays: wins by seat, scores and their parts, and the use of each mechanism."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.runs import stored_question, stored_run
from dominolab.analyses.stats.estimates import Estimate, proportion
from dominolab.analyses.stats.outcomes import Outcome, every_column
from dominolab.sim.core.game import Games, Usage
from dominolab.sim.core.results import Results
from dominolab.sim.errors import InputError

MAX_BINS = 40
RARE = 1e-4  # the share of games left off each end of a histogram


class ScoreBin(NamedTuple):
    side: int
    low: int
    high: int
    share: Estimate


@dataclass(frozen=True)
class Overview:
    question: Question
    turns: float
    ties: float
    wins: Sequence[Estimate]  # by side
    scores: Sequence[Estimate]
    score_parts: Mapping[str, Sequence[Estimate]]  # by seat
    usages: Mapping[Usage, Estimate]  # of the mechanisms that are ever used
    bins: Sequence[ScoreBin]


def measure(lab: Lab, question: Question) -> Overview:
    played = (results for _, results in lab.stream([question.setup()], question.seed, question.deals))
    return _summarise(question, played)


def stored_overview(folder: Path, games: Games) -> Overview:
    manifest, deals, results = stored_run(folder)
    return _summarise(stored_question(folder, manifest, deals, games), results)


def _summarise(question: Question, played: Iterable[Results]) -> Overview:
    setup, deals = question.setup(), question.deals
    outcome, seats = Outcome(setup, deals), range(setup.seats)
    scores: list[Counter[int]] = [Counter() for _ in seats]
    for results in played:
        if not set(setup.columns) <= set(results.names) and question.game.is_in_one_file:
            raise InputError(f"{question.game.title} has other moves now than when this run was played. Use `load`.")
        outcome.add(results.start, every_column(setup, results))
        for seat in seats:
            values, counts = np.unique(results[f"score_{seat}"], return_counts=True)
            scores[seat].update(dict(zip(values.tolist(), counts.tolist(), strict=True)))

    return Overview(
        question,
        outcome["turns"].value,
        outcome["tie"].value,
        [outcome.side_share(side).share(deals) for side in range(setup.sides)],
        [outcome.score(side).estimate() for side in range(setup.sides)],
        {part: [outcome[f"{part}_{seat}"].estimate() for seat in seats] for part in setup.score_parts},
        {usage: outcome.usage_estimate(usage) for usage in setup.usages if outcome.total(usage.count)},
        _histograms(scores[: setup.sides], deals),
    )


def _histograms(scores: list[Counter[int]], deals: int) -> list[ScoreBin]:
    pooled = sorted(sum(scores, Counter()).items())
    reached = np.cumsum([count for _, count in pooled]) / (deals * len(scores))
    low, high = (pooled[int(np.searchsorted(reached, share))][0] for share in (RARE, 1 - RARE))
    # Bins are whole multiples of the scores' own step, or some would hold more possible scores than others.
    step = math.gcd(*(score for score, _ in pooled)) or 1
    width = step * max(math.ceil((high - low) / step / MAX_BINS), 1)
    return [
        ScoreBin(
            side, first, first + width - step, proportion(sum(counts[n] for n in range(first, first + width)), deals)
        )
        for side, counts in enumerate(scores)
        for first in range(low, high + 1, width)
    ]
