"""Studies and tournaments. Each gives a `Finding`, and with `out` keeps its games and writes a page."""

from typing import Unpack

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.studies import tournament as tournaments
from dominolab.analyses.studies.plan import StudyPlan
from dominolab.api.answering import answer
from dominolab.api.catalogue import STUDIES, play_tournament, study_name
from dominolab.api.options import Options, ask, precision_of, resuming, with_seats
from dominolab.api.pages import python_call
from dominolab.register import GivenGame, find_game
from dominolab.reports.finding import Finding
from dominolab.sim.errors import InputError
from dominolab.strategies.names import quick_strategies

TOURNAMENT_DEALS = 10_000


def study(name: str, game: GivenGame, *, precision: float | str | None = None, **options: Unpack[Options]) -> Finding:
    """Run a study. Without `games` or `precision`, it plays until its verdict is known."""
    name, wanted = study_name(name), precision_of(precision, options)
    question = ask(game, resuming(options, "study", game))
    question.setup()
    if reason := STUDIES[name].why_not(question):
        raise InputError(reason)
    plan = plan_for(question, options, wanted)
    call = python_call("study", name, game, precision=precision, **options)
    return answer(
        question, options, {"command": "study", "study": name}, lambda lab: STUDIES[name].run(lab, plan), call
    )


def plan_for(question: Question, options: Options, precision: float | None = None) -> StudyPlan:
    are_players_named = options.get("players") is not None
    return StudyPlan(question, are_players_named, may_grow=options.get("games") is None, precision=precision)


def tournament(
    game: GivenGame,
    *,
    seats: int | str | None = None,
    precision: float | str | None = None,
    **options: Unpack[Options],
) -> Finding:
    """Play every pair of `players` on the same deals from every seat. `games` counts the deals of one matchup."""
    wanted = precision_of(precision, options)
    named = resuming(options, "tournament", game).get("players")
    entrants = quick_strategies(find_game(game)) if named is None else named
    asked = ask(game, options | {"players": entrants}, games=TOURNAMENT_DEALS)
    tournaments.check_entrants(asked.players)
    question = with_seats(asked, seats)

    def work(lab: Lab) -> Finding:
        deals = tournaments.deals_for(lab, question, asked.players, wanted) if wanted else question.deals
        return play_tournament(lab, question.sized(deals), asked.players)

    call = python_call("tournament", game, seats=seats, precision=precision, **options)
    return answer(asked, options, {"command": "tournament", "seats": len(question.players)}, work, call)
