"""One or two settings taken over lists of values."""

import math
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from dominolab.analyses.cast import Cast
from dominolab.analyses.findings import NUMBER, SHARE, Chart, Column, Curves, Dots, Finding, HeatMap, Row, Table
from dominolab.analyses.findings.units import rounded_apart
from dominolab.analyses.findings.words import capital, listing, side_name, small, who
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab import notes
from dominolab.analyses.rule_lab.axes import Axes, Variant
from dominolab.analyses.rule_lab.judging import distance
from dominolab.analyses.rule_lab.limits import refuse_if_too_large
from dominolab.analyses.rule_lab.metrics import Kind, Metric, Profile, measure
from dominolab.analyses.stats.verdicts import NO_DIFFERENCE, Size
from dominolab.analyses.training.misfit import misfit_note
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.settings import show_settings, show_value

MAX_CELLS = 1000
PRESENT, AS_WRITTEN, FAIREST = "now", "as written", "fairest"
ALWAYS_SHOWN = ("seat_gap", "skill_depth")
LEADING = 3
SIDE_BY_SIDE = 5  # columns of figures


class _Extreme(NamedTuple):
    metric: Metric
    settings: Variant
    place: int  # in the sweep


@dataclass
class _Notes:
    """What is kept of the variants. Their profiles are too large to keep for a thousand."""

    variants: list[Row] = field(default_factory=list)  # a row for each variant
    figures: list[Row] = field(default_factory=list)  # a row for each variant and metric
    seat_columns: dict[str, Column] = field(default_factory=dict)
    kinds: dict[str, Kind] = field(default_factory=dict)
    lowest: dict[str, _Extreme] = field(default_factory=dict)
    highest: dict[str, _Extreme] = field(default_factory=dict)
    adapted: dict[str, bool] = field(default_factory=dict)  # by variant
    rule_effects: list[dict[str, float]] = field(default_factory=list)
    is_misfit: bool = False
    advice: str | None = None  # to retrain

    def add(self, settings: Variant, profile: Profile, is_present: bool, is_swept: bool) -> None:
        outcome = profile.outcome
        row: Row = _shown(settings) | {"variant": show_settings(settings), "mark": _present_mark(settings) * is_present}
        row |= {"retraining": profile.adaptation.sentence} if profile.adaptation else {}
        for side in range(outcome.setup.sides):
            name = capital(side_name(outcome.setup, side))
            for column, value in (
                (Column(f"side_share_{side}", f"{name}'s wins", SHARE), outcome.side_share(side).share(outcome.deals)),
                (Column(f"score_{side}", f"{name}'s score", NUMBER), outcome.score(side).estimate()),
            ):
                row[column.key], self.seat_columns[column.key] = value, column
        self.variants.append(row | {key: metric.estimate() for key, metric in profile.metrics.items()})
        for key, metric in profile.metrics.items():
            self.kinds[key] = self.kinds.get(key, metric.kind).shared_with(metric.kind)
        self.add_fit(settings, profile)
        self.rule_effects += [notes.rule_effects(profile)] * is_swept
        self.advice = self.advice or notes.advice(profile)
        self.is_misfit |= notes.is_misfit(profile)
        for key, metric in profile.metrics.items() if is_swept else ():
            about: Row = {"metric": key, "label": metric.kind.label, "unit": metric.kind.unit}
            self.figures.append(_shown(settings) | about | {"value": metric.estimate()})
            if not math.isnan(metric.value):
                here = _Extreme(metric, settings, len(self.variants))
                self.lowest[key] = min(self.lowest.get(key, here), here, key=lambda each: each.metric.value)
                self.highest[key] = max(self.highest.get(key, here), here, key=lambda each: each.metric.value)

    def add_fit(self, settings: Variant, profile: Profile) -> None:
        variant = show_settings(settings)
        self.adapted[variant] = self.adapted.get(variant, False) or profile.adapted

    def range_of(self, key: str) -> str:
        first, last = sorted((self.lowest[key], self.highest[key]), key=lambda each: each.place)
        start, end = rounded_apart(first.metric.value, last.metric.value, first.metric.kind.unit)
        return (
            f"{self.kinds[key].label}: from {start} at {show_settings(first.settings)} to {end} at "
            f"{show_settings(last.settings)}."
        )


