"""What a game looks like over many plays: wins by seat, scores and their parts, and the use of each mechanism."""

import math
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dominolab.analyses.findings import NUMBER, SHARE, Bars, Column, Curves, Finding, Row, Table, rounded, usage_unit
from dominolab.analyses.findings.words import game_noun, games_noun, side_name, side_noun, who
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.runs import stored_run
from dominolab.analyses.stats.estimates import Estimate, average, proportion
from dominolab.analyses.stats.outcomes import Outcome, every_column
from dominolab.sim.core.results import Results
from dominolab.sim.errors import InputError
from dominolab.sim.games.register import find_game
from dominolab.sim.running.setup import Setup
from dominolab.strategies.player import Player

MAX_BINS = 40
RARE = 1e-4  # the share of games left off each end of a histogram


class _Bin(NamedTuple):
    seat: int
    low: int
    high: int
    share: Estimate


def overview(lab: Lab, question: Question) -> Finding:
    """For a report, which shows the wins by seat elsewhere."""
    played = (results for _, results in lab.stream([question.setup()], question.seed, question.deals))
    return _describe(question, played, shows_wins=False)


def stored_overview(folder: Path) -> Finding:
    manifest, games, results = stored_run(folder)
    try:
        game = find_game(manifest["game"])
        players = tuple(Player(name=each["name"], game_name=game.name) for each in manifest["strategies"])
        question = Question(game, game.rules.as_stored(manifest["rules"]), players, manifest["seed"], games)
    except (LookupError, TypeError):
        raise InputError(f"The manifest in {folder} is damaged.") from None
    return _describe(question, results, shows_wins=True)


def _describe(question: Question, played: Iterable[Results], shows_wins: bool) -> Finding:
    setup, game, deals = question.setup(), question.game, question.deals
    outcome, seats = Outcome(setup, deals), range(setup.seats)
    scores: list[Counter[int]] = [Counter() for _ in seats]
    for results in played:
        outcome.add(results.start, every_column(setup, results))
        for seat in seats:
            values, counts = np.unique(results[f"score_{seat}"], return_counts=True)
            scores[seat].update(dict(zip(values.tolist(), counts.tolist(), strict=True)))

    parts: list[Row] = [
        {"part": part, "seat": seat, "points": outcome[f"{part}_{seat}"].estimate(), "side": side_name(setup, seat)}
        for part in setup.score_parts
        for seat in seats
    ]
    usage: list[Row] = [
        {"mechanism": each.label, "unit": usage_unit(each), "value": outcome.usage_estimate(each)}
        for each in setup.usages
    ]
    tables = [
        _wins(outcome, shows_wins),
        _scores(setup, _histograms(scores, deals)),
        Table(
            "score_parts",
            "The parts of the score",
            parts,
            [Column("part", "Part"), Column("side", "Who"), Column("points", "Points", NUMBER)],
            [Bars("The parts of the first player's score", "points", "part", where={"seat": 0})],
        ),
        Table(
            "usage",
            "How much each mechanism is used",
            usage,
            [Column("mechanism", "Mechanism"), Column("value", "How much", unit_from="unit")],
            [Bars("How much each mechanism is used", "value", "mechanism", where={"unit": SHARE})],
        ),
    ]
    sentence = (
        f"With {who(question)}, a {game_noun(question)} lasts about {outcome['turns'].value:,.0f} turns, "
        f"a {side_noun(setup)} scores about {rounded(average(map(outcome.score, seats)).value)}, "
        f"and the best scores tie in {rounded(outcome['tie'].value, SHARE)} of {games_noun(question)}."
    )
    return Finding(
        "overview",
        "What does a game look like?",
        [sentence, f"The {'highest' if game.direction > 0 else 'lowest'} score wins."],
        tables,
        f"{deals:,} games. A shared win is split equally. The chart of scores leaves out the rarest {RARE:.2%} at "
        "each end.",
        question,
    )


def _wins(outcome: Outcome, is_shown: bool) -> Table:
    setup = outcome.setup
    rows: list[Row] = [
        {
            "players": setup.seats,
            "seat": seat,
            "win_share": outcome.win_share(seat).share(outcome.deals),
            "score": outcome.score(seat).estimate(),
            "side": side_name(setup, seat),
            "side_share": outcome.side_share(seat).share(outcome.deals),
            "is_partner": seat >= setup.sides,
        }
        for seat in range(setup.seats)
    ]
    columns = [Column("side", "Who"), Column("side_share", "Wins", SHARE), Column("score", "Mean score", NUMBER)]
    charts = [Bars("Wins by seat; the dashed line is fair", "side_share", "side", 1 / setup.sides)] * is_shown
    return Table("wins", "Wins and scores by seat", rows, columns, charts, where={"is_partner": False})


def _scores(setup: Setup, bins: list[_Bin]) -> Table:
    rows: list[Row] = [
        {"seat": seat, "from": low, "to": high, "share": share}
        | {"score": (low + high) / 2, "side": side_name(setup, seat), "is_partner": seat >= setup.sides}
        for seat, low, high, share in bins
    ]
    columns = [Column("score", "Final score", NUMBER), Column("side", "Who"), Column("share", "Games", SHARE)]
    chart = Curves("How often each final score comes up", "share", "score", "side")
    return Table("scores", "Final scores", rows, columns, [chart], where={"is_partner": False}, printed=False)


def _histograms(scores: list[Counter[int]], deals: int) -> list[_Bin]:
    pooled = sorted(sum(scores, Counter()).items())
    reached = np.cumsum([count for _, count in pooled]) / (deals * len(scores))
    low, high = (pooled[int(np.searchsorted(reached, share))][0] for share in (RARE, 1 - RARE))
    # Bins are whole multiples of the scores' own step, or some would hold more possible scores than others.
    step = math.gcd(*(score for score, _ in pooled)) or 1
    width = step * max(math.ceil((high - low) / step / MAX_BINS), 1)
    return [
        _Bin(seat, first, first + width - step, proportion(sum(counts[n] for n in range(first, first + width)), deals))
        for seat, counts in enumerate(scores)
        for first in range(low, high + 1, width)
    ]
