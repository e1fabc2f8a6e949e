"""One or two settings taken over lists of values."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from dominolab.analyses.findings import NO_DIFFERENCE, Finding, show, table
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.compare import change_verdict
from dominolab.analyses.rule_lab.limits import refuse_if_too_large
from dominolab.analyses.rule_lab.metrics import Metric, measure, retraining_note
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.training.misfit import misfit_note, tuned_loses
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.settings import Rules, show_settings, show_value
from dominolab.sim.inputs.textfiles import plain, plain_keys

MAX_CELLS = 1000

Axes = dict[str, list[Any]]


class Extreme(NamedTuple):
    value: Estimate
    metric: Metric
    settings: dict[str, Any]


def listed_values(rules: Rules, name: str, values: Any) -> list[Any]:
    """A setting's values from a list, or from text such as "0/1/2" or "0..2", each checked."""
    if isinstance(values, str):
        # A slash also divides a path, so files are split only after their extension.
        divider = r"(?i)(?:(?<=\.csv)|(?<=\.tsv)|(?<=\.txt)|(?<=none))/" if rules.allowed(name).is_file else "/"
        pieces = re.split(divider, values)
        values = []
        for piece in pieces:
            span = re.fullmatch(r"(-?\d{1,4})\s*\.\.\.?\s*(-?\d{1,4})", plain(piece))
            values += range(int(span[1]), int(span[2]) + 1) if span else [piece]
    if not isinstance(values, Sequence):
        values = [values]
    takes_a_list = isinstance(type(rules).model_fields[name].default, tuple)
    if takes_a_list and len(values) > 1 and all(isinstance(value, int) for value in values):
        raise InputError(f"{name} is itself a list, so list the lists to try, as in [[0, 1, 2], [1, 1, 2]].")
    if not values:
        raise InputError(f"{name} has no values to try.")
    return list(dict.fromkeys(getattr(rules.changed({name: value}), name) for value in values))


def axes_of(rules: Rules, vary: Mapping[str, Any]) -> Axes:
    if not 1 <= len(vary) <= 2:
        raise InputError(f"A sweep varies one or two settings, as in --vary hand_size=2/3/4, not {len(vary)}.")
    axes = {}
    for name, values in plain_keys(dict(vary)).items():
        rules.allowed(name)
        is_one_text = isinstance(values, str) and "/" not in values and ".." not in values
        axes[name] = [] if is_one_text else listed_values(rules, name, values)
        if len(axes[name]) < 2:
            raise InputError(f"Give {name} two or more values to sweep, divided by slashes, as in 3/5/10 or 0,1/1,2.")
    return axes


def sweep(lab: Lab, question: Question, axes: Axes, retrain: bool) -> Finding:
    size, deals = math.prod(map(len, axes.values())), question.deals
    grid = (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))
    first = question.changed({name: values[0] for name, values in axes.items()})
    refuse_if_too_large(lab, first, size, MAX_CELLS, size * deals, size * retrain)
    cells = [(settings, question.changed(settings)) for settings in grid]
    for _, cell in cells:
        cell.setup()  # refuses contradictory settings before any game is played

    rows: list[dict[str, Any]] = []
    lowest: dict[str, Extreme] = {}
    highest: dict[str, Extreme] = {}
    is_misfit = False
    for number, (settings, cell) in enumerate(cells, 1):
        lab.label = f"Variant {number} of {size}"
        shown = {name: value if type(value) is int else show_value(value) for name, value in settings.items()}
        metrics = measure(lab, cell, retrain)
        is_misfit |= tuned_loses(cell, metrics["skill_depth"].mean)
        for key, metric in metrics.items():
            value = metric.estimate(key, deals)
            rows.append(shown | {"metric": key, "label": metric.label, "unit": metric.unit, "value": value})
            if not math.isnan(value.mean):
                here = Extreme(value, metric, settings)
                lowest[key] = min(lowest.get(key, here), here, key=lambda each: each.value.mean)
                highest[key] = max(highest.get(key, here), here, key=lambda each: each.value.mean)

    comparisons = math.comb(size, 2) * len(lowest)
    varying = [key for key in lowest if change_verdict(lowest[key].metric, highest[key].metric, comparisons) == "rises"]
    found = f"{len(varying)} of {len(lowest)} metrics clearly vary" if varying else f"there is {NO_DIFFERENCE}"
    sentences = [f"Across {size} variants, {found}.", *(_range(lowest[key], highest[key]) for key in varying)]
    if len({cell.setup().sides for _, cell in cells}) > 1:
        sentences.append("The variants have different numbers of sides, so these figures do not mean the same in each.")
    return Finding(
        "sweep",
        f"What does {' with '.join(axes)} do?",
        [*sentences, *misfit_note(is_misfit), retraining_note(retrain)],
        {"sweep": table([row | {"varies": row["metric"] in varying} for row in rows])},
        f"Each of {size} variants plays the same {deals:,} deals. A range is stated only if its ends differ after "
        "correcting for every pair of variants and every metric. The ends are picked from many, so confirm a "
        "favourite with `compare` and another seed.",
        first,
        details={
            "vary": {name: [show_value(value) for value in values] for name, values in axes.items()},
            "retrained": retrain,
        },
    )


def _range(low: Extreme, high: Extreme) -> str:
    label, unit = low.metric.label, low.metric.unit
    return (
        f"{label}: from {show(low.value, unit)} at {show_settings(low.settings)} to {show(high.value, unit)} at "
        f"{show_settings(high.settings)}."
    )