def _present_mark(settings: Variant) -> str:
    """A custom rule's parameter has a dot in its name, and no value in the game as it stands."""
    return AS_WRITTEN if any("." in name for name in settings) else PRESENT


def _shown(settings: Variant) -> Row:
    return {name: value if type(value) is int else show_value(value) for name, value in settings.items()}


def _present(question: Question, grid: list[Variant]) -> Variant | None:
    """The values that the swept settings have now, unless only the sweep makes these rules playable.

    They are spelt as in the grid, where 0 for every seat may stand as 0,0,0.
    """
    try:
        now = {name: question.setup().resolved.value_of(name) for name in grid[0]}
    except InputError:
        return None
    return next((each for each in grid if not any(distance(now[name], each[name]) for name in now)), now)


def _confirmed(
    lab: Lab, question: Question, kept: _Notes, fairest: Variant, present: Variant | None, retrain: bool
) -> str:
    """The fairest of many is flattered, so it meets the present rules again on fresh deals."""
    named = show_settings(fairest)
    if present is None:
        return f"The fairest seats came with {named}."
    rules = "the present rules" if _present_mark(present) == PRESENT else f"the rule {AS_WRITTEN}"
    now = f"{rules} ({show_settings(present)})"
    if fairest == present:
        return f"None has fairer seats than {now}."
    lab.label, fresh = "The fairest, on fresh deals", question.reseeded("winner")
    before, after = (measure(lab, each, retrain, skill_depth=False) for each in (fresh, fresh.changed(fairest)))
    kept.add_fit(present, before)
    kept.add_fit(fairest, after)
    checked = f"fresh deals with {who(question)}"
    if after.metrics["seat_gap"].direction_from(before.metrics["seat_gap"], 1) < 0:
        found = f"On {checked} it is fairer than {now}: {notes.fairness(before, after)}"
    else:
        found = f"But on {checked} it is not clearly fairer than {now}"
    return f"The fairest is {named}, with the smallest gap in wins between the seats. {found}."


def _variants_table(kept: _Notes, axes: Axes, shown: list[str]) -> Table:
    kinds = {key: kept.kinds[key] for key in shown}
    names = list(axes)

    def chart(key: str) -> Chart:
        if len(names) == 2:
            across, down = sorted(names, key=lambda name: max(len(show_value(value)) for value in axes[name]))
            return HeatMap(kinds[key].label, key, across, down)
        is_number = all(type(row[names[0]]) is int for row in kept.variants)
        return Curves(kinds[key].label, key, names[0]) if is_number else Dots(kinds[key].label, key, names[0])

    columns = [Column("variant", "Rules"), *sorted(kept.seat_columns.values(), key=lambda column: column.unit != SHARE)]
    columns += [Column(key, kind.label, kind.unit) for key, kind in kinds.items()]
    columns += [Column("retraining", "After retraining")] * ("retraining" in kept.variants[0])
    breaks = ["score_0"] * (len(kept.seat_columns) > SIDE_BY_SIDE) + [*shown[::SIDE_BY_SIDE], "retraining"]
    return Table("variants", "Every variant", kept.variants, columns, [*map(chart, shown)], mark="mark", breaks=breaks)


