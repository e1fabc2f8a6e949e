"""How long a search will take, so that the user can be told, and one that could not finish can be refused."""

import math
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.axes import Variant
from dominolab.analyses.rule_lab.profiles import Measuring
from dominolab.analyses.training.experts import as_practised, has_learned, is_expert
from dominolab.analyses.training.weights import REFITTING_GAMES
from dominolab.sim.errors import InputError
from dominolab.strategies.learned.shipped import has_networks, shipped_weights_for
from dominolab.strategies.parts.expert_support import ExpertSupport

MAX_HOURS = 6
SECONDS_PER_VARIANT = 0.04  # to set it up and work out its figures, on one core
PRACTICE_GAMES = 10_000  # of `expert` take about as long as its practice of a small change


class Workload(NamedTuple):
    variants: int
    most_variants: int  # that the command takes
    seconds: float  # by the clock, without the practice of `expert`
    practice_seconds: float  # if `expert` has yet to practise the rules that are not shipped

    def refuse_if_too_large(self) -> None:
        if self.variants > self.most_variants or self.seconds > MAX_HOURS * 3600:
            raise InputError(
                f"This has {self.variants:,} variants, and its estimated time is {duration(self.seconds)}. The limits "
                f"are {self.most_variants:,} variants and {MAX_HOURS} hours. Use fewer values, or fewer --games."
            )


def seconds_to_measure(
    lab: Lab, question: Question, measuring: Measuring, with_skill: bool = True, more_games: int = 0
) -> float:
    """By the clock, for one variant at one size of table."""
    games_per_deal = 1 + with_skill + (REFITTING_GAMES if measuring.refits_tuned else 0)
    games = question.deals * games_per_deal + more_games
    return games * lab.seconds_per_game(question) / lab.runner.jobs + SECONDS_PER_VARIANT


def seconds_to_practise(lab: Lab, question: Question, variants: Iterable[Variant], most: int) -> float:
    """By the clock, for `expert` to practise the present rules and up to `most` of the `variants`, at one size."""
    if not any(map(is_expert, question.players)):
        return 0
    setups = {}
    for variant in [{}, *variants]:
        with suppress(InputError):  # it may be playable only along with another setting
            setup = question.changed(variant).setup()
            setups[as_practised(setup.configured)] = setup
    if not has_networks(question.game):
        games = question.game.capability(ExpertSupport).practice_games(question.setup().configured)
        return min(len(setups), most) * games * lab.seconds_per_game(question) / lab.runner.jobs
    new = [setup for table, setup in setups.items() if not has_learned(shipped_weights_for(table), table)]
    if not new:
        return 0
    return min(len(new), most) * PRACTICE_GAMES * lab.runner.seconds_per_game(new[0], question.seed) / lab.runner.jobs


def duration(seconds: float) -> str:
    hours = seconds / 3600
    if hours > 72:
        return f"{hours / 24:,.0f} days"
    return f"{hours:.1f} hours" if hours > 1 else f"{math.ceil(hours * 60)} min"
