"""The questions that users ask. Each gives a `Finding`, and with `out` keeps its games and writes a page."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from dominolab.analyses.cast import QUICK_PLAYER, Cast
from dominolab.analyses.findings import Finding
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab import compare as comparing
from dominolab.analyses.rule_lab import goals as briefs
from dominolab.analyses.rule_lab import sweep as sweeping
from dominolab.analyses.rule_lab import tune as tuning
from dominolab.analyses.rule_lab.axes import axes_of
from dominolab.analyses.studies import tournament as tournaments
from dominolab.analyses.studies.catalogue import run_study, study_name
from dominolab.analyses.studies.chapter import Chapter
from dominolab.api.options import Options, ask, guard_for, lab_for, preset_or_path, resuming, with_seats
from dominolab.api.pages import PageRequest, python_call, reserved_page
from dominolab.reports.seals import BEST_RULES
from dominolab.sim.errors import InputError
from dominolab.sim.games.register import find_game
from dominolab.sim.inputs.paths import user_path
from dominolab.sim.inputs.textfiles import plain_keys
from dominolab.strategies.names import quick_strategies

TOURNAMENT_DEALS = 10_000


def _answer(
    question: Question,
    options: Options,
    request: Mapping[str, object],
    work: Callable[[Lab], Finding],
    call: str,
    inputs: object = None,
) -> Finding:
    """`request` tells this question from others in a manifest, and `inputs` are its own arguments that name files."""
    name, game = request.get("study", request["command"]), question.game.name
    wanted = PageRequest(f"{name}-{game}", [f"{game}-{name}"], guard_for(options, inputs), call, name == "tune")
    with reserved_page(wanted, options) as page, lab_for(options, {**request, **question.identity()}) as lab:
        finding = work(lab)
        best_rules = str(finding.details["best_toml"]) if wanted.has_best_rules else None
        return replace(finding, page=page.publish([Chapter([finding], [])], lab.games, best_rules))


def study(name: str, game: str, **options: Unpack[Options]) -> Finding:
    """Run a study. Without `players`, the strongest plays, and the weaker levels check its answer."""
    name, named = study_name(name), options.get("players") is not None
    question = ask(game, resuming(options, "study", game))
    question.setup()
    request, call = {"command": "study", "study": name}, python_call("study", name, game, **options)
    return _answer(question, options, request, lambda lab: run_study(lab, name, Cast.of(question, named)), call)


def tournament(
    game: str, *, seats: int | str | None = None, precision: float | str | None = None, **options: Unpack[Options]
) -> Finding:
    """Play every pair of `players` on the same deals from every seat. `games` counts the deals of one matchup."""
    if precision is not None and options.get("games") is not None:
        raise InputError("Give a precision or a number of games, not both.")
    wanted = None if precision is None else tournaments.parse_precision(precision)
    named = resuming(options, "tournament", game).get("players")
    entrants = quick_strategies(find_game(game)) if named is None else named
    asked = ask(game, options | {"players": entrants}, games=TOURNAMENT_DEALS)
    tournaments.check_entrants(asked.players)
    question = with_seats(asked, seats)

    def work(lab: Lab) -> Finding:
        deals = tournaments.deals_for(lab, question, asked.players, wanted) if wanted else question.deals
        return tournaments.tournament(lab, question.sized(deals), asked.players)

    call = python_call("tournament", game, seats=seats, precision=precision, **options)
    return _answer(asked, options, {"command": "tournament", "seats": len(question.players)}, work, call)


def compare(game: str, *, base: str | Path = "standard", retrain: bool = False, **options: Unpack[Options]) -> Finding:
    """Play `base` and a variant on the same deals. The variant is `rules` (or else the base) with `settings`.

    The `custom` rules belong to the variant. The base has only those that its own file names.
    """
    question = ask(game, resuming(options, "compare", game) | {"rules": options.get("rules") or base})
    base_rules = question.game.load_base_rules(preset_or_path(base), question.rules)
    for each in (question, replace(question, rules=base_rules)):
        each.setup()
    request = {"command": "compare", "base": base_rules.identity(), "retrain": retrain}
    call = python_call("compare", game, base=base, retrain=retrain, **options)
    named, has_more = options.get("rules"), options.get("settings") or options.get("custom")
    likelier_base = str(named) if named and has_more and base == "standard" and named != base else None

    def work(lab: Lab) -> Finding:
        return comparing.compare(lab, question, base_rules, retrain, likelier_base)

    return _answer(question, options, request, work, call, base)


def sweep(game: str, vary: Mapping[str, object], *, retrain: bool = False, **options: Unpack[Options]) -> Finding:
    """Measure the design metrics over lists of values for one or two settings."""
    question = ask(game, resuming(options, "sweep", game), QUICK_PLAYER, find_game(game).usual_deals // 2)
    axes = axes_of(question.rules, vary)
    if twice := axes.keys() & plain_keys(dict(options.get("settings") or {})).keys():
        raise InputError(f"{min(twice)} is both set and varied. Leave out one of the two.")
    request = {"command": "sweep", "vary": axes, "retrain": retrain}
    call = python_call("sweep", game, vary, retrain=retrain, **options)
    cast = Cast.for_a_map(question, named=options.get("players") is not None)
    return _answer(question, options, request, lambda lab: sweeping.sweep(lab, cast, axes, retrain), call, vary)


def tune(
    game: str,
    goals: str | Path | Mapping[str, object] | None = None,
    *,
    retrain: bool = False,
    **options: Unpack[Options],
) -> Finding:
    """Search settings for the goals in a goal file, and write the best beside the page as best.toml."""
    question = ask(game, resuming(options, "tune", game))
    question.setup()
    brief = briefs.read_brief(question, user_path(goals) if isinstance(goals, str | Path) else goals)
    request = {"command": "tune", **brief.identity(), "retrain": retrain}
    call = python_call("tune", game, goals, retrain=retrain, **options)

    def work(lab: Lab) -> Finding:
        finding = tuning.tune(lab, Cast.of(question, options.get("players") is not None), brief, retrain)
        sealed = BEST_RULES.apply(str(finding.details["best_toml"]))
        return replace(finding, details=finding.details | {"best_toml": sealed})

    return _answer(question, options, request, work, call, goals)