def sweep(lab: Lab, cast: Cast, axes: Axes, retrain: bool) -> Finding:
    """The quick player plays every variant, and the lead judges the fairest."""
    question = cast.quick
    size, deals = math.prod(map(len, axes.values())), question.deals
    first = question.changed({name: values[0] for name, values in axes.items()})
    refuse_if_too_large(lab, [(first, size * deals)], size, MAX_CELLS, size * retrain)
    grid = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    variants = [question.changed(settings) for settings in grid]
    setups = [variant.setup() for variant in variants]  # refuses contradictions before any play
    present, kept = _present(question, grid), _Notes()
    for number, (settings, variant) in enumerate(zip(grid, variants, strict=True), 1):
        lab.label = f"Variant {number} of {size}"
        kept.add(settings, measure(lab, variant, retrain), settings == present, is_swept=True)
    if present and present not in grid:
        lab.label = "The present rules"
        kept.add(present, measure(lab, question, retrain), is_present=True, is_swept=False)

    comparisons = math.comb(size, 2) * len(kept.lowest)
    ends = {key: (kept.lowest[key].metric, kept.highest[key].metric) for key in kept.lowest}
    varying = [key for key, (low, high) in ends.items() if high.direction_from(low, comparisons) > 0]
    verdicts = {key: high.verdict_from(low, comparisons) for key, (low, high) in ends.items() if low.kind.more}
    custom = [f"rule_{rule.name}" for rule in question.rules.custom]  # they have sentences of their own
    noticed = [key for key in verdicts if verdicts[key].direction and key not in custom]
    noticed.sort(key=lambda key: (key not in ALWAYS_SHOWN, -verdicts[key].size))
    across = f"Across {size} variants, with {who(question)}"
    if noticed:
        labels = "; ".join(small(kept.kinds[key].label) for key in noticed[:LEADING])
        sentences = [f"{across}, these change{' most' * (len(noticed) > LEADING)}: {labels}."]
    else:
        sentences = [f"{across}, there is {NO_DIFFERENCE} that players would notice."]
    fairest = kept.lowest["seat_gap"].settings if "seat_gap" in noticed else None
    if fairest:
        row = kept.variants[grid.index(fairest)]
        row["mark"] = listing(filter(None, (str(row["mark"]), FAIREST)))
        sentences.insert(0, _confirmed(lab, cast.lead, kept, fairest, present, retrain))
    elif verdicts["seat_gap"].size == Size.NEGLIGIBLE:
        sentences.append("The seats are about as fair in one variant as in another.")
    else:
        sentences.append("No variant has clearly fairer seats than another.")
    sentences += map(kept.range_of, noticed)
    worded_for = min(variants, key=lambda variant: variant.rules.is_match())  # a match only if every one is
    sentences += notes.effect_sentences(worded_for, *kept.rule_effects)
    if len({setup.sides for setup in setups}) > 1:
        sentences.append("The variants have different numbers of sides, so these figures do not mean the same in each.")
    if custom:
        added = listing(rule.name for rule in question.rules.custom)
        sentences.append(f"Every variant has {added}. To set one against the standard game, use “dominolab compare”.")
    return Finding(
        "sweep",
        f"What does {' with '.join(axes)} do?",
        [
            *sentences,
            *filter(None, [misfit_note("tuned") if kept.is_misfit else kept.advice]),
            notes.retraining_note(retrain, kept.adapted.values()),
        ],
        [
            _variants_table(kept, axes, list(dict.fromkeys([*ALWAYS_SHOWN, *noticed, *custom]))),
            Table("sweep", "Every figure", [row | {"varies": row["metric"] in varying} for row in kept.figures]),
        ],
        f"Each of {size} variants plays the same {deals:,} deals, with {who(question)}. A range is stated only if it "
        "is large enough to notice, and its ends differ after allowing for every pair of variants and every figure. "
        "The ends are picked from many, so confirm a favourite with “dominolab compare” and another seed.",
        first,
        details={
            "vary": {name: [show_value(value) for value in values] for name, values in axes.items()},
            "retrained": retrain,
            "adapted": any(kept.adapted.values()),
            "fairest": fairest,
        },
    )
