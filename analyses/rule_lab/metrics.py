"""The design metrics: the figures by which one set of rules is judged against another."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from dominolab.analyses.findings import NUMBER, SHARE, usage_unit
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Estimate, Mean, average
from dominolab.analyses.stats.outcomes import Observations, challenger_share, every_column
from dominolab.analyses.training.weights import retrained
from dominolab.sim.core.arena import Arena
from dominolab.sim.core.results import Results
from dominolab.sim.running.setup import Setup
from dominolab.strategies.player import Player
from dominolab.strategies.weighted.player import uses_shipped_weights

RETRAINING_GAMES = 15  # for each deal of the comparison

COMMON_METRICS = {
    "seat_gap": ("Largest gap in win share between seats", SHARE),
    "lead_gap": ("Largest gap in points between seats", NUMBER),
    "first_seat_win_share": ("Seat 0's win share", SHARE),
    "skill_depth": ("Skill depth (tuned against greedy)", SHARE),
    "ties": ("Games with tied scores", SHARE),
    "length": ("Turns in a game", NUMBER),
    "score_spread": ("Standard deviation of scores", NUMBER),
    "comebacks": ("Half-time leaders who lose", SHARE),
}
DEPENDS_ON_SIDES = ("seat_gap", "lead_gap", "skill_depth", "ties", "comebacks")  # so teams change their meaning


@dataclass(frozen=True)
class Metric:
    label: str
    unit: str
    mean: Mean

    def estimate(self, key: str, deals: int) -> Estimate:
        if key.endswith("_gap"):
            mean, low, high = self.mean.estimate()
            return Estimate(mean, max(low, 0.0), high)
        return self.mean.share(deals) if self.unit == SHARE else self.mean.estimate()


def metric_units(question: Question) -> dict[str, tuple[str, str]]:
    """The label and unit of each metric that these rules have."""
    usages = Arena(question.game, question.rules, len(question.players)).usages
    return COMMON_METRICS | {usage.key: (usage.label, usage_unit(usage)) for usage in usages}


def _observe(setup: Setup, results: Results) -> Observations:
    led = results["half_time_lead"] > 0
    squares = sum(np.square(results[f"score_{seat}"], dtype=np.int64) for seat in range(setup.seats))
    return {
        **every_column(setup, results),
        "led": led,
        "overtaken": led & (results["comeback"] > 0),
        "squares": np.asarray(squares),
    }


def _gap(by_seat: list[Mean]) -> Mean:
    """The largest difference. Its interval is widened for the number of pairs from which it was picked."""
    ordered = sorted(by_seat, key=lambda mean: mean.value)
    gap = ordered[-1] - ordered[0]
    return Mean(gap.value, gap.errors * (gap.critical_value(math.comb(len(by_seat), 2)) / gap.critical_value()))


def _adapted(lab: Lab, question: Question, games: int, players: Sequence[Player]) -> list[Player]:
    """The players, with weights fitted to these rules in place of the shipped ones."""
    label = lab.label
    weights = retrained(lab, question, games)
    lab.label = label
    return [replace(each, weights=weights) if uses_shipped_weights(each) else each for each in players]


def measure(lab: Lab, question: Question, retrain: bool, skill_depth: bool = True) -> dict[str, Metric]:
    tuned = question.player("tuned")
    if retrain:
        tuned, *players = _adapted(lab, question, RETRAINING_GAMES * question.deals, [tuned, *question.players])
        question = question.seated(players)
    setup = question.setup()
    duels = question.challenges(tuned, question.player("greedy")) if skill_depth else []
    outcome, *challenges = lab.play([setup, *duels], question.seed, question.deals, _observe)
    sides, score = range(setup.sides), average(map(outcome.score, range(setup.seats)))
    means = {
        "seat_gap": _gap([outcome.side_share(side) for side in sides]),
        "lead_gap": _gap([outcome.score(side) for side in sides]),
        "first_seat_win_share": outcome.win_share(0),
        **({"skill_depth": challenger_share(challenges)} if challenges else {}),
        "ties": outcome["tie"],
        "length": outcome["turns"],
        "score_spread": (outcome["squares"] / setup.seats - score * score) ** 0.5,
        "comebacks": outcome["overtaken"] / outcome["led"],
        **{usage.key: outcome.usage(usage) for usage in setup.usages},
    }
    units = metric_units(question)
    return {key: Metric(*units[key], mean) for key, mean in means.items()}


def retraining_note(retrain: bool) -> str:
    if retrain:
        return (
            "Retraining was used: tuned was fitted again to each set of rules, and kept its old weights where they did "
            "better. The intervals leave out the luck of the fit."
        )
    return "Retraining was not used: tuned keeps the habits that it learnt under the standard rules (see --retrain)."
