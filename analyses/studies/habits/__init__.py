"""How do strong players play? What helps a casual player most, where the two differ, and a crib card."""

from dataclasses import dataclass

from dominolab.analyses.default_players import CASUAL_PLAYER
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.studies.habits.crib import CribTrial, try_crib
from dominolab.analyses.studies.habits.differences import Differences, compare_habits
from dominolab.analyses.studies.habits.lessons import Lessons, try_lessons
from dominolab.analyses.studies.plan import StudyPlan
from dominolab.sim.errors import InputError


@dataclass(frozen=True)
class HabitStudy:
    question: Question  # with the strong player in every seat
    lessons: Lessons
    differences: Differences
    crib: CribTrial | None  # None if the game's card does not fit these rules


def applies(question: Question) -> bool:
    return any(player.name != CASUAL_PLAYER for player in question.players)


def measure(lab: Lab, plan: StudyPlan) -> HabitStudy:
    if not applies(plan.question):
        raise InputError(
            f"This study compares a player with {CASUAL_PLAYER}. Name another in --players, or leave that out."
        )
    strong = next(player for player in plan.question.players if player.name != CASUAL_PLAYER)
    plan = plan.asking(plan.question.all_playing(strong))
    return HabitStudy(plan.question, try_lessons(lab, plan), compare_habits(lab, plan.question), try_crib(lab, plan))
