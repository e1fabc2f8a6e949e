"""The game's crib card, and how well a player does by following it."""

from collections.abc import Sequence
from dataclasses import dataclass

from dominolab.analyses.default_players import CASUAL_PLAYER
from dominolab.analyses.lab import Lab
from dominolab.analyses.stats.estimates import NO_ESTIMATE, Estimate
from dominolab.analyses.stats.outcomes import challenger_share
from dominolab.analyses.stats.verdicts import Judged
from dominolab.analyses.studies.plan import StudyPlan
from dominolab.strategies.cribs.card import CribCard

CRIB = "crib"
SHARE = 1 / 4  # of the study's deals


@dataclass(frozen=True)
class CribTrial:
    rules: Sequence[str]
    wins: Judged  # against the casual player
    strong_wins: Judged
    share_of_edge: Estimate  # the card's edge over the casual player, as a part of the strong player's


def try_crib(lab: Lab, plan: StudyPlan) -> CribTrial | None:
    question = plan.scaled(SHARE).question
    card = question.game.capability(CribCard)
    if not card.fits(question.setup().resolved):
        return None
    casual, fair = question.player(CASUAL_PLAYER), question.fair_share
    own, strong = (
        challenger_share(lab.play(question.challenges(player, casual), question.seed, question.deals))
        for player in (question.player(CRIB), question.players[0])
    )
    wins, strong_wins = (Judged.of_share(share, question.deals, fair) for share in (own, strong))
    share_of_edge = ((own - fair) / (strong - fair)).estimate() if strong_wins.verdict.direction > 0 else NO_ESTIMATE
    return CribTrial(card.rules, wins, strong_wins, share_of_edge)
