"""How much of a result is skill, and how much is the hands that were dealt?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, pairwise
from statistics import fmean
from typing import NamedTuple

import numpy as np

from dominolab.analyses.default_players import BEGINNER, CASUAL_PLAYER
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import NO_ESTIMATE, Counts, Estimate, Tally, total
from dominolab.analyses.stats.outcomes import challenger_share, half_time_leaders, scaled_leads, seats_per_side
from dominolab.analyses.stats.series import games_to_show
from dominolab.analyses.stats.verdicts import WINS, Judged
from dominolab.analyses.studies.matchups import play_matchups
from dominolab.analyses.studies.plan import StudyPlan
from dominolab.sim.core.interventions import InterventionKind
from dominolab.sim.core.results import WHOLE_WIN
from dominolab.strategies.player import Player

BLOCK = 200_000  # deals held in memory at once
LADDER_SHARE = 1 / 4  # of the deals


class LadderMatchup(NamedTuple):
    stronger: str
    weaker: str
    wins: Judged  # of the stronger, against a field of the weaker
    series: Estimate  # the games from which on the stronger has won the most, 95 times in 100
    is_step: bool  # whether the two are neighbours on the ladder that the verdict rests on


class Replays(NamedTuple):
    """Between equals: each deal, and the same hands with the other tiles reshuffled."""

    margin_share: Estimate  # the part of the variance of the final margin that the two games share
    same_winner: Estimate
    same_winner_by_chance: float  # if the hands counted for nothing
    comebacks: Estimate  # the share of half-time leaders who lose


@dataclass(frozen=True)
class LuckStudy:
    question: Question
    matchups: Sequence[LadderMatchup]  # from the top of the ladder down
    replays: Mapping[str, Replays]  # by the player in every seat, with the question's own last

    @property
    def steps(self) -> list[LadderMatchup]:
        return [matchup for matchup in self.matchups if matchup.is_step]


def _series(wins: Judged, sides: int) -> Estimate:
    if not (wins.is_clear and wins.distance > 0):
        return NO_ESTIMATE
    mean, low, high = wins.estimate
    return Estimate(*(games_to_show(share, [1] * (sides - 1)) for share in (mean, high, low)))


def _ladder(lab: Lab, rungs: Sequence[Player], extras: Sequence[Player], question: Question) -> list[LadderMatchup]:
    """The players are ranked by their wins against all the others. `extras` are shown, but make no step."""
    players, sides = [*rungs, *extras], question.setup().sides
    shares = {pair: challenger_share(played) for pair, played in play_matchups(lab, question, players).items()}

    def strength(own: int) -> float:
        """Where greed gains nothing, noise must not lift the beginner off the bottom rung."""
        mean_share = fmean(shares[pair].value for pair in shares if pair[0] == own)
        return mean_share - WINS.slight if players[own].name == BEGINNER else mean_share

    ranked = sorted(range(len(players)), key=strength, reverse=True)
    steps = set(pairwise(place for place in ranked if place < len(rungs)))
    matchups = []
    for a, b in combinations(ranked, 2):
        wins = Judged.of_share(shares[a, b], question.deals, question.fair_share)
        matchups.append(LadderMatchup(players[a].name, players[b].name, wins, _series(wins, sides), (a, b) in steps))
    return matchups


def replays(lab: Lab, question: Question) -> Replays:
    setup, tally = question.setup(), Tally(question.deals)
    reshuffled = replace(question.intervening(InterventionKind.RESHUFFLE), attempt=1)
    sides = range(setup.sides)
    for start in range(0, question.deals, BLOCK):
        first, again = lab.per_game([setup, reshuffled], question.seed, min(start + BLOCK, question.deals), start)
        lead, lead_again = scaled_leads(setup, first, 0), scaled_leads(setup, again, 0)
        wins, wins_again = (np.array([each[f"win_share_{side}"] for side in sides]) for each in (first, again))
        seen: dict[str, Counts] = {
            "leads": lead + lead_again,
            "squares": lead**2 + lead_again**2,
            "product": lead * lead_again,
            "same winner": (wins * wins_again).sum(axis=0),
            **half_time_leaders(first),
        }
        tally.add(start, seen | {f"wins {side}": wins[side] + wins_again[side] for side in sides})
    mean_lead, side_win = tally["leads"] / 2, WHOLE_WIN / seats_per_side(setup)
    covariance = tally["product"] - mean_lead * mean_lead
    variance = tally["squares"] / 2 - mean_lead * mean_lead
    shares = [tally[f"wins {side}"] / (2 * side_win) for side in sides]
    return Replays(
        (covariance / variance).clipped_estimate(),
        (tally["same winner"] / side_win**2).share(question.deals),
        total(share * share for share in shares).value,
        (tally["overtaken"] / tally["led"]).share(question.deals),
    )


def why_not(question: Question) -> str | None:
    if InterventionKind.RESHUFFLE not in question.game.interventions:
        return f"{question.game.title} has no way to play the same hands with the other tiles reshuffled."
    return None


def measure(lab: Lab, plan: StudyPlan) -> LuckStudy:
    question = plan.question
    rungs = list(dict.fromkeys([question.player(BEGINNER), question.player(CASUAL_PLAYER), *question.players]))
    extras = [player for player in map(question.player, plan.weaker) if player not in rungs]
    matchups = plan.starting_at(LADDER_SHARE).run(
        partial(_ladder, lab, rungs, extras), lambda matchups: [each.wins for each in matchups if each.is_step]
    )
    equals = [*map(question.player, plan.weaker), question.players[0]]
    return LuckStudy(question, matchups, {player.name: replays(lab, question.all_playing(player)) for player in equals})
