"""The design metrics: the figures by which one set of rules is judged against another."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dominolab.analyses.findings import NUMBER, SHARE, rounded, usage_unit
from dominolab.analyses.findings.words import small
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import MIN_DEALS, NO_ESTIMATE, Estimate, Mean, average
from dominolab.analyses.stats.outcomes import Observations, Outcome, challenger_share, every_column
from dominolab.analyses.stats.verdicts import WINS, Scale, Size, Verdict, judge
from dominolab.analyses.training.adapting import Adaptation, adapt
from dominolab.sim.core.arena import Arena
from dominolab.sim.core.game import Usage
from dominolab.sim.core.results import WHOLE_WIN, Results
from dominolab.sim.core.spelling import ORDINALS
from dominolab.sim.running.setup import Setup


@dataclass(frozen=True)
class Kind:
    """What a metric is called, and what a change in it means."""

    label: str
    unit: str
    more: str = ""  # completes "it gives ..."; empty where another metric tells the same
    less: str = ""
    scale: Scale = WINS  # for a number, as a part of its value or of the metric's yardstick
    better: int = 0  # +1 if designers want it higher, -1 if lower

    def shared_with(self, other: "Kind") -> "Kind":
        """Without what is true of only one set of rules, such as the price in "1st slot (price 0)"."""
        if self.label == other.label:
            return self
        label, more, less = (text.partition(" (")[0] for text in (self.label, self.more, self.less))
        return replace(self, label=label, more=more, less=less)


COMMON_METRICS = {
    "seat_gap": Kind(
        "Gap in wins between the best and worst seats", SHARE, "less fair seats", "fairer seats", Scale(0.03, 0.1), -1
    ),
    # As parts of the spread of scores, these open about the same gaps in wins as those above.
    "lead_gap": Kind("Gap in points between the best and worst seats", NUMBER, scale=Scale(0.05, 0.18)),
    "first_seat_win_share": Kind("The first seat's wins", SHARE),
    "skill_depth": Kind(
        "Wins of tuned against greedy (skill)", SHARE, "more reward for skill", "less reward for skill", better=1
    ),
    "ties": Kind("Games with tied scores", SHARE, "more ties", "fewer ties", Scale(0.01, 0.03), -1),
    "length": Kind("Turns in a game", NUMBER, "longer games", "shorter games", Scale(0.03, 0.15)),
    "score_spread": Kind(
        "Spread of scores", NUMBER, "a wider spread of scores", "a narrower spread of scores", Scale(0.05, 0.2)
    ),
    "comebacks": Kind("Half-time leaders who lose", SHARE, "more comebacks", "fewer comebacks"),
}
WITH_PARTNERS = {
    "seat_gap": "Gap in wins between the sides",
    "lead_gap": "Gap in points between the sides",
    "first_seat_win_share": "The first seat's half of its side's wins",
}
DEPENDS_ON_SIDES = ("seat_gap", "lead_gap", "skill_depth", "ties", "comebacks")  # so teams change their meaning
IN_DOUBT = 3  # standard errors within which another pair of seats may be the one that is furthest apart


@dataclass(frozen=True)
class Metric:
    """The largest of some means. Only a gap has several: one for each pair of seats that may be furthest apart."""

    kind: Kind
    means: Sequence[Mean]
    deals: int
    pairs: int = 0  # of seats, if it is a gap
    yardstick: float = 0.0  # what a change is set against, if not the value itself

    @property
    def value(self) -> float:
        return max(mean.value for mean in self.means)

    def estimate(self) -> Estimate:
        if not self.pairs:
            return self.means[0].share(self.deals) if self.kind.unit == SHARE else self.means[0].estimate()
        mean, low, high = map(max, zip(*(mean.estimate(self.pairs) for mean in self.means), strict=True))
        return Estimate(mean, max(low, 0.0), high)

    def change_from(self, before: "Metric", comparisons: int = 1) -> Estimate:
        """Near fairness it is not known which seat is ahead, so the interval holds for each that may be."""
        comparisons *= math.ceil(max(len(self.means), len(before.means)) / 2)
        changes = np.array([[(new - old).estimate(comparisons) for old in before.means] for new in self.means])
        mean, low, high = changes[..., 0], changes[..., 1], changes[..., 2]
        return Estimate(float(mean.max(0).min()), float(low.max(0).min()), float(high.min(1).max()))

    def direction_from(self, before: "Metric", comparisons: int) -> int:
        _, low, high = self.change_from(before, comparisons)
        return 0 if self.deals < MIN_DEALS else 1 if low > 0 else -1 if high < 0 else 0

    def scale(self) -> Scale:
        size = max(self.yardstick or abs(self.value), 0.1)
        return self.kind.scale if self.kind.unit == SHARE else self.kind.scale.times(size)

    def verdict_from(self, before: "Metric", comparisons: int) -> Verdict:
        if self.deals < MIN_DEALS:
            return Verdict(Size.UNKNOWN, 0)
        return judge(self.change_from(before), before.scale(), self.direction_from(before, comparisons) != 0)


def _gap(kind: Kind, by_side: list[Mean], deals: int, yardstick: float = 0.0) -> Metric:
    differences = [a - b for a in by_side for b in by_side if a is not b]
    top = max(differences, key=lambda each: each.value)
    rivals = [each for each in differences if (top - each).value < IN_DOUBT * (top - each).standard_error]
    return Metric(kind, [top, *rivals], deals, math.comb(len(by_side), 2), yardstick)


def _usage_kind(usage: Usage) -> Kind:
    things = small(usage.label)
    scale = Scale(0.01, 0.05) if usage.is_share else Scale(0.1, 0.5)
    return Kind(usage.label, usage_unit(usage), f"more {things}", f"fewer {things}", scale)


def design_kinds(question: Question) -> dict[str, Kind]:
    """The metrics that the rule lab shows for these rules."""
    seats, kinds = len(question.players), dict(COMMON_METRICS)
    if question.rules.sides(seats) < seats:
        kinds |= {key: replace(kinds[key], label=label) for key, label in WITH_PARTNERS.items()}
    if question.rules.is_match():
        kinds["length"] = replace(kinds["length"], label="Turns in a game (a whole match)")
    if (sides := question.rules.sides(seats)) > 2:
        label = f"Wins of tuned against greedy (skill; {rounded(1 / sides, SHARE)} is level)"
        kinds["skill_depth"] = replace(kinds["skill_depth"], label=label)
    return kinds | {usage.key: _usage_kind(usage) for usage in Arena(question.game, question.rules, seats).usages}


def column_kinds(question: Question) -> dict[str, tuple[str, Kind]]:
    """The columns of the table of games, by the names that goals have for their means."""
    setup, taken = question.setup(), design_kinds(question)
    kinds = {name: Kind(f"{name} in an average game", NUMBER) for name in setup.columns}
    kinds["tie"] = COMMON_METRICS["ties"]
    for seat, ordinal in enumerate(ORDINALS[: setup.seats]):
        kinds[f"score_{seat}"] = Kind(f"The {ordinal} seat's mean score", NUMBER)
        kinds[f"win_share_{seat}"] = Kind(f"The {ordinal} seat's wins", SHARE)
    return {f"{name}_per_game" if name in taken else name: (name, kind) for name, kind in kinds.items()}


@dataclass(frozen=True)
class Profile:
    """How one set of rules plays."""

    question: Question
    outcome: Outcome
    metrics: dict[str, Metric]
    adaptation: Adaptation | None

    @property
    def adapted(self) -> bool:
        """Whether any new fit was kept."""
        return self.adaptation is not None and self.adaptation.adapted

    def columns(self) -> dict[str, Metric]:
        def mean(column: str) -> Mean:
            return self.outcome[column] / (WHOLE_WIN if column.startswith("win_share_") else 1)

        named = column_kinds(self.question).items()
        return {key: Metric(kind, [mean(column)], self.outcome.deals) for key, (column, kind) in named}

    def by_side(self, measure: Callable[[Outcome, int], Mean]) -> list[Mean]:
        return [measure(self.outcome, side) for side in range(self.outcome.setup.sides)]

    def best_share(self) -> float:
        return max(share.value for share in self.by_side(Outcome.side_share))

    def estimate(self, key: str) -> Estimate:
        return self.metrics[key].estimate() if key in self.metrics else NO_ESTIMATE


def _observe(setup: Setup, results: Results) -> Observations:
    led = results["half_time_lead"] > 0
    squares = sum(np.square(results[f"score_{seat}"], dtype=np.int64) for seat in range(setup.seats))
    return {
        **every_column(setup, results),
        "led": led,
        "overtaken": led & (results["comeback"] > 0),
        "squares": np.asarray(squares),
    }


def measure(lab: Lab, question: Question, retrain: bool, skill_depth: bool = True) -> Profile:
    tuned, played, deals, adaptation = question.player("tuned"), question, question.deals, None
    if retrain:
        label = lab.label
        adaptation = adapt(lab, question, [tuned, *question.players])
        lab.label, tuned, played = label, adaptation.players[0], question.seated(adaptation.players[1:])
    setup, kinds = played.setup(), design_kinds(question)
    duels = played.challenges(tuned, question.player("greedy")) if skill_depth else []
    outcome, *challenges = lab.play([setup, *duels], question.seed, deals, _observe)
    sides, score = range(setup.sides), average(map(outcome.score, range(setup.seats)))
    means = {
        "first_seat_win_share": outcome.win_share(0),
        **({"skill_depth": challenger_share(challenges)} if challenges else {}),
        "ties": outcome["tie"],
        "length": outcome["turns"],
        "score_spread": (outcome["squares"] / setup.seats - score * score) ** 0.5,
        "comebacks": outcome["overtaken"] / outcome["led"],
        **{usage.key: outcome.usage(usage) for usage in setup.usages},
    }
    metrics = {
        "seat_gap": _gap(kinds["seat_gap"], [outcome.side_share(side) for side in sides], deals),
        "lead_gap": _gap(
            kinds["lead_gap"], [outcome.score(side) for side in sides], deals, means["score_spread"].value
        ),
        **{key: Metric(kinds[key], [mean], deals) for key, mean in means.items()},
    }
    return Profile(question, outcome, metrics, adaptation)
