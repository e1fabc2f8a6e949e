"""Fitting `expert` and `tuned` again to other rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from dominolab.analyses.findings import SHARE, show
from dominolab.analyses.findings.units import rounded
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.training.duels import duel
from dominolab.analyses.training.misfit import has_learned
from dominolab.analyses.training.network import learned, relearned
from dominolab.analyses.training.weights import retrained, weighted
from dominolab.strategies.games.register import roster_of
from dominolab.strategies.learned.player import uses_shipped_network
from dominolab.strategies.learned.shipped import shipped_weights_for
from dominolab.strategies.player import Player
from dominolab.strategies.weighted.player import uses_shipped_weights
from dominolab.strategies.weighted.weights import shipped_weights

FITTING_GAMES = 15  # for tuned, for each deal of the question
MEASURING_DEALS = (1000, 3000)  # the fewest and the most


class Adaptation(NamedTuple):
    players: list[Player]
    adapted: bool  # whether any new fit was kept
    sentence: str


def adapt(lab: Lab, question: Question, players: Sequence[Player]) -> Adaptation:
    """The players, with each `expert` and `tuned` among them fitted to the question's rules."""
    fitted, clauses, adapted = list(players), [], False
    if any(map(uses_shipped_network, players)):
        arena = question.setup().arena
        is_at_home = has_learned(shipped_weights_for(arena), arena)
        network = None if is_at_home else relearned(lab, question, practice_games(question))
        if network:
            adapted = True
            fitted = [replace(each, weights=network) if uses_shipped_network(each) else each for each in fitted]
            clauses.append(_gain(lab, question, learned(question, network), "expert"))
        else:
            clauses.append("expert " + ("had learned them already" if is_at_home else "found nothing clearly better"))
    if any(map(uses_shipped_weights, players)):
        weights = retrained(lab, question, FITTING_GAMES * question.deals)
        # Stored runs know a retrained tuned by its weights, even where those are the shipped ones.
        fitted = [replace(each, weights=weights) if uses_shipped_weights(each) else each for each in fitted]
        if weights != shipped_weights(question.game, len(question.players)):
            adapted = True
            clauses.append(_gain(lab, question, weighted(question, weights), "tuned"))
        else:
            clauses.append("tuned found nothing better")
    return Adaptation(fitted, adapted, f"{'; '.join(clauses) or 'no player can be retrained'}.")


def practice_games(question: Question) -> int:
    return roster_of(question.game).learning.games_to_adapt * question.deals


def seconds_to_adapt(lab: Lab, question: Question) -> float:
    """About how long one worker would take over `adapt`, for `tuned` and the question's players."""
    games = {"tuned": FITTING_GAMES * question.deals}
    games |= {"expert": practice_games(question)} if any(map(uses_shipped_network, question.players)) else {}
    return sum(
        count * lab.runner.seconds_per_game(question.all_playing(question.player(name)).setup(), question.seed)
        for name, count in games.items()
    )


def _gain(lab: Lab, question: Question, new: Player, name: str) -> str:
    fair, deals = question.fair_share, min(max(question.deals, MEASURING_DEALS[0]), MEASURING_DEALS[1])
    share = duel(lab, question, new, question.player(name), "adapting", deals, keep=True)
    verdict = "adapted" if (share - fair).sign() > 0 else "adapted, but for no clear gain"
    wins = f"it wins {show(share.share(deals), SHARE)} against its old self, where {rounded(fair, SHARE)} is even"
    return f"{name} {verdict}: {wins}"
