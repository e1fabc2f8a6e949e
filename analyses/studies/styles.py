"""How each entrant of a tournament plays: where its points come from, and how much it uses each mechanism."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from dominolab.analyses.findings import NUMBER, Column, Row, Table, usage_unit
from dominolab.analyses.findings.words import capital
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Counts, Estimate, Tally
from dominolab.sim.core.game import Usage
from dominolab.sim.core.results import Results
from dominolab.sim.running.setup import Setup
from dominolab.strategies.player import Player

SHARE_OF_THE_DEALS = 10  # one in so many is played again, turn by turn
FEWEST_DEALS, MOST_DEALS = 30, 2_000

Figures = dict[str, list[float | None]]  # estimates by key, in a form that can be stored


def sample_size(deals: int) -> int:
    return min(deals, max(deals // SHARE_OF_THE_DEALS, FEWEST_DEALS), MOST_DEALS)


def style_method(deals: int) -> str:
    return (
        f"Score parts and mechanisms are each strategy's own, over all its matchups on the first "
        f"{sample_size(deals):,} deals."
    )


def style_tables(lab: Lab, question: Question, entrants: Sequence[Player], names: Sequence[str]) -> list[Table]:
    """`question.players` gives only the number of seats."""
    sample, arena = question.sized(sample_size(question.deals)), question.setup().arena
    asked = {"styles": [player.identity() for player in entrants], "of": sample.identity(), "deals": sample.deals}
    measured = lab.remembered(asked, lambda: _measure(lab, sample, entrants))

    def rows(keys: Sequence[tuple[str, str, str]], kind: str) -> list[Row]:
        return [
            {kind: key, "label": label, "unit": unit}
            | {f"entrant_{n}": _estimate(figures[f"{kind} {key}"]) for n, figures in enumerate(measured)}
            for key, label, unit in keys
        ]

    def columns(heading: str) -> list[Column]:
        each = (Column(f"entrant_{n}", name, unit_from="unit") for n, name in enumerate(names))
        return [Column("label", heading), *each]

    parts = [(part.key, capital(part.label), NUMBER) for part in arena.score_parts]
    usages = [(usage.key, usage.label, usage_unit(usage)) for usage in _own_usages(question.setup())]
    aim = "more" if question.game.direction > 0 else "fewer"
    return [
        Table(
            "entrant_points",
            f"Points a game, by source ({aim} is better)",
            rows([*parts, ("score", "In all", NUMBER)], "part"),
            columns("Source"),
        ),
        Table("entrant_usage", "What each strategy does on its own turns", rows(usages, "usage"), columns("Mechanism")),
    ]


def _estimate(stored: Sequence[float | None]) -> Estimate:
    return Estimate(*(np.nan if number is None else number for number in stored))


def _own_usages(setup: Setup) -> list[Usage]:
    return [usage for usage in setup.usages if usage.is_a_players_own]


def _measure(lab: Lab, question: Question, entrants: Sequence[Player]) -> list[Figures]:
    tallies, setup = [Tally(question.deals) for _ in entrants], question.setup()
    places = dict(setup.counts)
    for part in setup.arena.score_parts:
        places |= part.columns(setup.seats)
    for own, other in permutations(range(len(entrants)), 2):
        for side, seated in enumerate(question.challenges(entrants[own], entrants[other])):
            for turns in lab.turns(seated, question.seed, question.deals, places):
                tallies[own].add(turns.start, _observe(seated, turns, side))
    return [_figures(tally, setup, (len(entrants) - 1) * setup.sides) for tally in tallies]


def _observe(setup: Setup, turns: Results, side: int) -> dict[str, Counts]:
    """For each game: the side's points at the end, and what was counted on its own turns."""
    is_first, is_own = turns["turn"] == 0, turns["seat"] % setup.sides == side
    firsts = np.flatnonzero(is_first)
    lasts = np.append(firsts[1:], len(turns)) - 1
    keys = ["score", *(part.key for part in setup.arena.score_parts)]
    seen: dict[str, Counts] = {f"part {key}": turns[f"{key}_{side}"][lasts] for key in keys}
    for name in {name for usage in _own_usages(setup) for name in (usage.count, usage.per) if name}:
        so_far = turns["turn"] + 1 if name == "turns" else turns[name]
        seen[name] = np.add.reduceat(np.where(is_first, so_far, np.diff(so_far, prepend=0)) * is_own, firsts)
    return seen


def _figures(tally: Tally, setup: Setup, games_of_a_deal: int) -> Figures:
    keys = ["score", *(part.key for part in setup.arena.score_parts)]
    found = {f"part {key}": (tally[f"part {key}"] / games_of_a_deal).estimate() for key in keys}
    for usage in _own_usages(setup):
        mean = tally[usage.count] / (tally[usage.per] if usage.per else games_of_a_deal)
        chances = min(tally.deals, tally.total(usage.per)) if usage.per else 0
        found[f"usage {usage.key}"] = mean.share(chances) if chances else mean.estimate()
    return {key: [None if np.isnan(number) else number for number in each] for key, each in found.items()}
