"""One or two settings taken over lists of values."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from dominolab.analyses.findings import NO_DIFFERENCE, Finding, show, table
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.compare import change_verdict
from dominolab.analyses.rule_lab.limits import refuse_if_too_large
from dominolab.analyses.rule_lab.metrics import measure, retraining_note
from dominolab.sim.errors import InputError
from dominolab.sim.settings import Rules, show_settings, show_value
from dominolab.sim.textfiles import plain, plain_keys

MAX_CELLS = 1000
SUMMARISED = ("seat_gap", "skill_depth", "comebacks")

Axes = dict[str, list[Any]]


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
    if not values:
        raise InputError(f"{name} has no values to try.")
    return list(dict.fromkeys(getattr(rules.changed({name: value}), name) for value in values))


def axes_of(rules: Rules, vary: Mapping[str, Any]) -> Axes:
    if not 1 <= len(vary) <= 2:
        raise InputError(f"A sweep varies one or two settings, as in --vary hand_size=2/3/4, not {len(vary)}.")
    return {name: listed_values(rules, name, values) for name, values in plain_keys(dict(vary)).items()}


def sweep(lab: Lab, question: Question, axes: Axes, retrain: bool) -> Finding:
    size, deals = math.prod(map(len, axes.values())), question.deals
    grid = (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))
    first = question.changed({name: values[0] for name, values in axes.items()})
    refuse_if_too_large(lab, first, size, MAX_CELLS, size * deals, size * retrain)
    cells = [(settings, question.changed(settings)) for settings in grid]
    for _, cell in cells:
        cell.setup()  # refuses contradictory settings before any game is played

    rows: list[dict[str, Any]] = []
    lowest: dict[str, Any] = {}
    highest: dict[str, Any] = {}
    for number, (settings, cell) in enumerate(cells, 1):
        lab.label = f"Variant {number} of {size}"
        shown = {name: value if type(value) is int else show_value(value) for name, value in settings.items()}
        for key, metric in measure(lab, cell, retrain).items():
            value = metric.estimate(key, deals)
            rows.append(shown | {"metric": key, "label": metric.label, "unit": metric.unit, "value": value})
            if key not in lowest or metric.mean.value < lowest[key][0].mean.value:
                lowest[key] = metric, settings
            if key not in highest or metric.mean.value > highest[key][0].mean.value:
                highest[key] = metric, settings

    sentences = []
    for key in SUMMARISED:
        (low, at_low), (high, at_high) = lowest[key], highest[key]
        if change_verdict(low, high, max(math.comb(size, 2), 1) * len(SUMMARISED)) == "rises":
            sentences.append(
                f"{low.label} runs from {show(low.estimate(key, deals), low.unit)} at {show_settings(at_low)} to "
                f"{show(high.estimate(key, deals), high.unit)} at {show_settings(at_high)}."
            )
        else:
            sentences.append(f"{low.label} shows {NO_DIFFERENCE} across the sweep.")
    return Finding(
        "sweep",
        f"What does {' with '.join(axes)} do?",
        [*sentences, retraining_note(retrain)],
        {"sweep": table(rows)},
        f"Each of {size} variants plays the same {deals:,} deals. A range is stated only if its ends differ after "
        "correcting for every pair of variants. The ends are picked from many, so confirm a favourite with `compare` "
        "and another seed.",
        first,
        details={
            "vary": {name: [show_value(value) for value in values] for name, values in axes.items()},
            "retrained": retrain,
        },
    )
