"""Refusing a search that could not finish, before any of it is played."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.training.weights import REFITTING_GAMES
from dominolab.sim.errors import InputError

MAX_HOURS = 6
GAMES_PER_DEAL = 2  # one between the question's players, and one to measure skill


class Work(NamedTuple):
    question: Question
    deals: float  # that its players take, over all variants


def refuse_if_too_large(lab: Lab, work: Sequence[Work], variants: int, limit: int, refit_tuned: bool) -> None:
    """The estimate leaves out the practice of `expert`, which only a few variants get."""
    games_per_deal = GAMES_PER_DEAL + (REFITTING_GAMES if refit_tuned else 0)
    seconds = sum(
        deals * games_per_deal * lab.runner.seconds_per_game(question.setup(), question.seed)
        for question, deals in work
    )
    hours = seconds / lab.runner.jobs / 3600
    if variants > limit or hours > MAX_HOURS:
        raise InputError(
            f"This has {variants:,} variants, and its estimated time is {_duration(hours)}. The limits are {limit:,} "
            f"variants and {MAX_HOURS} hours. Use fewer values, or fewer --games."
        )


def _duration(hours: float) -> str:
    if hours > 72:
        return f"{hours / 24:,.0f} days"
    return f"{hours:.1f} hours" if hours > 1 else f"{math.ceil(hours * 60)} min"
