"""A search of settings for the designer's goals, by successive halving."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.axes import Variant
from dominolab.analyses.rule_lab.compare import Comparison
from dominolab.analyses.rule_lab.goal_files import GoalSearch
from dominolab.analyses.rule_lab.judging import MISSED, JudgedVariant
from dominolab.analyses.rule_lab.profiles import Measuring, Profile
from dominolab.analyses.rule_lab.space import Space
from dominolab.analyses.rule_lab.trials import Round, needs_skill, pilot_deals
from dominolab.analyses.rule_lab.workload import Workload, seconds_to_measure, seconds_to_practise

MAX_VARIANTS = 5000
FINALISTS = 6
KEPT = 3  # one variant in this many goes on, to this many times the deals
MIN_ROUND_DEALS = 200
USUAL_CHECKS = 3  # sets of rules played on the last deals: the present ones, the pick, and often one more


@dataclass(frozen=True)
class Tuning:
    """Each trial is its variant's latest."""

    questions: Sequence[Question]  # the present rules at each size, with the players that judge the finalists
    screeners: Sequence[Question]  # the same with the players of the earlier rounds
    search: GoalSearch
    dropped: list[JudgedVariant]
    finalists: list[JudgedVariant]  # the best first
    present: JudgedVariant
    confirmations: list[Comparison]  # at each size: the present rules and the best, on fresh deals
    rounds: int
    skipped: int  # for contradicting themselves

    @property
    def has_stand_in(self) -> bool:
        """Whether variants were dropped on the games of other players than those who judge."""
        return bool(self.dropped) and self.screeners[0].players != self.questions[0].players


def _deals_by_round(space: Space, judge: Question, screener: Question) -> list[int]:
    """A stand-in stops at a third of the finalists' deals: more would only measure its own habits more finely."""
    rounds = math.ceil(math.log(space.size() / FINALISTS, KEPT)) if space.size() > FINALISTS else 0
    most = judge.deals if screener.players == judge.players else judge.deals // KEPT
    return [min(max(most // KEPT ** (rounds - 1 - n), MIN_ROUND_DEALS), judge.deals) for n in range(rounds)]


def workload(
    lab: Lab, questions: Sequence[Question], screeners: Sequence[Question], search: GoalSearch, measuring: Measuring
) -> Workload:
    size = search.space.size()
    finalists = min(size, FINALISTS)

    def seconds_for_one(question: Question, how: Measuring) -> float:
        seats = len(question.players)
        pilots = 0 if seats not in search.space.handicaps else 2 if question.is_match else 1
        pilot = pilots * pilot_deals(question.deals)
        return seconds_to_measure(lab, question, how, needs_skill(search, seats), pilot)

    seconds = (finalists + USUAL_CHECKS) * sum(seconds_for_one(question, measuring) for question in questions)
    for number, deals in enumerate(_deals_by_round(search.space, questions[0], screeners[0])):
        each_variant = sum(seconds_for_one(screener.sized(deals), measuring.for_screening()) for screener in screeners)
        seconds += size / KEPT**number * each_variant
    examples = [{name: value} for name, values in search.space.axes.items() for value in islice(values, FINALISTS)]
    practice = sum(seconds_to_practise(lab, question, examples, finalists) for question in questions)
    return Workload(size, MAX_VARIANTS, seconds, practice)


def tune(
    lab: Lab, questions: Sequence[Question], screeners: Sequence[Question], search: GoalSearch, measuring: Measuring
) -> Tuning:
    """`screeners` are the questions with the players of the rounds before the finalists, who may be quicker."""
    alive = search.space.variants(questions)
    skipped = search.space.size() - len(alive)
    deals_by_round = _deals_by_round(search.space, questions[0], screeners[0])
    in_goals = tuple(own for own in measuring.own_metrics if any(own.name in goal.keys for goal in search.goals))
    quickly = Measuring(own_metrics=in_goals)
    dropped: list[JudgedVariant] = []
    for number, deals in enumerate(deals_by_round, 1):
        name = f"Round {number} of {len(deals_by_round)}"
        sized = [screener.sized(deals) for screener in screeners]
        trials = Round(lab, sized, search, quickly, name).trials(alive)
        alive = _survivors(trials)
        dropped += [trial for trial in trials if trial.without_handicaps not in alive]
    final = Round(
        lab, [each.reseeded("final") for each in questions], search, measuring, "Finalists", refines_handicaps=True
    )
    finalists = sorted(final.trials(alive), key=JudgedVariant.rank)

    # The best of several is flattered, so it is measured again. If it then falls behind, so is the one that leads.
    check = Round(lab, [each.reseeded("winner") for each in questions], search, measuring, "Checking the best")
    checked: dict[int, list[Profile]] = {}
    while id(finalists[0]) not in checked:
        finalists[0], profiles = check.replayed(finalists[0])
        checked[id(finalists[0])] = profiles
        finalists.sort(key=JudgedVariant.rank)
    confirmations = [
        Comparison(check.base(question), profile)
        for question, profile in zip(check.questions, checked[id(finalists[0])], strict=True)
    ]
    rounds = len(deals_by_round)
    return Tuning(questions, screeners, search, dropped, finalists, check.present(), confirmations, rounds, skipped)


def _survivors(trials: list[JudgedVariant]) -> list[Variant]:
    """Alternately the nearest to the goals, and the smallest change that has not clearly missed them.

    The present values always go on, so that only those who judge the finalists can rule them out.
    """
    nearest = sorted(trials, key=JudgedVariant.rank)
    smallest = sorted((trial for trial in nearest if trial.verdict != MISSED), key=lambda trial: trial.distance)
    unchanged = [trial for trial in nearest if not trial.shared_distance][:1]
    merged = {id(trial): trial for trial in chain(unchanged, *zip_longest(nearest, smallest)) if trial}
    return [trial.without_handicaps for trial in merged.values()][: max(math.ceil(len(trials) / KEPT), FINALISTS)]
