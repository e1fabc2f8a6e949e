"""How each entrant of a tournament plays: where its points come from, and how much it uses each mechanism."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import MIN_DEALS, Counts, Estimate, Mean, Tally
from dominolab.analyses.stats.turn_sums import TurnSums
from dominolab.sim.core.game import ScorePart, Usage
from dominolab.sim.core.results import Results
from dominolab.sim.running.setup import Setup
from dominolab.strategies.player import Player

SHARE_OF_THE_DEALS = 10  # one in so many is played again, turn by turn
MOST_DEALS = 2_000
DUEL_DEALS = 1_000
STAGES = 3

Stored = dict[str, list[float | None]]  # estimates by key, in a form that JSON can hold


class ObservedStyle(NamedTuple):
    score: Estimate
    parts: Mapping[ScorePart, Estimate]
    usages: Mapping[Usage, Estimate]  # on its own turns


class Duel(NamedTuple):
    """Two entrants in their games against each other."""

    first: ObservedStyle
    second: ObservedStyle
    difference: ObservedStyle  # the first's less the second's
    by_stage: Sequence[Estimate]  # the same difference, in the points scored in each third of the turns
    deals: int


def style_deals(deals: int) -> int:
    return min(deals, max(deals // SHARE_OF_THE_DEALS, MIN_DEALS), MOST_DEALS)


def styles(lab: Lab, question: Question, entrants: Sequence[Player]) -> list[ObservedStyle]:
    """Each entrant's, over all its matchups. `question.players` gives only the number of seats."""
    sample = question.sized(style_deals(question.deals))
    found = _remembered(lab, "styles", sample, entrants, lambda means: [_estimates(each, sample) for each in means])
    return [_style(sample.setup(), each) for each in found]


def duel(lab: Lab, question: Question, first: Player, second: Player) -> Duel:
    sample = question.sized(min(question.deals, DUEL_DEALS))

    def summarise(means: list[dict[str, Mean]]) -> list[dict[str, Estimate]]:
        own, other = means
        difference = {key: (own[key] - other[key]).estimate() for key in own}
        return [_estimates(own, sample), _estimates(other, sample), difference]

    found = _remembered(lab, "duel", sample, [first, second], summarise)
    own, other, difference = (_style(sample.setup(), each) for each in found)
    return Duel(own, other, difference, [found[2][f"stage {stage}"] for stage in range(STAGES)], sample.deals)


def _remembered(
    lab: Lab,
    kind: str,
    question: Question,
    entrants: Sequence[Player],
    summarise: Callable[[list[dict[str, Mean]]], list[dict[str, Estimate]]],
) -> list[dict[str, Estimate]]:
    """Turns are never stored, so a stored tournament keeps these summaries of them."""

    def compute() -> list[Stored]:
        return [
            {key: [None if math.isnan(number) else number for number in estimate] for key, estimate in each.items()}
            for each in summarise(_means(lab, question, entrants))
        ]

    prepared = [lab.prepared_player(player, question.setup().configured) for player in entrants]
    asked = {kind: [player.identity() for player in prepared], "of": question.identity(), "deals": question.deals}
    return [
        {key: Estimate(*(math.nan if number is None else number for number in each)) for key, each in stored.items()}
        for stored in lab.remembered(asked, compute)
    ]


def _style(setup: Setup, estimates: Mapping[str, Estimate]) -> ObservedStyle:
    return ObservedStyle(
        estimates["part score"],
        {part: estimates[f"part {part.key}"] for part in setup.configured.score_parts},
        {usage: estimates[f"usage {usage.key}"] for usage in _own_usages(setup)},
    )


def _own_usages(setup: Setup) -> list[Usage]:
    return [usage for usage in setup.usages if usage.is_a_players_own]


def _estimates(means: dict[str, Mean], question: Question) -> dict[str, Estimate]:
    shares = {f"usage {usage.key}" for usage in _own_usages(question.setup()) if usage.per}
    return {key: mean.share(question.deals) if key in shares else mean.estimate() for key, mean in means.items()}


def _means(lab: Lab, question: Question, entrants: Sequence[Player]) -> list[dict[str, Mean]]:
    tallies, setup = [Tally(question.deals) for _ in entrants], question.setup()
    places = dict(setup.counts)
    for part in setup.configured.score_parts:
        places |= part.columns(setup.seats)
    for own, other in permutations(range(len(entrants)), 2):
        for side, seated in enumerate(question.challenges(entrants[own], entrants[other])):
            for turns in lab.turns(seated, question.seed, question.deals, places):
                tallies[own].add(turns.start, _observe(seated, turns, side))
    return [_per_game(tally, setup, (len(entrants) - 1) * setup.sides) for tally in tallies]


def _observe(setup: Setup, turns: Results, side: int) -> dict[str, Counts]:
    """For each game: the side's points at the end, and what was counted on its own turns."""
    games = TurnSums(turns, side, setup.sides)
    keys = ["score", *(part.key for part in setup.configured.score_parts)]
    seen: dict[str, Counts] = {f"part {key}": turns[f"{key}_{side}"][games.lasts] for key in keys}
    ends_of_stages = [games.firsts + (games.lasts - games.firsts) * stage // STAGES for stage in range(1, STAGES + 1)]
    scored = np.diff([turns[f"score_{side}"][ends] for ends in ends_of_stages], axis=0, prepend=0)
    seen |= {f"stage {stage}": points for stage, points in enumerate(scored)}
    counts = {name for usage in _own_usages(setup) for name in (usage.count, usage.per) if name}
    return seen | {name: games.own(name) for name in counts}


def _per_game(tally: Tally, setup: Setup, games_of_a_deal: int) -> dict[str, Mean]:
    keys = ["score", *(part.key for part in setup.configured.score_parts)]
    means = {f"part {key}": tally[f"part {key}"] / games_of_a_deal for key in keys}
    means |= {f"stage {stage}": tally[f"stage {stage}"] / games_of_a_deal for stage in range(STAGES)}
    for usage in _own_usages(setup):
        means[f"usage {usage.key}"] = tally[usage.count] / (tally[usage.per] if usage.per else games_of_a_deal)
    return means
