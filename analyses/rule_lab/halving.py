"""A search of settings for the designer's goals, by successive halving."""

import math
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import chain, zip_longest

from dominolab.analyses.cast import Cast
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.axes import Variant
from dominolab.analyses.rule_lab.goals import Brief
from dominolab.analyses.rule_lab.judging import MISSED, Trial, judge
from dominolab.analyses.rule_lab.limits import refuse_if_too_large
from dominolab.analyses.rule_lab.metrics import Profile, measure
from dominolab.sim.errors import InputError

MAX_CANDIDATES = 5000
FINALISTS = 6
KEPT = 3  # one candidate in this many goes on, to this many times the deals
MIN_ROUND_DEALS = 200


@dataclass(frozen=True)
class Search:
    """Each trial is its candidate's latest."""

    dropped: list[Trial]
    finalists: list[Trial]  # the best first
    present: Trial
    before: Profile  # the present rules and the best, on the deals that confirmed it
    after: Profile
    rounds: int
    skipped: int  # for contradicting themselves


class _Round:
    """Some deals on which candidates are judged."""

    def __init__(self, lab: Lab, question: Question, brief: Brief, name: str, retrain: bool = False) -> None:
        self._lab, self._question, self._brief, self._name, self._retrain = lab, question, brief, name, retrain
        self._needs_skill = any(fnmatchcase("skill_depth", goal.pattern) for goal in brief.goals)
        self.base = self.profile({}, "the present rules")

    def profile(self, settings: Variant, label: str) -> Profile:
        self._lab.label = f"{self._name}: {label}"
        return measure(self._lab, self._question.changed(settings), self._retrain, self._needs_skill)

    def trials(self, candidates: list[Variant]) -> list[Trial]:
        return [
            judge(self._brief, settings, self.profile(settings, f"{number} of {len(candidates)}"), self.base)
            for number, settings in enumerate(candidates, 1)
        ]


def _survivors(trials: list[Trial]) -> list[Variant]:
    """Alternately the nearest to the goals, and the smallest change that has not clearly missed them."""
    nearest = sorted(trials, key=Trial.rank)
    smallest = sorted((trial for trial in nearest if trial.verdict != MISSED), key=lambda trial: trial.distance)
    merged = {id(trial): trial for trial in chain.from_iterable(zip_longest(nearest, smallest)) if trial}
    return [trial.settings for trial in merged.values()][: max(math.ceil(len(trials) / KEPT), FINALISTS)]


def _playable(question: Question, brief: Brief) -> list[Variant]:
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


def search(lab: Lab, cast: Cast, brief: Brief, retrain: bool) -> Search:
    size, deals = brief.size(), cast.lead.deals
    rounds = math.ceil(math.log(size / FINALISTS, KEPT)) if size > FINALISTS else 0
    sizes = [min(max(deals // KEPT ** (rounds - 1 - n), MIN_ROUND_DEALS), deals) for n in range(rounds)]
    screening = sum(size / KEPT**n * each for n, each in enumerate(sizes))
    work = [(cast.lead, (min(size, FINALISTS) + 3.0) * deals), (cast.quick, screening)]
    refuse_if_too_large(lab, work, size, MAX_CANDIDATES, (FINALISTS + 3) * retrain)
    alive = _playable(cast.lead, brief)
    skipped, dropped = size - len(alive), []
    for number, round_deals in enumerate(sizes, 1):
        screen = _Round(lab, cast.quick.sized(round_deals), brief, f"Round {number} of {rounds}")
        trials = screen.trials(alive)
        alive = _survivors(trials)
        dropped += [trial for trial in trials if trial.settings not in alive]
    judged = _Round(lab, cast.lead.reseeded("final"), brief, "Finalists", retrain).trials(alive)
    finalists = sorted(judged, key=Trial.rank)

    # The best of several is flattered, so it is measured again. If it then falls behind, so is the one that leads.
    check = _Round(lab, cast.lead.reseeded("winner"), brief, "Checking the best", retrain)
    confirmed: dict[int, Profile] = {}
    while id(finalists[0]) not in confirmed:
        profile = check.profile(finalists[0].settings, "on fresh deals")
        finalists[0] = judge(brief, finalists[0].settings, profile, check.base)
        confirmed[id(finalists[0])] = profile
        finalists.sort(key=Trial.rank)
    present = judge(brief, {}, check.base, check.base)
    return Search(dropped, finalists, present, check.base, confirmed[id(finalists[0])], rounds, skipped)
