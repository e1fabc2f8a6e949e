"""A search of settings for the designer's goals, by successive halving."""

import math
from fnmatch import fnmatchcase
from itertools import chain, zip_longest
from typing import Any

import numpy as np
import tomli_w

from dominolab.analyses.findings import Finding, show, table
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.goals import Brief
from dominolab.analyses.rule_lab.judging import CLOSE, MET, MISSED, Trial, judge
from dominolab.analyses.rule_lab.limits import refuse_if_too_large
from dominolab.analyses.rule_lab.metrics import measure, retraining_note
from dominolab.analyses.training.misfit import misfit_note, relies_on_a_misfit
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.settings import show_settings
from dominolab.sim.inputs.textfiles import FILE_FORMAT

MAX_CANDIDATES = 5000
FINALISTS = 6
KEPT = 3  # one candidate in this many goes on, to this many times the deals
MIN_ROUND_DEALS = 200


def _try(
    lab: Lab, question: Question, brief: Brief, candidates: list[dict[str, Any]], stage: str, retrain: bool = False
) -> list[Trial]:
    skill = any(fnmatchcase("skill_depth", goal.pattern) for goal in brief.goals)
    lab.label = f"{stage}: the base rules"
    base = measure(lab, question, retrain, skill) if any(goal.from_base for goal in brief.goals) else {}
    trials = []
    for number, settings in enumerate(candidates, 1):
        lab.label = f"{stage}: {number} of {len(candidates)}"
        trials.append(judge(brief, question, settings, measure(lab, question.changed(settings), retrain, skill), base))
    return trials


def _survivors(trials: list[Trial]) -> list[dict[str, Any]]:
    """Alternately the nearest to the goals, and the smallest change that has not clearly missed them."""
    nearest = sorted(trials, key=Trial.rank)
    smallest = sorted((trial for trial in nearest if trial.verdict != MISSED), key=lambda trial: trial.distance)
    merged = {id(trial): trial for trial in chain.from_iterable(zip_longest(nearest, smallest)) if trial}
    return [trial.settings for trial in merged.values()][: max(math.ceil(len(trials) / KEPT), FINALISTS)]


def _on_front(trials: list[Trial]) -> list[bool]:
    """Whether no other candidate is as good on every goal and better on one. With one goal, a smaller change counts."""
    merits = np.array(
        [[each.room for each in trial.standings] + [-trial.distance] * (len(trial.standings) == 1) for trial in trials]
    )
    return [not ((merits >= own).all(axis=1) & (merits > own).any(axis=1)).any() for own in merits]


def _rows(trial: Trial, **more: Any) -> list[dict[str, Any]]:
    return [
        {"rules": show_settings(trial.settings), "goal": each.goal, "value": each.value, "verdict": each.verdict}
        | {"bound": each.bound, "metric": each.metric, "unit": each.unit}
        | {"change_size": trial.distance, "deals": trial.deals, **more}
        for each in trial.standings
    ]


def _playable(question: Question, brief: Brief) -> list[dict[str, Any]]:
    candidates, refusal = [], None
    for settings in brief.candidates():
        try:
            question.changed(settings).setup()
            candidates.append(settings)
        except InputError as error:
            refusal = refusal or error
    if not candidates:
        raise InputError(f"No settings in the space can be played. {refusal}")
    return candidates


def tune(lab: Lab, question: Question, brief: Brief, retrain: bool) -> Finding:
    size, deals = brief.size(), question.deals
    rounds = math.ceil(math.log(size / FINALISTS, KEPT)) if size > FINALISTS else 0
    sizes = [min(max(deals // KEPT ** (rounds - 1 - n), MIN_ROUND_DEALS), deals) for n in range(rounds)]
    total = sum(size / KEPT**n * each for n, each in enumerate(sizes)) + (FINALISTS + 3) * deals
    refuse_if_too_large(lab, question, size, MAX_CANDIDATES, total, (FINALISTS + 1) * retrain)
    alive = _playable(question, brief)
    skipped = size - len(alive)
    latest: dict[int, Trial] = {}
    for number, round_deals in enumerate(sizes, 1):
        trials = _try(lab, question.sized(round_deals), brief, alive, f"Round {number} of {rounds}")
        latest |= {id(trial.settings): trial for trial in trials}
        alive = _survivors(trials)
    finalists = sorted(_try(lab, question.reseeded("final"), brief, alive, "Finalists", retrain), key=Trial.rank)
    latest |= {id(trial.settings): trial for trial in finalists}
    (best,) = _try(lab, question.reseeded("winner"), brief, [finalists[0].settings], "The best", retrain)

    named = show_settings(best.settings) + (" (the rules as they are)" if best.distance == 0 else "")
    opening = {
        MET: f"{named} meets every goal.",
        CLOSE: f"Nothing clearly meets the goals. {named} may, but it is too close to call: try more --games.",
        MISSED: f"Nothing meets the goals. The nearest is {named}.",
    }[best.verdict]
    figures = [
        f"Goal {each.goal}: {each.verdict}, with {show(each.value, each.unit)} on fresh deals."
        for each in best.standings
    ]
    sentences = [opening, *figures, f"Variants tried: {len(latest):,}."]
    if skipped:
        sentences.append(f"Left out because their settings contradict each other: {skipped:,}.")
    if not retrain:
        sentences += misfit_note(relies_on_a_misfit(lab, question.changed(best.settings)))
    everyone = list(latest.values())
    candidates = [
        row
        for trial, front in zip(everyone, _on_front(everyone), strict=True)
        for row in _rows(trial, on_front=front, is_best=trial is finalists[0])
    ]
    rules = {
        name: value for name, value in question.changed(best.settings).rules.as_json().items() if value is not None
    }
    rule_file = f"# {opening}\n" + tomli_w.dumps({"format": FILE_FORMAT, "game": question.game.name} | rules)
    return Finding(
        "tune",
        "Which settings meet the goals?",
        [*sentences, retraining_note(retrain).replace("each set of rules", "each finalist")],
        {
            "best": table(_rows(best)),
            "finalists": table([row for trial in finalists for row in _rows(trial)]),
            "candidates": table(candidates),
        },
        f"All variants play the same deals. After each of {rounds} rounds a third go on, to three times the deals. The "
        f"finalists are measured on {deals:,} fresh deals, and the best of them, preferring the smallest change, on as "
        "many again. A goal is met when its whole interval is inside it. The trade-off front uses each variant's last "
        "measurement, which is rough for those dropped early.",
        question,
        details={
            "met": best.verdict == MET,
            "verdict": best.verdict,
            "best": best.settings,
            "retrained": retrain,
            "best_toml": rule_file,
        },
    )
