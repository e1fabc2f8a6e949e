"""Does each mechanism matter? A player who may not use it shows what it is worth."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from dominolab.analyses.default_players import BEGINNER
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Estimate, average
from dominolab.analyses.stats.verdicts import Judged
from dominolab.analyses.studies.branching import Effect, Gain, branch, untouched
from dominolab.analyses.studies.checks import Checked, check
from dominolab.analyses.studies.plan import StudyPlan
from dominolab.sim.core.game import Ban, Usage
from dominolab.sim.core.interventions import InterventionKind

TRIAL_DEALS = 2000


class Mechanism(NamedTuple):
    gain: Gain  # from being free to use it
    usage: Usage
    used: Estimate


@dataclass(frozen=True)
class MechanismStudy:
    question: Question
    mechanisms: Mapping[Ban, Mechanism]  # only those that the rules allow
    checks: Mapping[Ban, Checked]


def why_not(question: Question) -> str | None:
    if not question.game.bans:
        return f"{question.game.title} has no mechanism that a player can be barred from."
    return None


def _mechanisms(lab: Lab, question: Question) -> dict[Ban, Mechanism]:
    free, bans = untouched(lab, question), question.game.bans
    # Random players do all that the rules allow, whether a setting or a custom rule has the last word.
    trial = untouched(lab, question.all_playing(question.player(BEGINNER)).sized(TRIAL_DEALS))
    seats, mechanisms = range(len(question.players)), {}
    for place, ban in enumerate(bans):
        usage = next(usage for usage in free.setup.usages if usage.key == ban.usage)
        if not (trial.total(usage.count) or free.total(usage.count)):
            continue
        barred = [question.intervening(InterventionKind.BAN, seat, amount=1 << place) for seat in seats]
        effects = branch(lab, question, [(question.setup(), setup) for setup in barred])
        lead = average(effect.lead(seat=seat) for seat, effect in enumerate(effects))
        gain = Gain(_gain_in_wins(effects, question.deals, len(bans)), lead.estimate())
        mechanisms[ban] = Mechanism(gain, usage, free.usage_estimate(usage))
    return mechanisms


def _gain_in_wins(effects: Sequence[Effect], deals: int, comparisons: int) -> Judged:
    """There is an effect for each seat.

    Free players share all the wins, so if the barred one never wins, no deal differs from another. The interval then
    allows for wins too rare to have come up.
    """
    change = average(effect.wins(seat=seat) for seat, effect in enumerate(effects))
    barred = average(effect.without.side_share(seat) for seat, effect in enumerate(effects))
    if barred.value or not change.value:
        return Judged.of_change(change, deals, comparisons=comparisons)
    mean, low, high = change.estimate()
    return Judged(Estimate(mean, min(low, mean - barred.share(deals).high), high), deals)


def _wins(mechanisms: Mapping[Ban, Mechanism]) -> dict[Ban, Judged]:
    return {ban: mechanism.gain.wins for ban, mechanism in mechanisms.items()}


def measure(lab: Lab, plan: StudyPlan) -> MechanismStudy:
    question = plan.question
    mechanisms = plan.run(partial(_mechanisms, lab), lambda mechanisms: _wins(mechanisms).values())
    wins = _wins(mechanisms)
    checks = check(plan, wins, lambda other: _wins(_mechanisms(lab, other)), with_readings=False)
    deals = max((figure.deals for figure in wins.values()), default=question.deals)
    return MechanismStudy(question.sized(deals), mechanisms, checks)
