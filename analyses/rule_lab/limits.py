"""Refusing a search that could not finish, before any of it is played."""

import math

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.metrics import RETRAINING_GAMES
from dominolab.sim.errors import InputError

MAX_HOURS = 6
DUEL_COST = 0.7  # a game of tuned against greedy, in games of tuned against itself


def refuse_if_too_large(lab: Lab, question: Question, size: int, limit: int, deals: float, trainings: int) -> None:
    """`size` is the number of variants, and `deals` their deals in all."""
    tuned = question.all_playing(question.player("tuned")).setup()
    own, usual = (lab.runner.seconds_per_game(setup, question.seed) for setup in (question.setup(), tuned))
    seconds = deals * (own + usual * tuned.sides * DUEL_COST) + trainings * RETRAINING_GAMES * question.deals * usual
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
