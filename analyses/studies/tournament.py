"""Every strategy against every other, each deal played with the seats rotated."""

import math
from collections.abc import Sequence
from itertools import combinations, permutations

from dominolab.analyses.findings import SHARE, Finding, listing, show, table, verdict
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import MAX_GAMES, Question
from dominolab.analyses.stats.estimates import NORMAL_95, Estimate
from dominolab.analyses.stats.outcomes import Outcome, challenger_share
from dominolab.analyses.stats.ratings import Shares, elo_ratings, equilibrium, pecking_order
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.inputs.values import real_number
from dominolab.strategies.player import Player

MAX_ENTRANTS = 20
PILOT_DEALS = 500
PILOT_MARGIN = 1.25  # on the pilot's variance, which is itself uncertain

Matches = dict[tuple[int, int], list[Outcome]]


def check_entrants(entrants: Sequence[Player]) -> None:
    if not 2 <= len(entrants) <= MAX_ENTRANTS:
        raise InputError(f"A tournament takes 2 to {MAX_ENTRANTS} strategies, not {len(entrants)}.")


def parse_precision(precision: float | str) -> float:
    try:
        wanted = real_number(precision)
    except ValueError as error:
        raise InputError(f"precision {error}.") from None
    if not 0.0001 <= wanted <= 0.25:
        raise InputError(f"precision must be from 0.01% to 25%, such as 0.5% or 0.005, not {quoted(precision)}.")
    return wanted


def _play(lab: Lab, question: Question, entrants: Sequence[Player]) -> Matches:
    pairs = list(permutations(range(len(entrants)), 2))
    setups = [setup for a, b in pairs for setup in question.challenges(entrants[a], entrants[b])]
    outcomes, sides = lab.play(setups, question.seed, question.deals), question.setup().sides
    return {pair: outcomes[n * sides : (n + 1) * sides] for n, pair in enumerate(pairs)}


def deals_for(lab: Lab, question: Question, entrants: Sequence[Player], precision: float) -> int:
    """The size comes from a pilot on other deals. Stopping when the interval looks tight would bias it."""
    lab.label = "Sizing the tournament"
    matches = _play(lab, question.reseeded("pilot").sized(PILOT_DEALS), entrants)
    variance = max(challenger_share(match).standard_error ** 2 for match in matches.values()) * PILOT_DEALS
    unseen_upsets = 1 / PILOT_DEALS
    return min(math.ceil((variance * PILOT_MARGIN + unseen_upsets) * (NORMAL_95 / precision) ** 2) + 30, MAX_GAMES)


def _pairing_gain(match: list[Outcome]) -> float:
    """How many times more games the same interval would need if each seating had deals of its own."""
    apart = sum(outcome.side_share(side).standard_error ** 2 for side, outcome in enumerate(match)) / len(match) ** 2
    together = challenger_share(match).standard_error ** 2
    return apart / together if together > 1e-24 else math.nan


def tournament(lab: Lab, question: Question, entrants: Sequence[Player]) -> Finding:
    """`question.players` gives only the number of seats."""
    lab.label = f"{question.game.title}: tournament"
    deals, sides, size = question.deals, question.setup().sides, len(entrants)
    matches = _play(lab, question, entrants)
    shares = {pair: challenger_share(match) for pair, match in matches.items()}
    gains = {pair: _pairing_gain(match) for pair, match in matches.items()}
    given = [player.name for player in entrants]
    names = [name + (f" #{given[:n].count(name) + 1}" if name in given[:n] else "") for n, name in enumerate(given)]

    comparisons = len(shares) // 2 if sides == 2 else len(shares)  # with two sides, b against a is a against b
    matrix = [
        {
            "a": names[a],
            "b": names[b],
            "win_share": share.share(deals),
            "even_share": 1 / sides,
            "verdict": verdict(
                (share - 1 / sides).sign(comparisons), f"{names[a]} is stronger", f"{names[b]} is stronger"
            ),
            "pairing_gain": gains[a, b],
        }
        for (a, b), share in shares.items()
    ]
    each_pair_once = [
        {"a": given[a], "b": given[b], "win_share": shares[a, b].share(deals), "pairing_gain": gains[a, b]}
        for a, b in combinations(range(size), 2)
    ]
    elo, mix = elo_ratings(shares, size, sides, deals), equilibrium(shares, size)
    ranked = sorted(range(size), key=lambda n: -elo[n].value)
    ratings = [{"strategy": names[n], "rating": elo[n].estimate(), "equilibrium_share": mix[n]} for n in ranked]

    sentences = _standings(question, names, ranked, shares, mix)
    if known := [gain for gain in gains.values() if not math.isnan(gain)]:
        worth = " to ".join(dict.fromkeys(f"{gain:.2f}" for gain in (min(known), max(known))))
        sentences.append(
            f"Playing each deal from every seat was as precise as {worth} times the games on separate deals."
        )
    return Finding(
        "tournament",
        "Which strategy is strongest?",
        sentences,
        {"matchups": table(matrix), "ratings": table(ratings)},
        f"{deals:,} deals for each matchup of {listing(names)}, at {len(question.players)} seats. Strategy a takes "
        f"each seat in turn against a field of b, so {1 / sides:.1%} is even. Intervals are over deals, and verdicts "
        "are corrected for the number of matchups. Ratings are Bradley-Terry on the Elo scale. The equilibrium is the "
        "mix that no strategy beats on average, taking each pair as a two-sided game.",
        question,
        details={"players": given, "seats": len(question.players), "matchups": each_pair_once, "ratings": ratings},
    )


def _standings(
    question: Question, names: list[str], ranked: list[int], shares: Shares, mix: list[Estimate]
) -> list[str]:
    first, second = ranked[:2]
    rival = names[second] if question.setup().sides == 2 else f"a field of {names[second]}"
    duel = f"{show(shares[first, second].share(question.deals), SHARE)} against {rival}"
    order = [names[n] for n in pecking_order(shares, len(names))]
    if order and order[0] == names[first]:
        sentences = [f"{names[first]} is the strongest: it clearly beats every other entrant, and wins {duel}."]
    else:
        sentences = [f"{names[first]} has the top rating and wins {duel}, but it does not clearly beat every other."]
    if not order:
        mixed = listing([f"{names[n]} {mix[n].mean:.0%}" for n in ranked if mix[n].mean >= 0.005])
        sentences.append(f"No strategy is clearly dominant. The equilibrium mix is {mixed}.")
    elif len(order) > 1 or order[0] != names[first]:
        sentences.append(f"In this order, each clearly beats every strategy not named before it: {', '.join(order)}.")
    return sentences
