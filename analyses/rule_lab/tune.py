"""A search of settings for the designer's goals, by successive halving."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import chain, zip_longest
from typing import Any

import numpy as np
import tomli_w

from dominolab.analyses.estimates import Estimate
from dominolab.analyses.findings import SHARE, Finding, listing, show, table
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.goals import Brief
from dominolab.analyses.rule_lab.metrics import RETRAINING_GAMES, Metric, measure, refuse_if_too_large, retraining_note
from dominolab.sim.errors import InputError
from dominolab.sim.settings import show_settings
from dominolab.sim.textfiles import FILE_FORMAT

MAX_CANDIDATES = 5000
FINALISTS = 6
KEPT = 3  # one candidate in this many goes on, to this many times the deals
MIN_ROUND_DEALS = 200
MET, CLOSE, MISSED = "met", "too close to call", "missed"


@dataclass(frozen=True)
class Standing:
    """How one candidate stands against one goal, at the worst of the metrics that the goal covers."""

    goal: str
    metric: str
    unit: str
    value: Estimate
    bound: float
    room: float  # how far inside the goal; negative is outside
    verdict: str


@dataclass(frozen=True)
class Trial:
    settings: dict[str, Any]
    distance: int
    deals: int
    standings: list[Standing]
    shortfall: float  # the sum of the misses, each relative to the size of its goal

    @property
    def verdict(self) -> str:
        verdicts = {standing.verdict for standing in self.standings}
        return MISSED if MISSED in verdicts else CLOSE if CLOSE in verdicts else MET

    def rank(self) -> tuple[bool, float, int, float]:
        """Goals clearly met come first, and then the smallest change."""
        return self.verdict != MET, self.shortfall, self.distance, -min(each.room for each in self.standings)


def distance(before: Any, after: Any) -> int:
    """The size of a change: steps in numbers, item by item in lists, and 1 for anything else."""
    if type(before) is int and type(after) is int:
        return abs(before - after)
    if type(before) is int and isinstance(after, tuple):
        before = (before,) * len(after)
    if isinstance(before, tuple) and isinstance(after, tuple) and type(before[0]) is int:
        return sum(distance(a, b) for a, b in zip_longest(before, after))
    return int(before != after)


def _judge(
    brief: Brief,
    question: Question,
    settings: dict[str, Any],
    metrics: Mapping[str, Metric],
    base: Mapping[str, Metric],
) -> Trial:
    standings, shortfall = [], 0.0
    for goal in brief.goals:
        rooms, name = goal.room(metrics, base), f"{goal.pattern} {goal.text}"
        if not rooms or any(math.isnan(room.value) for room in rooms.values()):
            standings.append(
                Standing(name, goal.pattern, SHARE, Estimate(*[math.nan] * 3), math.nan, -math.inf, MISSED)
            )
            shortfall = math.inf
            continue
        worst = min(rooms, key=lambda key: rooms[key].value)
        bounds = [room.estimate() for room in rooms.values()]
        said = (
            MISSED if any(each.high < 0 for each in bounds) else MET if all(each.low >= 0 for each in bounds) else CLOSE
        )
        metric = metrics[worst]
        bound, value = metric.mean.value - rooms[worst].value * goal.direction, metric.estimate(worst, question.deals)
        standings.append(Standing(name, worst, metric.unit, value, bound, rooms[worst].value, said))
        scale = max(abs(goal.bound), 0.05 if metric.unit == SHARE else 0.5)
        shortfall += sum(max(-room.value, 0) for room in rooms.values()) / scale
    resolved = question.setup().resolved
    size = sum(distance(getattr(resolved, name), value) for name, value in settings.items())
    return Trial(settings, size, question.deals, standings, shortfall)


def _try(
    lab: Lab, question: Question, brief: Brief, candidates: list[dict[str, Any]], stage: str, games: int = 0
) -> list[Trial]:
    skill = any(fnmatchcase("skill_depth", goal.pattern) for goal in brief.goals)
    lab.label = f"{stage}: the base rules"
    base = measure(lab, question, games, skill) if any(goal.from_base for goal in brief.goals) else {}
    trials = []
    for number, settings in enumerate(candidates, 1):
        lab.label = f"{stage}: {number} of {len(candidates)}"
        trials.append(_judge(brief, question, settings, measure(lab, question.changed(settings), games, skill), base))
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
    about = {"rules": show_settings(trial.settings), "change_size": trial.distance, "deals": trial.deals, **more}
    return [
        about
        | {
            "goal": each.goal,
            "metric": each.metric,
            "unit": each.unit,
            "value": each.value,
            "bound": each.bound,
            "verdict": each.verdict,
        }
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
    refuse_if_too_large(lab, question, "search", size, MAX_CANDIDATES, total, (FINALISTS + 1) * retrain)
    alive = _playable(question, brief)
    skipped = size - len(alive)
    latest: dict[int, Trial] = {}
    for number, round_deals in enumerate(sizes, 1):
        trials = _try(lab, question.sized(round_deals), brief, alive, f"Round {number} of {rounds}")
        latest |= {id(trial.settings): trial for trial in trials}
        alive = _survivors(trials)
    games = RETRAINING_GAMES * deals * retrain
    finalists = sorted(_try(lab, question.reseeded("final"), brief, alive, "Finalists", games), key=Trial.rank)
    latest |= {id(trial.settings): trial for trial in finalists}
    (best,) = _try(lab, question.reseeded("winner"), brief, [finalists[0].settings], "The best", games)

    named = show_settings(best.settings) + (" (the rules as they are)" if best.distance == 0 else "")
    opening = {
        MET: f"{named} meets every goal.",
        CLOSE: f"Nothing clearly meets the goals. {named} may, but it is too close to call: try more --games.",
        MISSED: f"Nothing meets the goals. The nearest is {named}.",
    }[best.verdict]
    figures = listing(
        [f"{each.metric} {show(each.value, each.unit)} for {each.goal} ({each.verdict})" for each in best.standings]
    )
    sentences = [opening, f"On fresh deals it has {figures}.", f"{len(latest):,} variants were tried."]
    if skipped:
        sentences.append(f"{skipped:,} more were left out because their settings contradict each other.")
    everyone = list(latest.values())
    candidates = [
        row for trial, front in zip(everyone, _on_front(everyone), strict=True) for row in _rows(trial, on_front=front)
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
