"""Which one kind of decision would a casual player gain most by learning?

A `Lapse` is a kind of decision, such as the opening. With a *lesson* in it, the casual player makes the strong
player's move there, and its own everywhere else. The strong player is the question's first.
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
from dominolab.strategies.search.cured_player import Cured
from dominolab.strategies.search.lapses import Lapse

SHARE = 1 / 4  # of the study's deals, for each kind of decision and each side
TRIAL_DEALS = 50  # a lesson that leaves the lead unchanged in this many deals is not measured further


@dataclass(frozen=True)
class Lessons:
    gains: Mapping[Lapse, Gain]  # against casual players; largest first, as ranked before `best` was measured again
    against_strong: Mapping[Lapse, Judged]  # the gain in wins against the strong player
    best: Lapse | None  # the first of `gains` that does not clearly cost wins against the strong player, else the first
    deals: int  # played for each figure except `gains[best]`


def _gain(lab: Lab, lapse: Lapse, opponent: Player, comparisons: int, question: Question) -> Gain:
    """The casual player meets the opponent with the lesson and without it."""
    casual = question.player(CASUAL_PLAYER)
    strong = lab.prepared(question).players[0]
    cured = Cured(name=f"{casual.name}, taught", game=casual.game, strong=strong, weak=casual, lapse=lapse)
    taught, untaught = (
        lab.play(question.challenges(player, opponent), question.seed, question.deals) for player in (cured, casual)
    )
    wins = challenger_share(taught) - challenger_share(untaught)
    lead = average(taught[side].lead(side) - untaught[side].lead(side) for side in range(len(taught)))
    return Gain(Judged.of_change(wins, question.deals, comparisons=comparisons), lead.estimate())


def try_lessons(lab: Lab, plan: StudyPlan) -> Lessons:
    question = plan.scaled(SHARE).question
    strong, casual = question.players[0], question.player(CASUAL_PLAYER)
    trial = question.sized(min(question.deals, TRIAL_DEALS))

    def arises(lapse: Lapse) -> bool:
        return any(_gain(lab, lapse, opponent, 1, trial).points != Estimate(0, 0, 0) for opponent in (casual, strong))

    arising = list(filter(arises, Lapse))
    screened = {lapse: _gain(lab, lapse, casual, len(arising), question) for lapse in arising}
    gains = dict(sorted(screened.items(), key=lambda item: -item[1].wins.value))
    against_strong = {lapse: _gain(lab, lapse, strong, len(arising), question).wins for lapse in gains}
    # False sorts before True, and `min` keeps the first of equals.
    best = min(gains, key=lambda lapse: against_strong[lapse].verdict.direction < 0, default=None)
    if best is not None:
        # The largest of several noisy gains is biased upwards, so it is measured again on new deals.
        fresh = plan.asking(plan.question.reseeded("lesson")).starting_at(SHARE)
        gains[best] = fresh.run(partial(_gain, lab, best, casual, 1), lambda gain: [gain.wins])
    return Lessons(gains, against_strong, best, question.deals)
