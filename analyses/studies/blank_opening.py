"""Should the first tile be a blank one?

Each deal is played twice: the first player must open with a tile that has a blank, and then with a *numbered* tile,
which has none. Only the deals in which it holds both sorts count.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import partial
from typing import NamedTuple

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import MIN_DEALS, Estimate
from dominolab.analyses.stats.verdicts import Judged
from dominolab.analyses.studies.branching import Cases, Effect, Gain, branch
from dominolab.analyses.studies.checks import Checked, check
from dominolab.analyses.studies.plan import StudyPlan, with_free_opening
from dominolab.sim.core.interventions import InterventionKind

# Deals are grouped by the most blanks on any one tile of the first player. Group 0, in which it had no choice, is out.
BLANKS = (1, 2, 3)
FORCED_SHARE = 1 / 4  # of the deals, for BLANKEST and LOWEST_NUMBERED


class Opening(Enum):
    """A limit on the first tile, as an `Intervention`'s kind and amount. Each is compared with any numbered tile."""

    ANY_BLANK = (InterventionKind.OPEN_BLANK, 1)  # the player chooses among its tiles that have a blank
    BLANKEST = (InterventionKind.OPEN_BLANK, 0)  # the tile with the most blanks
    LOWEST_NUMBERED = (InterventionKind.OPEN_NUMBERED, 1)  # the placebo: it is forced too, but has no blank


class OpeningGain(NamedTuple):
    gain: Gain
    frequency: Estimate  # the share of deals in which the choice arises


@dataclass(frozen=True)
class BlankStudy:
    question: Question
    is_opening_replaced: bool  # whether the rules had to be changed to let the first player choose its tile
    openings: Mapping[Opening, OpeningGain]  # empty if the choice never arose
    by_blanks: Mapping[int, OpeningGain]  # the gain of BLANKEST, by the number of blanks on that tile
    checked: Checked | None


def _effect(lab: Lab, opening: Opening, question: Question) -> Effect:
    kind, amount = opening.value
    pair = question.intervening(kind, amount=amount), question.intervening(InterventionKind.OPEN_NUMBERED)
    return branch(lab, question, [pair])[0]


def _advice(effect: Effect) -> dict[Opening, Judged]:
    """The study's main figure, the gain in wins from ANY_BLANK, in the form that `check` takes."""
    return {Opening.ANY_BLANK: effect.gain(BLANKS).wins} if effect.deals(BLANKS) else {}


def _opening_gain(effect: Effect, cases: Cases, comparisons: int) -> OpeningGain:
    return OpeningGain(effect.gain(cases, comparisons), effect.frequency(cases).share(effect.without.deals))


def why_not(question: Question) -> str | None:
    if not question.game.interventions >= {InterventionKind.OPEN_BLANK, InterventionKind.OPEN_NUMBERED}:
        return f"{question.game.title} has no way to make the first player open with a blank."
    return None


def measure(lab: Lab, plan: StudyPlan) -> BlankStudy:
    is_replaced = with_free_opening(plan.question).rules != plan.question.rules
    plan = plan.asking(with_free_opening(plan.question))
    free_choice = partial(_effect, lab, Opening.ANY_BLANK)
    free = plan.run(free_choice, lambda effect: _advice(effect).values())
    question = plan.question.sized(free.without.deals)
    if not free.deals(BLANKS):
        return BlankStudy(question, is_replaced, {}, {}, None)

    fewer = plan.asking(question).scaled(FORCED_SHARE).question
    forced = {opening: _effect(lab, opening, fewer) for opening in (Opening.BLANKEST, Opening.LOWEST_NUMBERED)}
    openings = {Opening.ANY_BLANK: _opening_gain(free, BLANKS, 1)}
    openings |= {opening: _opening_gain(it, BLANKS, len(forced)) for opening, it in forced.items() if it.deals(BLANKS)}
    blankest = forced[Opening.BLANKEST]
    counts = [count for count in BLANKS if blankest.deals([count]) >= MIN_DEALS]
    by_blanks = {count: _opening_gain(blankest, [count], len(counts)) for count in counts}
    # Readings are interpretations of the published rules, so they do not apply once the opening rule is replaced.
    with_readings = plan.tries_readings and not (is_replaced or plan.is_brief)
    checked = check(plan, _advice(free), lambda other: _advice(free_choice(other)), with_readings)
    return BlankStudy(question, is_replaced, openings, by_blanks, checked[Opening.ANY_BLANK])
