"""Refusing a search that could not finish, before any of it is played."""

import math
from collections.abc import Sequence

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.training.adapting import seconds_to_adapt
from dominolab.sim.errors import InputError

MAX_HOURS = 6
DUEL_COST = 0.7  # a game of tuned against greedy, in games of tuned against itself


def refuse_if_too_large(
    lab: Lab, work: Sequence[tuple[Question, float]], size: int, limit: int, trainings: int
) -> None:
    """`work` gives the deals that each question's players take in all, and `size` the number of variants."""
    question = work[0][0]
    tuned = question.all_playing(question.player("tuned")).setup()
    usual = lab.runner.seconds_per_game(tuned, question.seed)
    seconds = trainings * seconds_to_adapt(lab, question) if trainings else 0.0
    for asked, deals in work:
        seconds += deals * (lab.runner.seconds_per_game(asked.setup(), asked.seed) + usual * tuned.sides * DUEL_COST)
    hours = seconds / lab.runner.jobs / 3600
    if size > limit or hours > MAX_HOURS:
        raise InputError(
            f"This has {size:,} variants, and its estimated time is {_duration(hours)}. The limits are {limit:,} "
            f"variants and {MAX_HOURS} hours. Use fewer values, or fewer --games."
        )


def _duration(hours: float) -> str:
    if hours > 72:
        return f"{hours / 24:,.0f} days"
    return f"{hours:.1f} hours" if hours > 1 else f"{math.ceil(hours * 60)} min"
