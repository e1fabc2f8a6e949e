"""A search of settings for the designer's goals, by successive halving."""

import math
from dataclasses import dataclass
from itertools import chain, zip_longest

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.axes import Variant
from dominolab.analyses.rule_lab.compare import Comparison
from dominolab.analyses.rule_lab.goals import Brief
from dominolab.analyses.rule_lab.judging import MISSED, JudgedVariant, judge
from dominolab.analyses.rule_lab.limits import Work, refuse_if_too_large
from dominolab.analyses.rule_lab.metrics import SKILL_METRICS
from dominolab.analyses.rule_lab.profiles import Profile, measure
from dominolab.sim.errors import InputError

MAX_CANDIDATES = 5000
FINALISTS = 6
KEPT = 3  # one candidate in this many goes on, to this many times the deals
MIN_ROUND_DEALS = 200


@dataclass(frozen=True)
class Tuning:
    """Each trial is its candidate's latest."""

    question: Question  # the present rules, with the players that judge the finalists
    screener: Question  # the same with the players of the earlier rounds
    dropped: list[JudgedVariant]
    finalists: list[JudgedVariant]  # the best first
    present: JudgedVariant
    confirmation: Comparison  # the present rules and the best, on fresh deals
    rounds: int
    skipped: int  # for contradicting themselves

    @property
    def has_stand_in(self) -> bool:
        """Whether candidates were dropped on the games of other players than those who judge."""
        return bool(self.dropped) and self.screener.players != self.question.players


class _Round:
    """Some deals on which candidates are judged."""

    def __init__(self, lab: Lab, question: Question, brief: Brief, name: str, refit_tuned: bool = False) -> None:
        self._lab = lab
        self._question = question
        self._brief = brief
        self._name = name
        self._refit_tuned = refit_tuned
        self._needs_skill = any(key in SKILL_METRICS for goal in brief.goals for key in goal.keys)
        self.base = self.profile({}, "the present rules")

    def profile(self, settings: Variant, label: str) -> Profile:
        self._lab.label = f"{self._name}: {label}"
        return measure(self._lab, self._question.changed(settings), self._refit_tuned, self._needs_skill)

    def trials(self, candidates: list[Variant]) -> list[JudgedVariant]:
        return [
            judge(self._brief, settings, self.profile(settings, f"{number} of {len(candidates)}"), self.base)
            for number, settings in enumerate(candidates, 1)
        ]


def _survivors(trials: list[JudgedVariant]) -> list[Variant]:
    """Alternately the nearest to the goals, and the smallest change that has not clearly missed them.

    The present values always go on, so that only those who judge the finalists can rule them out.
    """
    nearest = sorted(trials, key=JudgedVariant.rank)
    smallest = sorted((trial for trial in nearest if trial.verdict != MISSED), key=lambda trial: trial.distance)
    unchanged = [trial for trial in trials if not trial.distance]
    merged = {id(trial): trial for trial in chain(unchanged, *zip_longest(nearest, smallest)) if trial}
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


def tune(lab: Lab, question: Question, brief: Brief, screener: Question | None, refit_tuned: bool = False) -> Tuning:
    """`screener` is the question with quicker players, who may play the rounds before the finalists."""
    screener = screener or question
    size, deals = brief.size(), question.deals
    rounds = math.ceil(math.log(size / FINALISTS, KEPT)) if size > FINALISTS else 0
    sizes = [min(max(deals // KEPT ** (rounds - 1 - n), MIN_ROUND_DEALS), deals) for n in range(rounds)]
    screening = Work(screener, sum(size / KEPT**n * each for n, each in enumerate(sizes)))
    judging = Work(question, (min(size, FINALISTS) + 3) * deals)  # with the present rules twice, and the pick again
    refuse_if_too_large(lab, [judging, screening], size, MAX_CANDIDATES, refit_tuned)
    alive = _playable(question, brief)
    skipped, dropped = size - len(alive), []
    for number, round_deals in enumerate(sizes, 1):
        screen = _Round(lab, screener.sized(round_deals), brief, f"Round {number} of {rounds}")
        trials = screen.trials(alive)
        alive = _survivors(trials)
        dropped += [trial for trial in trials if trial.settings not in alive]
    judged = _Round(lab, question.reseeded("final"), brief, "Finalists", refit_tuned).trials(alive)
    finalists = sorted(judged, key=JudgedVariant.rank)

    # The best of several is flattered, so it is measured again. If it then falls behind, so is the one that leads.
    check = _Round(lab, question.reseeded("winner"), brief, "Checking the best", refit_tuned)
    confirmed: dict[int, Profile] = {}
    while id(finalists[0]) not in confirmed:
        profile = check.profile(finalists[0].settings, "on fresh deals")
        finalists[0] = judge(brief, finalists[0].settings, profile, check.base)
        confirmed[id(finalists[0])] = profile
        finalists.sort(key=JudgedVariant.rank)
    present = judge(brief, {}, check.base, check.base)
    confirmation = Comparison(check.base, confirmed[id(finalists[0])])
    return Tuning(question, screener, dropped, finalists, present, confirmation, rounds, skipped)
