"""A warning for rules under which `tuned` is no expert, since its results would then describe its habits."""

from dominolab.analyses.lab import Lab
from dominolab.analyses.outcomes import challenger_share
from dominolab.analyses.question import Question
from dominolab.strategies.players import Weighted

TRIAL_DEALS = 1000


def misfit_note(is_misfit: bool) -> list[str]:
    note = (
        "Take care: tuned loses to greedy under rules played here, so it is no expert at them. Fit it to them with "
        "--retrain in the rule lab, or with `dominolab train`."
    )
    return [note] if is_misfit else []


def relies_on_a_misfit(lab: Lab, question: Question) -> bool:
    """Whether a player uses the shipped weights, and those clearly lose to greedy under the question's rules."""
    if not any(isinstance(player, Weighted) and player.weights is None for player in question.players):
        return False
    setups = question.challenges(question.player("tuned"), question.player("greedy"))
    share = challenger_share(lab.play(setups, question.seed, min(question.deals, TRIAL_DEALS)))
    return (share - 1 / len(setups)).sign() < 0
