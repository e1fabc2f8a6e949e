"""A warning for rules that a shipped player plays badly, since its results would then describe its habits."""

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Mean
from dominolab.analyses.stats.outcomes import challenger_share
from dominolab.strategies.learned.player import Learned
from dominolab.strategies.weighted.player import uses_shipped_weights

TRIAL_DEALS = 1000
_SHOULD_BEAT = {"tuned": "greedy", "expert": "tuned"}
_FITTED_BY = {"tuned": "train", "expert": "learn"}


def misfit_note(name: str) -> str:
    return (
        f"Take care: {name} loses to {_SHOULD_BEAT[name]} under rules played here, so its figures show habit and not "
        f"good play. Fit it to them with --retrain in the rule lab, or with `dominolab {_FITTED_BY[name]}`."
    )


def loses(question: Question, share: Mean) -> bool:
    return (share - 1 / question.setup().sides).sign() < 0


def misfit_warnings(lab: Lab, question: Question) -> list[str]:
    """For each of the question's players that is as shipped, and clearly loses to the level below under its rules."""
    is_playing = {
        "tuned": any(map(uses_shipped_weights, question.players)),
        "expert": any(isinstance(player, Learned) and player.weights is None for player in question.players),
    }
    warnings = []
    for name in (name for name in is_playing if is_playing[name]):
        setups = question.challenges(question.player(name), question.player(_SHOULD_BEAT[name]))
        if loses(question, challenger_share(lab.play(setups, question.seed, min(question.deals, TRIAL_DEALS)))):
            warnings.append(misfit_note(name))
    return warnings
