"""How much of a result is luck?"""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np

from dominolab.analyses.findings import PERCENT, SHARE, Finding, show, table
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Estimate, Mean, Tally, average
from dominolab.analyses.stats.outcomes import scaled_leads
from dominolab.analyses.studies.skill import Headline
from dominolab.sim.core.results import WHOLE_WIN

BLOCK = 200_000  # deals held in memory at once
CONFIDENCE = 0.95
MAX_SERIES = 100_000


def _rotate(lab: Lab, question: Question) -> Tally:
    """Play each deal with the players moved round one seat at a time, and with other random numbers each time."""
    players, turns = question.players, range(len(question.players))
    setups = [replace(question.seated(players[-n:] + players[:-n]).setup(), attempt=n) for n in turns]
    tally, partners = Tally(question.deals), len(players) // setups[0].sides
    for start in range(0, question.deals, BLOCK):
        played = lab.per_game(setups, question.seed, min(start + BLOCK, question.deals), start)
        leads = [scaled_leads(setup, results, 0) for setup, results in zip(setups, played, strict=True)]
        led = [results["half_time_lead"] > 0 for results in played]
        seen = {f"lead {n}": leads[n] for n in turns} | {
            "squares": np.square(leads).sum(axis=0),
            "products": np.sum([a * b for a, b in combinations(leads, 2)], axis=0),
            "led": np.sum(led, axis=0),
            "overtaken": np.sum([led[n] & (played[n]["comeback"] > 0) for n in turns], axis=0),
            "first player's wins": np.sum([played[n][f"win_share_{n}"] for n in turns], axis=0) * partners,
        }
        tally.add(start, seen)
    return tally


def _sources(tally: Tally, seats: int) -> dict[str, Mean]:
    """Shares of the mean square of seat 0's lead."""
    means = [tally[f"lead {n}"] for n in range(seats)]
    whole, seat = tally["squares"] / seats, average(means) * average(means)
    player = average(mean * mean for mean in means) - seat
    deal = tally["products"] / math.comb(seats, 2) - average(a * b for a, b in combinations(means, 2))
    parts = {
        "the deal": deal,
        "the seat": seat,
        "the player": player,
        "the course of play": whole - deal - seat - player,
    }
    return {name: part / whole for name, part in parts.items()}


def games_to_show(share: float, even: float) -> float:
    """The shortest series from which on a player with this win share ends above an even share 95 times in 100."""
    from scipy.special import bdtrc

    lengths = np.arange(1, MAX_SERIES + 1)
    too_short = lengths[bdtrc(np.floor(lengths * even + 1e-9), lengths, share) < CONFIDENCE]
    return 1 if len(too_short) == 0 else math.inf if too_short[-1] == MAX_SERIES else int(too_short[-1]) + 1


def study(lab: Lab, question: Question, broad: bool) -> tuple[Finding, Headline]:
    tally, seats, deals = _rotate(lab, question), len(question.players), question.deals
    sources = {name: part.estimate() for name, part in _sources(tally, seats).items()}
    sides = question.setup().sides
    names = [" with ".join(player.name for player in question.players[side::sides]) for side in range(sides)]
    even = 1 / sides
    wins = tally["first player's wins"] / (WHOLE_WIN * seats)
    overtaken = (tally["overtaken"] / tally["led"]).share(deals)
    share, sign = wins.share(deals), (wins - even).sign()
    sentences = [
        f"With {' against '.join(names)}, the deal explains {show(sources['the deal'], SHARE)} of the final margin, "
        f"the player {show(sources['the player'], SHARE)} and the seat {show(sources['the seat'], SHARE)}. The rest, "
        f"{show(sources['the course of play'], SHARE)}, arises in the course of play."
    ]
    series = Estimate(math.nan, math.nan, math.nan)
    if sign > 0 or (sign < 0 and even == 0.5):
        better = names[0] if sign > 0 else names[1]
        edge = share if sign > 0 else Estimate(1 - share.mean, 1 - share.high, 1 - share.low)
        series = Estimate(*(games_to_show(each, even) for each in (edge.mean, edge.high, edge.low)))
        length = "{:,.0f} games ({:,.0f} to {:,.0f})".format(*series).replace("inf", f"over {MAX_SERIES:,}")
        sentences.append(f"{better} wins {show(edge, SHARE)}, and needs {length} to come out ahead 95 times in 100.")
    else:
        said = "is the weaker" if sign else "shows no clear difference in skill"
        sentences.append(f"{names[0]} wins {show(share, SHARE)} and {said}.")
    if tally.total("led"):
        sentences.append(f"The half-time leader goes on to lose {show(overtaken, SHARE)} of games.")
    else:
        sentences.append("Nobody led at half time.")
    if len(set(question.players)) == 1:
        sentences.append("Like players repeat each other's choices, and those count here as part of the deal.")
    finding = Finding(
        "luck",
        "How much is luck, and how much skill?",
        sentences,
        {
            "sources": table([{"source": name, "margin_share": part} for name, part in sources.items()]),
            "series": table(
                [{"player": names[0], "win_share": share, "games_needed": series, "overtaken_share": overtaken}]
            ),
        },
        f"Each of {deals:,} deals is played once for each rotation of the players. The mean square of seat 0's lead is "
        "split into the seat (its overall mean), the player (the differences between rotations), the deal (what the "
        "rotations of one deal share, the order of the pile included) and the rest, which holds the players' random "
        "choices and the way a deal suits one of them. Half time is the end of the round that falls at, or last "
        "before, half the turns. Each level of skill is measured against greedy.",
        question,
        sources["the deal"],
    )

    def against_greedy(asked: Question) -> Mean:
        seated = asked.seated([asked.players[0]] + [asked.player("greedy")] * (seats - 1))
        return _sources(_rotate(lab, seated), seats)["the deal"]

    return finding, Headline("The deal's share of the margin, against greedy", PERCENT, against_greedy, None)
