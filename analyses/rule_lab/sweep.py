"""One or two settings taken over lists of values, and the variant to choose."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.axes import Axes, Variant, distance
from dominolab.analyses.rule_lab.compare import Comparison
from dominolab.analyses.rule_lab.limits import Work, refuse_if_too_large
from dominolab.analyses.rule_lab.metrics import COMMON_KINDS, FAIRNESS, SKILL, Metric
from dominolab.analyses.rule_lab.profiles import Preparation, Profile, measure
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.outcomes import Outcome
from dominolab.analyses.stats.verdicts import Judged
from dominolab.sim.errors import InputError

MAX_VARIANTS = 1000
MAX_UNSCREENED = 8  # `expert` may have to practise each variant, so a larger sweep is screened
MAX_JUDGED = 14  # of a screened sweep
PRIORITIES = (FAIRNESS, SKILL, "ties")  # in choosing a variant


@dataclass(frozen=True)
class Summary:
    """What is kept of a variant. Whole profiles are too large to keep for a thousand."""

    settings: Variant
    question: Question
    figures: dict[str, Estimate]
    shares: list[Estimate]  # of the wins, by side
    scores: list[Estimate]
    rule_effects: dict[str, float]
    preparation: Preparation

    @classmethod
    def of(cls, settings: Variant, profile: Profile) -> "Summary":
        return cls(
            settings,
            profile.question,
            {key: metric.estimate() for key, metric in profile.metrics.items()},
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
class Sweep:
    question: Question  # the present rules, with the players that give the verdicts
    axes: Axes
    grid: list[Variant]
    present: Variant | None  # None if only the swept values make the rules playable
    judged: list[Summary]  # in the order of the grid, and then the present rules if they lie outside it
    screened: list[Summary]  # every variant as the quick player plays it; empty if nothing was screened
    ranges: dict[str, Range]  # over the judged variants of the grid
    best: Variant  # as it looked in the sweep
    confirmation: Comparison | None  # the present rules and the best on fresh deals, if they differ

    @property
    def choice(self) -> Variant | None:
        """The best variant if it stood up, and otherwise the present rules."""
        if self.present is None:
            return self.best if self.ranges[FAIRNESS].difference.verdict.direction else None
        if self.confirmation is None:
            return self.present
        merits = (self.confirmation.merit(key) for key in PRIORITIES if key in self.confirmation.changes)
        return self.best if next(filter(None, merits), 0) > 0 else self.present


@dataclass
class _Tally:
    """Plays variants, and keeps their summaries and the extremes of each metric."""

    lab: Lab
    question: Question
    refit_tuned: bool
    summaries: list[Summary] = field(default_factory=list)
    lowest: dict[str, Extreme] = field(default_factory=dict)
    highest: dict[str, Extreme] = field(default_factory=dict)

    def has(self, settings: Variant) -> bool:
        return any(summary.settings == settings for summary in self.summaries)

    def play(self, settings: Variant, label: str, is_swept: bool = True) -> None:
        self.lab.label = label
        profile = measure(self.lab, self.question.changed(settings), self.refit_tuned)
        self.summaries.append(Summary.of(settings, profile))
        if not is_swept:
            return
        for key, metric in profile.metrics.items():
            if math.isnan(metric.value):
                continue
            if key not in self.lowest or metric.value < self.lowest[key].metric.value:
                self.lowest[key] = Extreme(settings, metric)
            if key not in self.highest or metric.value > self.highest[key].metric.value:
                self.highest[key] = Extreme(settings, metric)

    def play_all(self, variants: list[Variant], label: str) -> None:
        for number, settings in enumerate(variants, 1):
            self.play(settings, f"{label} {number} of {len(variants)}")

    def ranges(self) -> dict[str, Range]:
        """The ends are picked from many, so their difference allows for every pair of variants and every metric."""
        comparisons = math.comb(len(self.summaries), 2) * len(self.lowest)
        return {
            key: Range(low, self.highest[key], self.highest[key].metric.judged_against(low.metric, comparisons))
            for key, low in self.lowest.items()
        }


def sweep(lab: Lab, question: Question, axes: Axes, screener: Question | None, refit_tuned: bool = False) -> Sweep:
    """`screener` is the question with quicker players, who may narrow a large sweep down."""
    size = math.prod(map(len, axes.values()))
    screener = screener if size > MAX_UNSCREENED else None
    first = {name: values[0] for name, values in axes.items()}
    work = [Work(question.changed(first), (MAX_JUDGED if screener else size) * question.deals)]
    if screener:
        work.append(Work(screener.changed(first), size * screener.deals))
    refuse_if_too_large(lab, work, size, MAX_VARIANTS, refit_tuned)

    grid = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    for settings in grid:
        question.changed(settings).setup()  # refuses contradictions before any play
    present = _present(question, grid)

    tally, screened = _Tally(lab, question, refit_tuned), []
    if screener:
        screen = _Tally(lab, screener, refit_tuned=False)
        screen.play_all(grid, "Screening variant")
        screened = screen.summaries
        _judge_the_promising(tally, screen, axes, present if present in grid else None)
    else:
        tally.play_all(grid, "Variant")
    ranges = tally.ranges()
    judged = sorted(tally.summaries, key=lambda summary: grid.index(summary.settings))
    if present and present not in grid:
        tally.play(present, "The present rules", is_swept=False)
        judged.append(tally.summaries[-1])

    best = choose(judged, present, {key: ranges[key].lowest.metric.scale().slight for key in PRIORITIES})
    confirmation = _confirm(lab, question, best, refit_tuned) if present and best != present else None
    return Sweep(question, axes, grid, present, judged, screened, ranges, best, confirmation)


def choose(variants: list[Summary], present: Variant | None, noticeable: dict[str, float]) -> Variant:
    """The best variant by the first priority on which the present rules are noticeably worse, or else those rules.

    A variant that is noticeably worse than the best on one priority is not considered for the later ones.
    """
    for key in PRIORITIES:
        merits = [COMMON_KINDS[key].better * variant.figures[key].mean for variant in variants]
        best = variants[merits.index(max(merits))]
        variants = [each for each, merit in zip(variants, merits, strict=True) if max(merits) - merit < noticeable[key]]
        if all(variant.settings != present for variant in variants):
            return best.settings
    assert present is not None
    return present


def _present(question: Question, grid: list[Variant]) -> Variant | None:
    """The values that the swept settings have now. They are spelt as in the grid, where 0 may stand as 0,0,0."""
    try:
        now = {name: question.setup().resolved.value_of(name) for name in grid[0]}
    except InputError:
        return None
    return next((each for each in grid if not any(distance(now[name], each[name]) for name in now)), now)


def _judge_the_promising(tally: _Tally, screen: _Tally, axes: Axes, present: Variant | None) -> None:
    """Play the corners of the grid, the present rules and the screen's best, and then move towards fairer seats."""
    ends = [(values[0], values[-1]) for values in axes.values()]
    corners = [dict(zip(axes, values, strict=True)) for values in product(*ends)]
    best = [screen.lowest[FAIRNESS].settings, screen.highest[SKILL].settings]
    waiting = [*corners, *([present] if present else []), *best]
    while waiting:
        for settings in waiting:
            if not tally.has(settings) and len(tally.summaries) < MAX_JUDGED:
                tally.play(settings, f"Judging promising variant {len(tally.summaries) + 1}")
        if len(tally.summaries) == MAX_JUDGED:
            return
        waiting = [each for each in _neighbours(tally.lowest[FAIRNESS].settings, axes) if not tally.has(each)]


def _neighbours(settings: Variant, axes: Axes) -> Iterable[Variant]:
    for name, values in axes.items():
        place = values.index(settings[name])
        for other in (place - 1, place + 1):
            if 0 <= other < len(values):
                yield settings | {name: values[other]}


def _confirm(lab: Lab, question: Question, best: Variant, refit_tuned: bool) -> Comparison:
    """The best of many is flattered, so it meets the present rules again on fresh deals."""
    lab.label = "The best variant, on fresh deals"
    fresh = question.reseeded("winner")
    return Comparison(measure(lab, fresh, refit_tuned), measure(lab, fresh.changed(best), refit_tuned))
