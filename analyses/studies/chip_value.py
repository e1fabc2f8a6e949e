"""What is a chip worth?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.outcomes import Outcome
from dominolab.analyses.stats.verdicts import Judged, Scale
from dominolab.analyses.studies.branching import Effect, Gain, branch
from dominolab.analyses.studies.checks import Checked, check
from dominolab.analyses.studies.plan import StudyPlan
from dominolab.sim.core.game import Chips, Usage
from dominolab.sim.core.interventions import InterventionKind

OF_FACE_VALUE = Scale(0.15, 0.5)
REACHED_THE_CAP = (0,)  # the case of `InterventionKind.WATCH_CAP`
MAP_SHARE = 1 / 4  # of the deals
MAP_TURNS = 4
FEWEST_IN_A_CELL = 100  # deals


class ChipParts(NamedTuple):
    """In points. They add up to the chip's worth."""

    face_value: Estimate
    lost_to_cap: Estimate  # if the chip were never spent
    buying_power: Estimate


class MapCell(NamedTuple):
    turn: int  # the player's own, from 1
    chips_held: int
    deals: int
    gain: Gain


@dataclass(frozen=True)
class ChipStudy:
    question: Question
    worth: Checked  # in points, judged against the face value
    wins: Judged
    parts: ChipParts
    survival: Estimate  # the share of games in which an unspent chip would escape the cap
    cells: Sequence[MapCell]
    purchases: Mapping[Usage, Estimate]  # how often each thing on sale is bought when it is affordable


def why_not(question: Question) -> str | None:
    chips = question.game.chips
    if chips is None:
        return f"{question.game.title} has no chips, so it has no chip-value study."
    if question.setup().resolved.value_of(chips.cap) == 0:
        return f"With {chips.cap}=0 nobody can hold a chip, so there is none to value."
    return None


def _chips(question: Question) -> Chips:
    assert question.game.chips
    return question.game.chips


def _setting(question: Question, name: str) -> int:
    """Its value for the first player."""
    return question.setup().resolved.by_seat(name, 1)[0]


def _first_chip(lab: Lab, question: Question) -> Effect:
    """One more chip for the first player at the start; or, if it starts at the cap, its last chip."""
    chips = _chips(question)
    fewer = -1 if _setting(question, chips.start) == _setting(question, chips.cap) else 0
    richer, poorer = (question.intervening(InterventionKind.WATCH_CAP, amount=amount) for amount in (fewer + 1, fewer))
    return branch(lab, question, [(richer, poorer)])[0]


def _worth(face_value: int, effect: Effect) -> Judged:
    return Judged(effect.lead().estimate(), effect.without.deals, OF_FACE_VALUE.times(max(face_value, 1)), face_value)


def _map(lab: Lab, question: Question, turns: int) -> list[MapCell]:
    """One more chip just before some of the first player's turns, from its first to its last."""
    cells = []
    for turn in sorted({round(step * (turns - 1) / (MAP_TURNS - 1)) for step in range(MAP_TURNS)}):
        give, leave = (question.intervening(InterventionKind.GIVE_CHIPS, turn=turn, amount=amount) for amount in (1, 0))
        (effect,) = branch(lab, question, [(give, leave)])
        for held in range(_setting(question, _chips(question).cap) + 1):
            if effect.deals([held]) >= FEWEST_IN_A_CELL:
                cells.append(MapCell(turn + 1, held, effect.deals([held]), effect.gain([held])))
    return cells


def _purchases(chips: Chips, played: Outcome) -> dict[Usage, Estimate]:
    offers = chips.offers(played.setup.resolved)
    return {offer: played.usage_estimate(offer) for offer in offers if offer.per and played.total(offer.per)}


def measure(lab: Lab, plan: StudyPlan) -> ChipStudy:
    chips = _chips(plan.question)
    face_value = _setting(plan.question, chips.points)
    worth_of = partial(_worth, face_value)
    effect = plan.run(partial(_first_chip, lab), lambda it: [worth_of(it), it.gain().wins])
    question = plan.question.sized(effect.without.deals)

    # A player who never spent the extra chip would play as the poorer one does, and lose it when that reaches the cap.
    capped = effect.frequency(REACHED_THE_CAP)
    lost = capped * -face_value
    parts = ChipParts(
        Estimate(face_value, face_value, face_value), lost.estimate(), (effect.lead() - lost - face_value).estimate()
    )
    checked = check(
        plan,
        {"worth": worth_of(effect)},
        lambda other: {"worth": worth_of(_first_chip(lab, other))},
        plan.tries_readings and not plan.is_brief,
    )
    turns = max(round(effect.without["turns"].value / len(question.players)), 1)
    return ChipStudy(
        question,
        checked["worth"],
        effect.gain().wins,
        parts,
        (-capped + 1).share(question.deals),
        [] if plan.is_brief else _map(lab, plan.scaled(MAP_SHARE).question, turns),
        _purchases(chips, effect.without),
    )
