"""How do strong players play? What helps a casual player most, where the two differ, and a crib card."""

from dataclasses import dataclass

from dominolab.analyses.coaching.games.coaching import Coaching
from dominolab.analyses.default_players import CASUAL_PLAYER
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.studies.habits.crib import CribTrial, try_crib
from dominolab.analyses.studies.habits.differences import Differences, compare_habits
from dominolab.analyses.studies.habits.lessons import Lessons, try_lessons
from dominolab.analyses.studies.plan import StudyPlan
from dominolab.strategies.cribs.card import CribCard
from dominolab.strategies.parts.player_support import PlayerSupport


@dataclass(frozen=True)
class HabitStudy:
    question: Question  # with the strong player in every seat
    lessons: Lessons
    differences: Differences
    crib: CribTrial | None  # None if the game's card does not fit these rules


def why_not(question: Question) -> str | None:
    if lack := question.game.lacks(Coaching, CribCard, PlayerSupport):
        return f"{lack}, so its players' habits cannot be studied."
    if all(player.name == CASUAL_PLAYER for player in question.players):
        return f"This study compares a player with {CASUAL_PLAYER}. Name another in --players, or leave that out."
    return None


def measure(lab: Lab, plan: StudyPlan) -> HabitStudy:
    strong = next(player for player in plan.question.players if player.name != CASUAL_PLAYER)
    plan = plan.asking(plan.question.all_playing(strong))
    return HabitStudy(plan.question, try_lessons(lab, plan), compare_habits(lab, plan.question), try_crib(lab, plan))
