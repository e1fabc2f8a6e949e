"""Everything that the report says about one game."""

from dataclasses import dataclass
from typing import Any

from dominolab.analyses.findings import Finding
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.runs import records
from dominolab.analyses.studies.catalogue import run_study, studies_of
from dominolab.analyses.studies.overview import Showpiece, overview, showpieces
from dominolab.analyses.studies.search_budgets import search_budgets
from dominolab.analyses.studies.skill import search_deals
from dominolab.analyses.studies.tournament import tournament
from dominolab.strategies.names import quick_strategies

# Sizes, as multiples of the deals in a study.
OVERVIEW_DEALS = 10
TOURNAMENT_DEALS = 1 / 10
LADDER_DEALS = 3 / 4  # of those that search plays in a study
SHOWPIECE_DEALS = 1 / 4
MAX_SHOWPIECE_DEALS = 100_000


@dataclass(frozen=True)
class Chapter:
    findings: list[Finding]
    replays: list[tuple[Showpiece, dict[str, Any]]]


def chapter_of(lab: Lab, question: Question, broad: bool) -> Chapter:
    game, deals = question.game, question.deals
    findings = [run_study(lab, name, question, broad) for name in studies_of(game)]
    entrants = [question.player(name) for name in quick_strategies(game)]
    entrants += [player for player in dict.fromkeys(question.players) if player not in entrants]
    findings.append(tournament(lab, question.sized(deals * TOURNAMENT_DEALS), entrants))
    findings.append(search_budgets(lab, question.sized(search_deals(question) * LADDER_DEALS)))

    lab.label = f"{game.title}: overview"
    if broad:
        quick = question.all_playing(question.player("greedy")).sized(deals * OVERVIEW_DEALS)
        findings.append(overview(lab, quick, game.seat_counts(question.rules)))
    else:
        findings.append(overview(lab, question))
    shown = showpieces(lab, question.sized(min(deals * SHOWPIECE_DEALS, MAX_SHOWPIECE_DEALS)))
    return Chapter(findings, [(each, records(question, range(each.index, each.index + 1))[0]) for each in shown])
