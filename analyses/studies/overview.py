"""What a game looks like over many plays: wins by seat, scores and their parts, and the use of each mechanism."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from dominolab.analyses.findings import SHARE, Finding, show, table, usage_unit, who
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.runs import stored_run
from dominolab.analyses.stats.estimates import average, proportion
from dominolab.analyses.stats.outcomes import Outcome, every_column
from dominolab.sim.core.results import Results
from dominolab.sim.errors import InputError
from dominolab.sim.games.register import find_game
from dominolab.strategies.player import Player

MAX_BINS = 40
RARE = 1e-4  # the share of games left off each end of a histogram


def overview(lab: Lab, question: Question, seat_counts: Iterable[int] = ()) -> Finding:
    """The question's own table in full, and win shares for other numbers of its first player."""
    played = (results for _, results in lab.stream([question.setup()], question.seed, question.deals))
    others = [question.all_playing(question.players[0], n).setup() for n in seat_counts if n != len(question.players)]
    return _describe(question, played, lab.play(others, question.seed, question.deals))


def stored_overview(folder: Path) -> Finding:
    manifest, games, results = stored_run(folder)
    try:
        game = find_game(manifest["game"])
        players = tuple(Player(name=each["name"], game_name=game.name) for each in manifest["strategies"])
        question = Question(game, game.rules.as_stored(manifest["rules"]), players, manifest["seed"], games)
    except (LookupError, TypeError):
        raise InputError(f"The manifest in {folder} is damaged.") from None
    return _describe(question, results, [])


def _describe(question: Question, played: Iterable[Results], others: list[Outcome]) -> Finding:
    setup, game, deals = question.setup(), question.game, question.deals
    outcome, seats = Outcome(setup, deals), range(setup.seats)
    scores: list[Counter[int]] = [Counter() for _ in seats]
    for results in played:
        outcome.add(results.start, every_column(setup, results))
        for seat in seats:
            values, counts = np.unique(results[f"score_{seat}"], return_counts=True)
            scores[seat].update(dict(zip(values.tolist(), counts.tolist(), strict=True)))

    wins = [
        {
            "players": each.setup.seats,
            "seat": seat,
            "win_share": each.win_share(seat).share(deals),
            "score": each.score(seat).estimate(),
        }
        for each in sorted([outcome, *others], key=lambda each: each.setup.seats)
        for seat in range(each.setup.seats)
    ]
    parts = [
        {"part": part, "seat": seat, "points": outcome[f"{part}_{seat}"].estimate()}
        for part in setup.score_parts
        for seat in seats
    ]
    usage = [
        {"mechanism": each.label, "unit": usage_unit(each), "value": outcome.usage_estimate(each)}
        for each in setup.usages
    ]
    tables = {"wins": wins, "scores": _histograms(scores, deals), "score_parts": parts, "usage": usage}
    sentence = (
        f"With {who(question)}, a game lasts {show(outcome['turns'].estimate(), suffix=' turns')}, a player scores "
        f"{show(average(map(outcome.score, seats)).estimate())}, and the best scores tie in "
        f"{show(outcome['tie'].share(deals), SHARE)} of games."
    )
    return Finding(
        "overview",
        "What does a game look like?",
        [sentence, f"The {'highest' if game.direction > 0 else 'lowest'} score wins."],
        {name: table(rows) for name, rows in tables.items() if rows},
        f"{deals:,} games for each number of players. A shared win is split equally. The histogram leaves out the "
        f"rarest {RARE:.2%} of scores at each end.",
        question,
    )


def _histograms(scores: list[Counter[int]], deals: int) -> list[dict[str, Any]]:
    pooled = sorted(sum(scores, Counter()).items())
    reached = np.cumsum([count for _, count in pooled]) / (deals * len(scores))
    low, high = (pooled[int(np.searchsorted(reached, share))][0] for share in (RARE, 1 - RARE))
    # Bins are whole multiples of the scores' own step, or some would hold more possible scores than others.
    step = math.gcd(*(score for score, _ in pooled)) or 1
    width = step * max(math.ceil((high - low) / step / MAX_BINS), 1)
    return [
        {
            "seat": seat,
            "from": first,
            "to": first + width - step,
            "share": proportion(sum(counts[score] for score in range(first, first + width)), deals),
        }
        for seat, counts in enumerate(scores)
        for first in range(low, high + 1, width)
    ]


@dataclass(frozen=True)
class Showpiece:
    name: str
    caption: str
    index: int


def showpieces(lab: Lab, question: Question) -> list[Showpiece]:
    """A typical game, the best score and the biggest comeback among the question's games."""
    (results,) = lab.per_game([question.setup()], question.seed, question.deals)
    scores = np.array([results[f"score_{seat}"] for seat in range(len(question.players))])
    best = (scores * question.game.direction).max(axis=0)
    typical = int(np.abs(scores - np.median(scores, axis=1, keepdims=True)).sum(axis=0).argmin())
    record, comeback = int(best.argmax()), int(results["comeback"].argmax())
    return [
        Showpiece("typical", "A typical game", typical),
        Showpiece("best", f"The layout with the best score: {best[record] * question.game.direction} points", record),
        Showpiece("comeback", f"The biggest comeback: {results['comeback'][comeback]} behind at half time", comeback),
    ]
