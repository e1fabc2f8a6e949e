"""Every strategy against every other, each deal played with the seats rotated."""

import math
from collections.abc import Sequence
from itertools import combinations, permutations

from dominolab.analyses.estimates import NORMAL_95
from dominolab.analyses.findings import SHARE, Finding, listing, show, table, verdict
from dominolab.analyses.lab import Lab
from dominolab.analyses.outcomes import Outcome, challenger_share
from dominolab.analyses.question import MAX_GAMES, Question
from dominolab.analyses.ratings import elo_ratings, equilibrium, pecking_order
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.values import real_number
from dominolab.strategies.ladder import ladder_of
from dominolab.strategies.players import BasePlayer

MAX_ENTRANTS = 20
PILOT_DEALS = 500
PILOT_MARGIN = 1.25  # on the pilot's variance, which is itself uncertain

Matches = dict[tuple[int, int], list[Outcome]]


def check_entrants(entrants: Sequence[BasePlayer]) -> None:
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


def _play(lab: Lab, question: Question, entrants: Sequence[BasePlayer]) -> Matches:
    pairs = list(permutations(range(len(entrants)), 2))
    setups = [setup for a, b in pairs for setup in question.challenges(entrants[a], entrants[b])]
    outcomes, sides = lab.play(setups, question.seed, question.deals), question.setup().sides
    return {pair: outcomes[n * sides : (n + 1) * sides] for n, pair in enumerate(pairs)}


def deals_for(lab: Lab, question: Question, entrants: Sequence[BasePlayer], precision: float) -> int:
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


def tournament(lab: Lab, question: Question, entrants: Sequence[BasePlayer]) -> Finding:
    """`question.players` gives only the number of seats."""
    lab.label = "Tournament"
    matches, deals, sides, size = _play(lab, question, entrants), question.deals, question.setup().sides, len(entrants)
    shares = {pair: challenger_share(match) for pair, match in matches.items()}
    given = [player.name for player in entrants]
    names = [name + (f" #{given[:n].count(name) + 1}" if name in given[:n] else "") for n, name in enumerate(given)]
    matchups = [
        {
            "a": names[a],
            "b": names[b],
            "win_share": share.share(deals),
            "even_share": 1 / sides,
            "verdict": verdict(
                (share - 1 / sides).sign(len(shares) // (2 if sides == 2 else 1)), "a is stronger", "b is stronger"
            ),
            "pairing_gain": _pairing_gain(matches[a, b]),
        }
        for (a, b), share in shares.items()
    ]
    elo, mix = elo_ratings(shares, size, sides, deals), equilibrium(shares, size)
    ranked = sorted(range(size), key=lambda n: -elo[n].value)
    ratings = [{"strategy": names[n], "rating": elo[n].estimate(), "equilibrium_share": mix[n]} for n in ranked]

    first, second = ranked[:2]
    duel = f"{show(shares[first, second].share(deals), SHARE)} against {'' if sides == 2 else 'a field of '}{names[second]}"
    order = [names[n] for n in pecking_order(shares, size)]
    if order and order[0] == names[first]:
        sentences = [f"{names[first]} is the strongest: it clearly beats every other strategy, and wins {duel}."]
    else:
        sentences = [f"{names[first]} has the top rating and wins {duel}, but it does not clearly beat every other."]
    if not order:
        mixed = listing([f"{names[n]} {mix[n].mean:.0%}" for n in ranked if mix[n].mean >= 0.005])
        sentences.append(f"No strategy is clearly dominant. The equilibrium mix is {mixed}.")
    elif len(order) > 1:
        sentences.append(f"Each of these clearly beats all that come after it and the rest: {', '.join(order)}.")
    gains = [gain for match in matches.values() if not math.isnan(gain := _pairing_gain(match))]
    if gains:
        sentences.append(f"A game on a paired deal was worth {min(gains):.2f} to {max(gains):.2f} unpaired games.")
    pairs = [
        {
            "a": given[a],
            "b": given[b],
            "win_share": shares[a, b].share(deals),
            "pairing_gain": _pairing_gain(matches[a, b]),
        }
        for a, b in combinations(range(size), 2)
    ]
    return Finding(
        "tournament",
        "Which strategy is strongest?",
        sentences,
        {"matchups": table(matchups), "ratings": table(ratings)},
        f"{deals:,} deals for each matchup of {listing(names)}, at {len(question.players)} seats. Strategy a takes each "
        f"seat in turn against a field of b, so {1 / sides:.1%} is even. Intervals are over deals, and verdicts are "
        "corrected for the number of matchups. Ratings are Bradley-Terry on the Elo scale. The equilibrium is the mix "
        "that no strategy beats on average, taking each pair as a two-sided game.",
        question,
        details={"players": given, "seats": len(question.players), "matchups": pairs, "ratings": ratings},
    )


def search_ladder(lab: Lab, question: Question) -> Finding:
    """Strength against tuned as search's budget grows to its default. Cheaper rungs get more deals."""
    lab.label = "Search ladder"
    full, rows = ladder_of(question.game).budget, []
    for fraction, more_deals in ((16, 4), (4, 2), (1, 1)):
        deals, budget = question.deals * more_deals, full // fraction
        setups = question.challenges(question.player(f"search:budget={budget}"), question.player("tuned"))
        share, even = challenger_share(lab.play(setups, question.seed, deals)), 1 / len(setups)
        said = verdict((share - even).sign(3), "search is stronger", "tuned is stronger")
        rows.append(
            {
                "budget": budget,
                "deals": deals,
                "win_share": (top := share.share(deals)),
                "even_share": even,
                "verdict": said,
            }
        )
    return Finding(
        "search-ladder",
        "Does thinking longer help?",
        [f"With {full} playouts a decision, search wins {show(top, SHARE)} against tuned: {said}."],
        {"ladder": table(rows)},
        "Search meets tuned on the same deals from every seat. Verdicts are corrected for the three budgets.",
        question,
        top,
        {"players": ["search", "tuned"]},
    )
