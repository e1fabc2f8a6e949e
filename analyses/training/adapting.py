"""Fitting `expert` and `tuned` again to other rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from dominolab.analyses.findings import SHARE, show
from dominolab.analyses.findings.units import rounded
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.training.duels import duel
from dominolab.analyses.training.misfit import knows
from dominolab.analyses.training.network import learned, relearned
from dominolab.analyses.training.weights import retrained, weighted
from dominolab.strategies.games.register import roster_of
from dominolab.strategies.learned.player import uses_shipped_network
from dominolab.strategies.player import Player
from dominolab.strategies.weighted.player import uses_shipped_weights
from dominolab.strategies.weighted.weights import shipped_weights

FITTING_GAMES = 15  # for tuned, for each deal of the question
MEASURING_DEALS = (1000, 3000)  # the fewest and the most


class Adaptation(NamedTuple):
    players: list[Player]
    adapted: bool  # whether any new fit was kept
    sentence: str
    stuck: tuple[str, ...] = ()  # those that practised, for no clear gain


def adapt(lab: Lab, question: Question, players: Sequence[Player]) -> Adaptation:
    """The players, with each `expert` and `tuned` among them fitted to the question's rules."""
    fitted, clauses = list(players), []
    fits: dict[str, Player | None] = {}  # for each that practised, the fit if it was kept
    if any(map(uses_shipped_network, players)):
        if knows("expert", question):
            clauses.append("expert had learned them already")
        elif network := relearned(lab, question, practice_games(question)):
            fitted = [replace(each, weights=network) if uses_shipped_network(each) else each for each in fitted]
            fits["expert"] = learned(question, network)
        else:
            fits["expert"] = None
    if any(map(uses_shipped_weights, players)):
        weights = retrained(lab, question, FITTING_GAMES * question.deals)
        # Stored runs know a retrained tuned by its weights, even where those are the shipped ones.
        fitted = [replace(each, weights=weights) if uses_shipped_weights(each) else each for each in fitted]
        is_new = weights != shipped_weights(question.game, len(question.players))
        fits["tuned"] = weighted(question, weights) if is_new else None
    gains = {name: _gain(lab, question, new, name) for name, new in fits.items()}
    clauses += [clause for _, clause in gains.values()]
    stuck = tuple(name for name, (is_clear, _) in gains.items() if not is_clear)
    return Adaptation(fitted, any(fits.values()), f"{'; '.join(clauses) or 'no player can be retrained'}.", stuck)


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


def _gain(lab: Lab, question: Question, new: Player | None, name: str) -> tuple[bool, str]:
    """Whether further deals show a clear gain, and a clause that says so."""
    if new is None:
        return False, f"{name} found nothing clearly better"
    fair, deals = question.fair_share, min(max(question.deals, MEASURING_DEALS[0]), MEASURING_DEALS[1])
    share = duel(lab, question, new, question.player(name), "adapting", deals, keep=True)
    is_clear = (share - fair).sign() > 0
    verdict = "adapted" if is_clear else "adapted, but further deals show no clear gain"
    wins = f"it wins {show(share.share(deals), SHARE)} against its old self, where {rounded(fair, SHARE)} is even"
    return is_clear, f"{name} {verdict}: {wins}"
