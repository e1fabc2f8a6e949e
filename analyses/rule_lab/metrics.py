"""The design metrics: the figures by which one set of rules is judged against another."""

import math
from dataclasses import dataclass, replace

import numpy as np

from dominolab.analyses.estimates import Estimate, Mean, average
from dominolab.analyses.findings import CHANGE, NUMBER, SHARE, SHARE_CHANGE
from dominolab.analyses.lab import Lab
from dominolab.analyses.outcomes import Observations, challenger_share, every_column
from dominolab.analyses.question import Question
from dominolab.analyses.training import retrained
from dominolab.sim.errors import InputError
from dominolab.sim.results import Results
from dominolab.sim.setup import Setup
from dominolab.strategies.players import BasePlayer, Weighted
from dominolab.strategies.weights import shipped_weights

RETRAINING_GAMES = 15  # for each deal of the comparison
MAX_HOURS = 6

COMMON_METRICS = {
    "seat_gap": ("Largest gap in win share between seats", SHARE),
    "lead_gap": ("Largest gap in points between seats", NUMBER),
    "first_seat_win_share": ("Seat 0's win share", SHARE),
    "skill_depth": ("Skill depth: tuned against greedy", SHARE),
    "ties": ("Games with tied scores", SHARE),
    "length": ("Turns in a game", NUMBER),
    "score_spread": ("Standard deviation of scores", NUMBER),
    "comebacks": ("Half-time leaders who lose", SHARE),
}


@dataclass(frozen=True)
class Metric:
    label: str
    unit: str
    mean: Mean

    @property
    def change_unit(self) -> str:
        return SHARE_CHANGE if self.unit == SHARE else CHANGE

    def estimate(self, key: str, deals: int) -> Estimate:
        if key.endswith("_gap"):
            mean, low, high = self.mean.estimate()
            return Estimate(mean, max(low, 0.0), high)
        return self.mean.share(deals) if self.unit == SHARE else self.mean.estimate()


def metric_units(question: Question) -> dict[str, tuple[str, str]]:
    """The label and unit of each metric that these rules have."""
    usages = question.game.usages(question.rules)
    return COMMON_METRICS | {usage.key: (usage.label, SHARE if usage.per else NUMBER) for usage in usages}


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


def measure(lab: Lab, question: Question, retrain_games: int = 0, skill_depth: bool = True) -> dict[str, Metric]:
    """With `retrain_games`, every player that uses the shipped weights gets weights fitted to these rules."""
    tuned = question.player("tuned")
    if retrain_games:
        label, shipped, weights = lab.label, shipped_weights(question.game), retrained(lab, question, retrain_games)

        def adapted(player: BasePlayer) -> BasePlayer:
            return (
                replace(player, weights=weights)
                if isinstance(player, Weighted) and player.weights == shipped
                else player
            )

        lab.label, tuned, question = (
            label,
            adapted(tuned),
            question.seated([adapted(each) for each in question.players]),
        )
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
        **{usage.key: outcome.usage(usage) for usage in question.game.usages(setup.resolved)},
    }
    units = metric_units(question)
    return {key: Metric(*units[key], mean) for key, mean in means.items()}


def retraining_note(retrain: bool) -> str:
    if retrain:
        return "Retraining was used: tuned was fitted again to each set of rules."
    return "Retraining was not used: tuned keeps the habits that it learnt under the standard rules (see --retrain)."


def refuse_if_too_large(
    lab: Lab, question: Question, what: str, size: int, limit: int, deals: float, trainings: int
) -> None:
    """Refuse a search of `size` variants and `deals` deals in all, if it is past the limit or would take too long."""
    tuned = question.all_playing(question.player("tuned")).setup()
    own, usual = (lab.runner.seconds_per_game(setup, question.seed) for setup in (question.setup(), tuned))
    seconds = deals * (own + usual * tuned.sides * 0.7) + trainings * RETRAINING_GAMES * question.deals * usual
    hours = seconds / lab.runner.jobs / 3600
    if size > limit or hours > MAX_HOURS:
        time = (
            f"{hours / 24:,.0f} days"
            if hours > 72
            else f"{hours:.1f} hours"
            if hours > 1
            else f"{math.ceil(hours * 60)} minutes"
        )
        raise InputError(
            f"This {what} has {size:,} variants, and its estimated time is {time}. The limits are {limit:,} variants "
            f"and {MAX_HOURS} hours. Use fewer values, or fewer --games."
        )
