"""Every strategy against every other, each deal played with the seats rotated."""

import math
from collections.abc import Sequence
from itertools import combinations, permutations

from dominolab.analyses.findings import NUMBER, SHARE, Column, Dots, Finding, HeatMap, Row, Table, rounded
from dominolab.analyses.findings.words import listing
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import MAX_GAMES, Question
from dominolab.analyses.stats.estimates import MIN_DEALS, NORMAL_95, Estimate, Mean
from dominolab.analyses.stats.outcomes import Outcome, challenger_share
from dominolab.analyses.stats.ratings import Ratings, Shares, elo_ratings, equilibrium, pecking_order
from dominolab.analyses.stats.verdicts import NO_DIFFERENCE, TOO_FEW
from dominolab.analyses.studies.styles import style_method, style_tables
from dominolab.sim.errors import InputError
from dominolab.strategies.names import built_in
from dominolab.strategies.player import Player

MAX_ENTRANTS = 20
PILOT_DEALS = 500
PILOT_MARGIN = 1.25  # on the pilot's variance, which is itself uncertain

Matches = dict[tuple[int, int], list[Outcome]]


def check_entrants(entrants: Sequence[Player]) -> None:
    if not 2 <= len(entrants) <= MAX_ENTRANTS:
        raise InputError(f"A tournament takes 2 to {MAX_ENTRANTS} strategies, not {len(entrants)}.")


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
    return min(
        math.ceil((variance * PILOT_MARGIN + unseen_upsets) * (NORMAL_95 / precision) ** 2) + MIN_DEALS, MAX_GAMES
    )


def _pairing_gain(match: list[Outcome]) -> float:
    """How many times more games the same interval would need if each seating had deals of its own."""
    apart = sum(outcome.side_share(side).standard_error ** 2 for side, outcome in enumerate(match)) / len(match) ** 2
    together = challenger_share(match).standard_error ** 2
    return apart / together if together > 1e-24 else math.nan


def _verdict(edge: Mean, deals: int, comparisons: int, a: str, b: str) -> str:
    if deals < MIN_DEALS:
        return TOO_FEW
    return {1: f"{a} is stronger", -1: f"{b} is stronger", 0: NO_DIFFERENCE}[edge.sign(comparisons)]


def tournament(lab: Lab, question: Question, entrants: Sequence[Player]) -> Finding:
    """`question.players` gives only the number of seats."""
    lab.label = f"{question.game.title}: tournament"
    deals, sides, size = question.deals, question.setup().sides, len(entrants)
    matches = _play(lab, question, entrants)
    shares = {pair: challenger_share(match) for pair, match in matches.items()}
    gains = {pair: _pairing_gain(match) for pair, match in matches.items()}
    given = [player.name for player in entrants]
    names = [name + (f" #{given[:n].count(name) + 1}" if name in given[:n] else "") for n, name in enumerate(given)]
    elo, mix = elo_ratings(shares, size, sides, deals), equilibrium(shares, size)
    ranked = sorted(range(size), key=lambda n: -elo.estimates[n].mean)

    comparisons = len(shares) // 2 if sides == 2 else len(shares)  # with two sides, b against a is a against b
    matrix: list[Row] = [
        {
            "a": names[a],
            "b": names[b],
            "win_share": shares[a, b].share(deals),
            "even_share": 1 / sides,
            "verdict": _verdict(shares[a, b] - 1 / sides, deals, comparisons, names[a], names[b]),
            "pairing_gain": gains[a, b],
        }
        for a, b in shares
    ]
    each_pair_once = [
        {"a": given[a], "b": given[b], "win_share": shares[a, b].share(deals), "pairing_gain": gains[a, b]}
        for a, b in combinations(range(size), 2)
    ]
    ratings: list[Row] = [
        {"strategy": names[n], "rating": elo.estimates[n], "equilibrium_share": mix[n]} for n in ranked
    ]
    return Finding(
        "tournament",
        "Which strategy is strongest?",
        [*_standings(question, names, ranked, shares, mix), *_on_ratings(names, elo)],
        [*_tables(matrix, ratings), *style_tables(lab, question, entrants, names), _entrants(question, given)],
        f"{deals:,} deals for each matchup of {listing(names)}, at {len(question.players)} seats. One strategy takes "
        f"each seat in turn against a field of the other, so {rounded(1 / sides, SHARE)} is even. Verdicts allow "
        "for the number of matchups. Ratings are Bradley-Terry on the Elo scale: between two players, 100 points mean "
        "64 wins in 100. The equilibrium is the mix that no strategy beats on average. The pairing gain is how many "
        f"games on separate deals one game on a shared deal is worth. {style_method(deals)}",
        question,
        details={"players": given, "seats": len(question.players), "matchups": each_pair_once, "ratings": ratings},
    )


def _tables(matrix: list[Row], ratings: list[Row]) -> list[Table]:
    matchup = [
        Column("a", "Strategy"),
        Column("b", "Against"),
        Column("win_share", "Wins", SHARE),
        Column("verdict", "Verdict"),
        Column("pairing_gain", "Pairing gain", NUMBER),
    ]
    rating = [
        Column("strategy", "Strategy"),
        Column("rating", "Rating", NUMBER),
        Column("equilibrium_share", "Weight in the equilibrium", SHARE),
    ]
    order = [row["strategy"] for row in ratings]
    grid = HeatMap("Wins of the row against the column", "win_share", "b", "a", "even_share", order)
    return [
        Table("matchups", "Every matchup", matrix, matchup, [grid]),
        Table("ratings", "Ratings", ratings, rating, [Dots("Ratings on the Elo scale", "rating", "strategy", 0)]),
    ]


def _entrants(question: Question, names: list[str]) -> Table:
    rows: list[Row] = [
        {"strategy": name, "plays": how} for name, how in built_in(question.game).items() if name in names
    ]
    columns = [Column("strategy", "Strategy"), Column("plays", "How it plays")]
    return Table("entrants", "The built-in entrants", rows, columns, printed=False)


def _standings(
    question: Question, names: list[str], ranked: list[int], shares: Shares, mix: list[Estimate]
) -> list[str]:
    first, second = ranked[:2]
    rival = names[second] if question.setup().sides == 2 else f"a field of {names[second]}"
    duel = f"{rounded(shares[first, second].value, SHARE)} against {rival}"
    if question.deals < MIN_DEALS:
        return [f"{names[first]} wins {duel}, but there are {TOO_FEW} for a verdict: it takes {MIN_DEALS}."]
    order = [names[n] for n in pecking_order(shares, len(names))]
    if order and order[0] == names[first]:
        sentences = [f"{names[first]} is the strongest of these: it clearly beats every other, and wins {duel}."]
    else:
        sentences = [f"{names[first]} has the top rating and wins {duel}, but it does not clearly beat every other."]
    if not order:
        mixed = listing([f"{names[n]} {mix[n].mean:.0%}" for n in ranked if mix[n].mean >= 0.005])
        sentences.append(f"No strategy is clearly dominant. The mix that nothing beats is {mixed}.")
    elif len(order) > 1 or order[0] != names[first]:
        sentences.append(f"In this order, each clearly beats every strategy not named before it: {', '.join(order)}.")
    return sentences


def _on_ratings(names: list[str], elo: Ratings) -> list[str]:
    outside = [name for n, name in enumerate(names) if n not in elo.yardstick]
    if not outside:
        return []
    return [f"The ratings average zero without {listing(outside)}, whose matchups are too one-sided to rate well."]
