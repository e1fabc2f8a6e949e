"""Which strategy is strongest, and why?"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import MAX_GAMES, Question
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.outcomes import Outcome, challenger_share
from dominolab.analyses.stats.precision import PILOT_DEALS, deals_from_pilot
from dominolab.analyses.stats.ratings import Ratings, dominance_order, elo_ratings, equilibrium
from dominolab.analyses.stats.verdicts import Judged
from dominolab.analyses.studies.matchups import play_matchups
from dominolab.analyses.studies.styles import Duel, ObservedStyle, duel, styles
from dominolab.sim.errors import InputError
from dominolab.strategies.player import Player

MAX_ENTRANTS = 20


class Matchup(NamedTuple):
    wins: Judged  # of the challenger
    pairing_gain: float  # how many times more games the same interval would need if each seating had its own deals
    # +1 if the challenger is clearly the stronger, -1 if the field is. With over two sides a lone player can be at a
    # loss against either field, so this compares its wins with those of the reverse matchup.
    edge: int


@dataclass(frozen=True)
class Tournament:
    """Entrants go by their places in `names`."""

    question: Question
    names: Sequence[str]  # as given, so one may be repeated
    matchups: Mapping[tuple[int, int], Matchup]  # by challenger and field
    ratings: Ratings
    equilibrium: Sequence[Estimate]
    ranked: Sequence[int]  # by rating
    dominance_order: Sequence[int]  # each clearly beats all that are not before it
    styles: Sequence[ObservedStyle]
    duel: Duel  # between the two with the top ratings


def check_entrants(entrants: Sequence[Player]) -> None:
    if not 2 <= len(entrants) <= MAX_ENTRANTS:
        raise InputError(f"A tournament takes 2 to {MAX_ENTRANTS} strategies, not {len(entrants)}.")


def deals_for(lab: Lab, question: Question, entrants: Sequence[Player], precision: float) -> int:
    lab.label = "Sizing the tournament"
    pilot = play_matchups(lab, question.reseeded("pilot").sized(PILOT_DEALS), entrants)
    shares = [challenger_share(played).share(PILOT_DEALS) for played in pilot.values()]
    return min(deals_from_pilot(shares, precision), MAX_GAMES)


def _pairing_gain(played: list[Outcome]) -> float:
    apart = sum(outcome.side_share(side).standard_error ** 2 for side, outcome in enumerate(played)) / len(played) ** 2
    together = challenger_share(played).standard_error ** 2
    return apart / together if together > 1e-24 else math.nan


def measure(lab: Lab, question: Question, entrants: Sequence[Player]) -> Tournament:
    """`question.players` gives only the number of seats."""
    lab.label = f"{question.game.title}: tournament"
    deals, sides, size = question.deals, question.setup().sides, len(entrants)
    played = play_matchups(lab, question, entrants)
    shares = {pair: challenger_share(outcomes) for pair, outcomes in played.items()}
    comparisons = len(shares) // 2 if sides == 2 else len(shares)  # with two sides, b against a is a against b
    matchups = {
        (a, b): Matchup(
            Judged.of_share(share, deals, question.fair_share, comparisons),
            _pairing_gain(played[a, b]),
            (share - shares[b, a]).sign(len(shares) // 2),
        )
        for (a, b), share in shares.items()
    }
    ratings = elo_ratings(shares, size, sides, deals)
    ranked = sorted(range(size), key=lambda place: -ratings.estimates[place].mean)
    return Tournament(
        question,
        [player.name for player in entrants],
        matchups,
        ratings,
        equilibrium(shares, size),
        ranked,
        dominance_order(shares, size),
        styles(lab, question, entrants),
        duel(lab, question, entrants[ranked[0]], entrants[ranked[1]]),
    )
