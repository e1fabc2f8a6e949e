"""Studies and tournaments. Each gives a `Finding`, and with `out` keeps its games and writes a page."""

from typing import Unpack

from dominolab.analyses.cast import Cast
from dominolab.analyses.findings import Finding
from dominolab.analyses.lab import Lab
from dominolab.analyses.stats.precision import parse_precision
from dominolab.analyses.studies import tournament as tournaments
from dominolab.analyses.studies.catalogue import run_study, study_name
from dominolab.api.answering import answer
from dominolab.api.options import Options, ask, resuming, with_seats
from dominolab.api.pages import python_call
from dominolab.sim.errors import InputError
from dominolab.sim.games.register import find_game
from dominolab.strategies.names import quick_strategies

TOURNAMENT_DEALS = 10_000


def study(name: str, game: str, **options: Unpack[Options]) -> Finding:
    """Run a study. Without `players`, the strongest plays, and the weaker levels check its answer."""
    name, named = study_name(name), options.get("players") is not None
    question = ask(game, resuming(options, "study", game))
    question.setup()
    request, call = {"command": "study", "study": name}, python_call("study", name, game, **options)
    return answer(question, options, request, lambda lab: run_study(lab, name, Cast.of(question, named)), call)


def tournament(
    game: str, *, seats: int | str | None = None, precision: float | str | None = None, **options: Unpack[Options]
) -> Finding:
    """Play every pair of `players` on the same deals from every seat. `games` counts the deals of one matchup."""
    if precision is not None and options.get("games") is not None:
        raise InputError("Give a precision or a number of games, not both.")
    wanted = None if precision is None else parse_precision(precision)
    named = resuming(options, "tournament", game).get("players")
    entrants = quick_strategies(find_game(game)) if named is None else named
    asked = ask(game, options | {"players": entrants}, games=TOURNAMENT_DEALS)
    tournaments.check_entrants(asked.players)
    question = with_seats(asked, seats)

    def work(lab: Lab) -> Finding:
        deals = tournaments.deals_for(lab, question, asked.players, wanted) if wanted else question.deals
        return tournaments.tournament(lab, question.sized(deals), asked.players)

    call = python_call("tournament", game, seats=seats, precision=precision, **options)
    return answer(asked, options, {"command": "tournament", "seats": len(question.players)}, work, call)
