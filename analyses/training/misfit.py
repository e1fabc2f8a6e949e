"""A warning for rules under which `tuned` is no expert, since its results would then describe its habits."""

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Mean
from dominolab.analyses.stats.outcomes import challenger_share
from dominolab.strategies.weighted.player import uses_shipped_weights

TRIAL_DEALS = 1000


def misfit_note(is_misfit: bool) -> list[str]:
    note = (
        "Take care: tuned loses to greedy under rules played here, so it is no expert at them. Fit it to them with "
        "--retrain in the rule lab, or with `dominolab train`."
    )
    return [note] if is_misfit else []


def tuned_loses(question: Question, share_against_greedy: Mean) -> bool:
    return (share_against_greedy - 1 / question.setup().sides).sign() < 0


def relies_on_a_misfit(lab: Lab, question: Question) -> bool:
    """Whether a player uses the shipped weights, and those clearly lose to greedy under the question's rules."""
    if not any(map(uses_shipped_weights, question.players)):
        return False
    setups = question.challenges(question.player("tuned"), question.player("greedy"))
    return tuned_loses(question, challenger_share(lab.play(setups, question.seed, min(question.deals, TRIAL_DEALS))))
