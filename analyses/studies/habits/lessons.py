"""Which one kind of decision would a casual player gain most by learning?

With a *lesson* in one `DecisionKind`, such as the opening, the casual player makes the strong player's move
there, and its own everywhere else. The strong player is the question's first.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from dominolab.analyses.default_players import CASUAL_PLAYER
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Estimate, average
from dominolab.analyses.stats.outcomes import challenger_share
from dominolab.analyses.stats.verdicts import Judged
from dominolab.analyses.studies.branching import Gain
from dominolab.analyses.studies.plan import StudyPlan
from dominolab.strategies.player import Player
from dominolab.strategies.search.decision_kinds import DecisionKind
from dominolab.strategies.search.taught_player import Taught

SHARE = 1 / 4  # of the study's deals, for each kind of decision and each side
TRIAL_DEALS = 50  # a lesson that leaves the lead unchanged in this many deals is not measured further


@dataclass(frozen=True)
class Lessons:
    # Against casual players. The largest is first, as they ranked before `best` was measured again.
    gains: Mapping[DecisionKind, Gain]
    against_strong: Mapping[DecisionKind, Judged]  # the gain in wins against the strong player
    # The first of `gains` that does not clearly cost wins against the strong player, or else the first.
    best: DecisionKind | None
    deals: int  # played for each figure except `gains[best]`


def _gain(lab: Lab, kind: DecisionKind, opponent: Player, comparisons: int, question: Question) -> Gain:
    """The casual player meets the opponent with the lesson and without it."""
    casual = question.player(CASUAL_PLAYER)
    strong = lab.prepared(question).players[0]
    pupil = Taught(name=f"{casual.name}, taught", game=casual.game, strong=strong, weak=casual, kind=kind)
    taught, untaught = (
        lab.play(question.challenges(player, opponent), question.seed, question.deals) for player in (pupil, casual)
    )
    wins = challenger_share(taught) - challenger_share(untaught)
    lead = average(taught[side].lead(side) - untaught[side].lead(side) for side in range(len(taught)))
    return Gain(Judged.of_change(wins, question.deals, comparisons=comparisons), lead.estimate())


def try_lessons(lab: Lab, plan: StudyPlan) -> Lessons:
    question = plan.scaled(SHARE).question
    strong, casual = question.players[0], question.player(CASUAL_PLAYER)
    trial = question.sized(min(question.deals, TRIAL_DEALS))

    def arises(kind: DecisionKind) -> bool:
        return any(_gain(lab, kind, opponent, 1, trial).points != Estimate(0, 0, 0) for opponent in (casual, strong))

    arising = list(filter(arises, DecisionKind))
    screened = {kind: _gain(lab, kind, casual, len(arising), question) for kind in arising}
    gains = dict(sorted(screened.items(), key=lambda item: -item[1].wins.value))
    against_strong = {kind: _gain(lab, kind, strong, len(arising), question).wins for kind in gains}
    # False sorts before True, and `min` keeps the first of equals.
    best = min(gains, key=lambda kind: against_strong[kind].verdict.direction < 0, default=None)
    if best is not None:
        # The largest of several noisy gains is biased upwards, so it is measured again on new deals.
        fresh = plan.asking(plan.question.reseeded("lesson")).starting_at(SHARE)
        gains[best] = fresh.run(partial(_gain, lab, best, casual, 1), lambda gain: [gain.wins])
    return Lessons(gains, against_strong, best, question.deals)
