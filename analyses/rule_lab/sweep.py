"""One or two settings taken over lists of values, at one size of table or several, and the variant to choose."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.axes import Axes, Variant, distance
from dominolab.analyses.rule_lab.compare import Comparison, compare
from dominolab.analyses.rule_lab.metrics import COMMON_KINDS, FAIRNESS, SKILL, Metric, MetricKind
from dominolab.analyses.rule_lab.profiles import Measuring, Preparation, Profile, measure
from dominolab.analyses.rule_lab.space import every_combination
from dominolab.analyses.rule_lab.table_sizes import check_playable
from dominolab.analyses.rule_lab.workload import Workload, seconds_to_measure, seconds_to_practise
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.outcomes import Outcome
from dominolab.analyses.stats.verdicts import Judged
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.table_sizes import size_and_setting

MAX_VARIANTS = 1000
MAX_UNSCREENED = 8  # `expert` may have to practise each variant, so a larger sweep is screened
MAX_JUDGED = 14  # of a screened sweep
PRIORITIES = (FAIRNESS, SKILL, "ties")  # in choosing a variant


@dataclass(frozen=True)
class VariantSummary:
    """What is kept of a variant at one size of table. Whole profiles are too large to keep for a thousand."""

    settings: Variant
    question: Question
    figures: dict[str, Estimate]
    kinds: dict[str, MetricKind]
    shares: list[Estimate]  # of the wins, by side
    scores: list[Estimate]
    rule_effects: dict[str, float]
    preparation: Preparation

    @classmethod
    def of(cls, settings: Variant, profile: Profile) -> "VariantSummary":
        return cls(
            settings,
            profile.question,
            {key: metric.estimate() for key, metric in profile.metrics.items()},
            profile.kinds,
            [share.share(profile.outcome.deals) for share in profile.by_side(Outcome.side_share)],
            [score.estimate() for score in profile.by_side(Outcome.score)],
            profile.rule_effects(),
            profile.preparation,
        )


class Extreme(NamedTuple):
    settings: Variant
    metric: Metric


@dataclass(frozen=True)
class Range:
    """How far one metric goes over the variants."""

    lowest: Extreme
    highest: Extreme
    difference: Judged


@dataclass(frozen=True)
class SweepAtSize:
    question: Question  # the present rules, with the players that give the verdicts
    judged: list[VariantSummary]  # in the order of the grid, and then the present rules if they lie outside it
    screened: list[VariantSummary]  # every variant as the quick player plays it; empty if nothing was screened
    ranges: dict[str, Range]  # over the judged variants of the grid


@dataclass(frozen=True)
class Sweep:
    axes: Axes
    grid: list[Variant]
    # None if only the swept values make the rules playable, and empty if the present values differ with the size.
    present: Variant | None
    sizes: list[SweepAtSize]
    best: Variant  # as it looked in the sweep
    confirmations: list[Comparison]  # at each size, the present rules and the best on fresh deals; none if they are one

    @property
    def deciding_merits(self) -> list[int]:
        """At each size, whether the best was better or worse on the first priority on which it differed at all."""
        for key in PRIORITIES:
            merits = [each.merit(key) if key in each.changes else 0 for each in self.confirmations]
            if any(merits):
                return merits
        return []

    @property
    def choice(self) -> Variant | None:
        """The best variant if it stood up, and otherwise the present rules."""
        if self.present is None:
            fairness = [size.ranges[FAIRNESS] for size in self.sizes if FAIRNESS in size.ranges]
            return self.best if any(each.difference.verdict.direction for each in fairness) else None
        return self.best if self.deciding_merits and min(self.deciding_merits) >= 0 else self.present


@dataclass
class _Results:
    """The summaries of the variants that have been played at one size, and the extremes of each metric."""

    summaries: list[VariantSummary] = field(default_factory=list)
    lowest: dict[str, Extreme] = field(default_factory=dict)
    highest: dict[str, Extreme] = field(default_factory=dict)

    def add(self, settings: Variant, profile: Profile) -> None:
        self.summaries.append(VariantSummary.of(settings, profile))
        for key, metric in profile.metrics.items():
            if math.isnan(metric.value):
                continue
            if key not in self.lowest or metric.value < self.lowest[key].metric.value:
                self.lowest[key] = Extreme(settings, metric)
            if key not in self.highest or metric.value > self.highest[key].metric.value:
                self.highest[key] = Extreme(settings, metric)

    def ranges(self) -> dict[str, Range]:
        """The ends are picked from many, so their difference allows for every pair of variants and every metric."""
        comparisons = math.comb(len(self.summaries), 2) * len(self.lowest)
        return {
            key: Range(low, self.highest[key], self.highest[key].metric.judged_against(low.metric, comparisons))
            for key, low in self.lowest.items()
        }


class _Sweeper:
    """Plays variants at every size."""

    def __init__(self, lab: Lab, questions: Sequence[Question], measuring: Measuring) -> None:
        self._lab = lab
        self._questions = questions
        self._measuring = measuring
        self.played: list[Variant] = []
        self.by_size = [_Results() for _ in questions]

    def play(self, settings: Variant, label: str) -> None:
        self.played.append(settings)
        for question, results in zip(self._questions, self.by_size, strict=True):
            self._lab.label = f"{label}, {len(question.players)} players" if len(self._questions) > 1 else label
            results.add(settings, measure(self._lab, question.changed(settings), self._measuring))

    def play_all(self, variants: list[Variant], label: str) -> None:
        for number, settings in enumerate(variants, 1):
            self.play(settings, f"{label} {number} of {len(variants)}")

    def best_by(self, key: str) -> Variant:
        """The variant that is best on one of the priorities, added up over the sizes that have it."""

        def merit(place: int) -> float:
            figures = (results.summaries[place].figures for results in self.by_size)
            return sum(COMMON_KINDS[key].better * each[key].mean for each in figures if key in each)

        return self.played[max(range(len(self.played)), key=merit)]


def _is_screened(axes: Axes, screeners: Sequence[Question] | None) -> bool:
    return screeners is not None and math.prod(map(len, axes.values())) > MAX_UNSCREENED


def workload(
    lab: Lab, questions: Sequence[Question], screeners: Sequence[Question] | None, axes: Axes, measuring: Measuring
) -> Workload:
    size = math.prod(map(len, axes.values()))
    first: Variant = {name: values[0] for name, values in axes.items()}
    check_playable([question.changed(first) for question in questions])
    judged = min(size, MAX_JUDGED) if _is_screened(axes, screeners) else size
    seconds = (judged + 2) * sum(seconds_to_measure(lab, each.changed(first), measuring) for each in questions)
    if screeners and _is_screened(axes, screeners):
        quickly = measuring.for_screening()
        seconds += size * sum(seconds_to_measure(lab, each.changed(first), quickly) for each in screeners)
    examples = list(islice(every_combination(axes), MAX_VARIANTS))
    practice = sum(seconds_to_practise(lab, question, examples, judged) for question in questions)
    return Workload(size, MAX_VARIANTS, seconds, practice)


def sweep(
    lab: Lab, questions: Sequence[Question], screeners: Sequence[Question] | None, axes: Axes, measuring: Measuring
) -> Sweep:
    """`screeners` are the questions with quicker players, who may narrow a large sweep down."""
    grid = list(every_combination(axes))
    for settings in grid:
        check_playable([question.changed(settings) for question in questions])
    present = _present(questions, grid)

    judge = _Sweeper(lab, questions, measuring)
    screen = _Sweeper(lab, screeners or questions, measuring.for_screening())
    if _is_screened(axes, screeners):
        screen.play_all(grid, "Screening variant")
        _judge_the_promising(judge, screen, axes, present if present in grid else None)
    else:
        judge.play_all(grid, "Variant")
    ranges = [results.ranges() for results in judge.by_size]
    if present is not None and present not in grid:
        judge.play(present, "The present rules")
    order = [*grid, present]
    sizes = [
        SweepAtSize(
            question, sorted(judged.summaries, key=lambda it: order.index(it.settings)), rough.summaries, extent
        )
        for question, judged, rough, extent in zip(questions, judge.by_size, screen.by_size, ranges, strict=True)
    ]

    noticeable = [{key: each[key].lowest.metric.scale().slight for key in PRIORITIES if key in each} for each in ranges]
    best = choose(list(zip(*(size.judged for size in sizes), strict=True)), present, noticeable)
    confirmations = []
    if present is not None and best != present:  # the best of many is flattered, so it is measured again
        for fresh in (question.reseeded("winner") for question in questions):
            confirmations.append(compare(lab, fresh, fresh.changed(best), measuring))
    return Sweep(axes, grid, present, sizes, best, confirmations)


def choose(
    variants: Sequence[Sequence[VariantSummary]], present: Variant | None, noticeable: Sequence[Mapping[str, float]]
) -> Variant:
    """The best variant by the first priority on which the present rules are noticeably worse, or else those rules.

    Each variant has a summary for each size, and `noticeable` has each size's smallest change that matters. To be the
    best, a variant must be noticeably worse than the present rules at no size. One that is noticeably worse than the
    best at any size is not considered for the later priorities.
    """
    merits = {
        place: {
            key: [
                COMMON_KINDS[key].better * summary.figures[key].mean / slight[key]
                for summary, slight in zip(by_size, noticeable, strict=True)
                if key in slight
            ]
            for key in PRIORITIES
        }
        for place, by_size in enumerate(variants)
    }
    settings = [by_size[0].settings for by_size in variants]
    now = settings.index(present) if present in settings else None
    left = list(merits)
    for key in PRIORITIES:
        if now is not None:
            left = [place for place in left if _keeps_up(merits[place][key], merits[now][key])]
        best = max(left, key=lambda place: sum(merits[place][key]))
        left = [place for place in left if _keeps_up(merits[place][key], merits[best][key])]
        if now not in left:
            return settings[best]
    assert present is not None
    return present


def _keeps_up(merits: Sequence[float], rivals: Sequence[float]) -> bool:
    """Whether a variant is nowhere noticeably worse than a rival. The merits are in units of what is noticeable."""
    return all(rival - merit < 1 for merit, rival in zip(merits, rivals, strict=True))


def _present(questions: Sequence[Question], grid: list[Variant]) -> Variant | None:
    """The values that the swept settings have now. They are spelt as in the grid, where 0 may stand as 0,0,0."""
    try:
        rules = {len(question.players): question.setup().resolved for question in questions}
    except InputError:
        return None
    now: Variant = {}
    for name in grid[0]:
        size, setting = size_and_setting(name)
        values = [each.value_of(setting) for seats, each in rules.items() if size in (None, seats)]
        if any(value != values[0] for value in values):
            return {}
        now[name] = values[0]
    return next((each for each in grid if not any(distance(now[name], each[name]) for name in now)), now)


def _judge_the_promising(judge: _Sweeper, screen: _Sweeper, axes: Axes, present: Variant | None) -> None:
    """Play the corners of the grid, the present rules and the screen's best, and then move towards fairer seats."""
    corners = every_combination({name: [values[0], values[-1]] for name, values in axes.items()})
    waiting = [*corners, *([present] if present else []), screen.best_by(FAIRNESS), screen.best_by(SKILL)]
    while waiting:
        for settings in waiting:
            if settings not in judge.played and len(judge.played) < MAX_JUDGED:
                judge.play(settings, f"Judging promising variant {len(judge.played) + 1}")
        if len(judge.played) == MAX_JUDGED:
            return
        waiting = [each for each in _neighbours(judge.best_by(FAIRNESS), axes) if each not in judge.played]


def _neighbours(settings: Variant, axes: Axes) -> Iterable[Variant]:
    for name, values in axes.items():
        place = values.index(settings[name])
        for other in (place - 1, place + 1):
            if 0 <= other < len(values):
                yield settings | {name: values[other]}
