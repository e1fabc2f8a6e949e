"""Each deal played once for each way of moving the players round the table."""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np

from dominolab.analyses.findings.words import game_noun, games_noun, sides_of
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import NO_ESTIMATE, Counts, Estimate, Mean, Tally, average
from dominolab.analyses.stats.outcomes import partners, scaled_leads
from dominolab.analyses.stats.series import games_to_show
from dominolab.sim.core.results import WHOLE_WIN

BLOCK = 200_000  # deals held in memory at once
DEAL, SEAT, PLAYER, PLAY = "the deal", "the seat", "the player", "the course of play"


class Rotations:
    """Every rotation has other random numbers, so among like players it is a replay of the deal."""

    def __init__(self, lab: Lab, question: Question) -> None:
        players, setup = question.players, question.setup()
        self.deals, self.seats, self.names = question.deals, setup.seats, sides_of(setup)
        self.game, self.games = game_noun(question), games_noun(question)
        turns, sides = range(setup.seats), range(setup.sides)
        setups = [replace(question.seated(players[-n:] + players[:-n]).setup(), attempt=n) for n in turns]
        self._tally = Tally(question.deals)
        for start in range(0, question.deals, BLOCK):
            played = lab.per_game(setups, question.seed, min(start + BLOCK, question.deals), start)
            leads = [scaled_leads(each, results, 0) for each, results in zip(setups, played, strict=True)]
            led = [results["half_time_lead"] > 0 for results in played]
            seen: dict[str, Counts] = {f"lead {n}": leads[n] for n in turns}
            seen["squares"] = np.square(leads).sum(axis=0)
            seen["products"] = np.sum([a * b for a, b in combinations(leads, 2)], axis=0)
            seen["led"] = np.sum(led, axis=0)
            seen["overtaken"] = np.sum([led[n] & (played[n]["comeback"] > 0) for n in turns], axis=0)
            winners = [np.array([results[f"win_share_{side}"] for side in sides]) for results in played[:2]]
            seen["same winner"] = np.equal(*winners).all(axis=0)
            for side in sides:
                wins = [played[n][f"win_share_{(side + n) % setup.seats}"] for n in turns]
                seen[f"wins {side}"] = np.sum(wins, axis=0) * partners(setup)
            self._tally.add(start, seen)
        self.wins = [self._tally[f"wins {side}"] / (WHOLE_WIN * setup.seats) for side in sides]

    def sources(self) -> dict[str, Mean]:
        """Shares of the mean square of the first seat's lead."""
        tally, seats = self._tally, self.seats
        means = [tally[f"lead {n}"] for n in range(seats)]
        whole, seat = tally["squares"] / seats, average(means) * average(means)
        player = average(mean * mean for mean in means) - seat
        deal = tally["products"] / math.comb(seats, 2) - average(a * b for a, b in combinations(means, 2))
        parts = {DEAL: deal, SEAT: seat, PLAYER: player, PLAY: whole - deal - seat - player}
        return {name: part / whole for name, part in parts.items()}

    def comebacks(self) -> Estimate:
        """The share of half-time leaders who lose."""
        return (self._tally["overtaken"] / self._tally["led"]).share(self.deals)

    def same_winner(self) -> Estimate:
        return self._tally["same winner"].share(self.deals)

    def best(self) -> int | None:
        """The side that clearly wins more than each of the others, if there is one."""
        top = max(range(len(self.wins)), key=lambda side: self.wins[side].value)
        edges = [self.wins[top] - wins for side, wins in enumerate(self.wins) if side != top]
        return top if all(edge.sign(math.comb(len(self.wins), 2)) > 0 for edge in edges) else None

    def series(self) -> Estimate:
        """The games after which the best side has won the most, 95 times in 100."""
        if (best := self.best()) is None:
            return NO_ESTIMATE
        rivals = [wins.value for side, wins in enumerate(self.wins) if side != best]
        mean, low, high = self.wins[best].share(self.deals)
        return Estimate(*(games_to_show(share, rivals) for share in (mean, high, low)))
