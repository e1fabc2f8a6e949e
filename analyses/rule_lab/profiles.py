"""Playing one set of rules, and taking all its metrics."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question, about
from dominolab.analyses.rule_lab import skill
from dominolab.analyses.rule_lab.metrics import (
    FAIRNESS,
    MEAN_SCORE,
    SKILL,
    SKILL_DEPTH,
    Metric,
    MetricKind,
    column_kinds,
    column_names,
    design_kinds,
)
from dominolab.analyses.rule_lab.own_metrics import MAX_DEALS, OwnMetric
from dominolab.analyses.runs import as_frame
from dominolab.analyses.stats.estimates import MIN_DEALS, NO_ESTIMATE, Estimate, Mean, average
from dominolab.analyses.stats.outcomes import Observations, Outcome, challenger_share, every_column, half_time_leaders
from dominolab.analyses.training.experts import is_expert
from dominolab.analyses.training.weights import with_tuned_refitted
from dominolab.sim.core.results import WHOLE_WIN, Results
from dominolab.sim.errors import InputError
from dominolab.sim.running.setup import Setup


@dataclass(frozen=True)
class Measuring:
    """What the user asked for beyond the design metrics."""

    refits_tuned: bool = False  # to each set of rules
    own_metrics: tuple[OwnMetric, ...] = ()

    def for_screening(self) -> "Measuring":
        return replace(self, refits_tuned=False)


@dataclass(frozen=True)
class Preparation:
    """What the players learned before they were measured."""

    practice_games: int = 0  # that went into the network of `expert`
    has_new_weights: bool = False  # whether `tuned` was fitted again, and that fit was kept
    self_taught_network: str = ""  # its checksum, if `expert` learned the game from scratch

    @property
    def has_adapted(self) -> bool:
        return self.practice_games > 0 or self.has_new_weights


@dataclass(frozen=True)
class Profile:
    """How one set of rules plays."""

    question: Question
    outcome: Outcome
    metrics: dict[str, Metric]
    preparation: Preparation

    @property
    def sides(self) -> int:
        return self.outcome.setup.sides

    @property
    def kinds(self) -> dict[str, MetricKind]:
        return {key: metric.kind for key, metric in self.metrics.items()}

    def columns(self) -> dict[str, Metric]:
        """The mean of each column of the table of games."""
        kinds = column_kinds(self.question)
        metrics = {}
        for name, column in column_names(self.question).items():
            mean = self.outcome[column] / (WHOLE_WIN if column.startswith("win_share_") else 1)
            metrics[name] = Metric(kinds[name], [mean], self.outcome.deals)
        return metrics

    def by_side(self, measure: Callable[[Outcome, int], Mean]) -> list[Mean]:
        return [measure(self.outcome, side) for side in range(self.sides)]

    def estimate(self, key: str) -> Estimate:
        return self.metrics[key].estimate() if key in self.metrics else NO_ESTIMATE

    def rule_effects(self) -> dict[str, float]:
        """How many times in a game each custom rule takes effect."""
        return {rule.name: self.metrics[f"rule_{rule.name}"].value for rule in self.question.rules.custom}


def measure(lab: Lab, question: Question, measuring: Measuring, with_skill: bool = True) -> Profile:
    played, has_new_weights = with_tuned_refitted(lab, question) if measuring.refits_tuned else (question, False)
    outcome, own = _play(lab, played, measuring.own_metrics)
    setup = outcome.setup
    deals = question.deals
    kinds = design_kinds(question)
    score = average(map(outcome.score, range(setup.seats)))
    spread = (outcome["squares"] / setup.seats - score * score) ** 0.5
    means = {
        "first_seat_win_share": outcome.win_share(0),
        **(_skill(lab, played) if with_skill and SKILL in kinds else {}),
        "ties": outcome["tie"],
        "length": outcome["turns"],
        "score_spread": spread,
        "comebacks": outcome["overtaken"] / outcome["led"],
        **{usage.key: outcome.usage(usage) for usage in setup.usages},
    }
    if setup.sides > 1:
        shares = [outcome.side_share(side) for side in range(setup.sides)]
        scores = [outcome.score(side) for side in range(setup.sides)]
        metrics = {
            FAIRNESS: Metric.of_gap(kinds[FAIRNESS], shares, deals),
            "lead_gap": Metric.of_gap(kinds["lead_gap"], scores, deals, spread.value),
        }
    else:
        metrics = {MEAN_SCORE: Metric(kinds[MEAN_SCORE], [score], deals, yardstick=spread.value)}
    metrics |= {key: Metric(kinds[key], [mean], deals) for key, mean in means.items() if key in kinds}
    return Profile(question, outcome, metrics | own, replace(_practice(lab, question), has_new_weights=has_new_weights))


def _play(lab: Lab, question: Question, own_metrics: Sequence[OwnMetric]) -> tuple[Outcome, dict[str, Metric]]:
    setup = question.setup()
    if not own_metrics:
        return lab.play([setup], question.seed, question.deals, _observe)[0], {}
    if question.deals > MAX_DEALS:
        raise InputError(f"A metric of your own gets the whole table of games, so it takes up to {MAX_DEALS:,} deals.")
    (results,) = lab.per_game([setup], question.seed, question.deals)
    outcome = Outcome(setup, question.deals)
    outcome.add(0, _observe(setup, results))
    games = as_frame(results)
    games.attrs.update(about(question).items())
    return outcome, {metric.name: metric.measure(games) for metric in own_metrics}


def _observe(setup: Setup, results: Results) -> Observations:
    squares = sum(np.square(results[f"score_{seat}"], dtype=np.int64) for seat in range(setup.seats))
    return {
        **every_column(setup, results),
        **half_time_leaders(results),
        "squares": np.asarray(squares),
    }


def _skill(lab: Lab, question: Question) -> dict[str, Mean]:
    """Each deal is played from every side, so fewer deals make as many games as the other metrics get."""
    setups = skill.skill_setups(question)
    deals = max(math.ceil(question.deals / len(setups)), min(question.deals, MIN_DEALS))
    label = lab.label
    lab.label = f"{label}, against careless play"
    share = challenger_share(lab.play(setups, question.seed, deals))
    lab.label = label
    return {SKILL: skill.rating(share, question.fair_share, deals * len(setups)), SKILL_DEPTH: share}


def _practice(lab: Lab, question: Question) -> Preparation:
    if lab.experts is None or not any(map(is_expert, question.players)):
        return Preparation()
    practised = lab.experts.practice_for(question.setup().configured)
    if practised is None:
        return Preparation()
    return Preparation(practised.games, self_taught_network=practised.network.checksum if practised.ladder else "")
