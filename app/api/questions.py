"""The rule lab's questions. Each gives a `Finding`, and with `out` keeps its games and writes a page."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from dominolab.analyses.default_players import QUICK_PLAYER
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab import compare as comparing
from dominolab.analyses.rule_lab import sweep as sweeping
from dominolab.analyses.rule_lab import tune as tuning
from dominolab.analyses.rule_lab.axes import axes_of
from dominolab.analyses.rule_lab.goals import read_brief
from dominolab.analyses.training.experts import is_expert
from dominolab.api.answering import answer
from dominolab.api.options import Options, ask, precision_of, preset_or_path, resuming
from dominolab.api.pages import python_call
from dominolab.reports.finding import Finding
from dominolab.reports.seals import BEST_RULES
from dominolab.reports.words.rule_lab.compare import comparison_finding
from dominolab.reports.words.rule_lab.sweep import sweep_finding
from dominolab.reports.words.rule_lab.tune import search_finding
from dominolab.sim.core.game import Game
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.paths import user_path
from dominolab.sim.inputs.textfiles import plain_keys


def compare(
    game: str | Game, *, base: str | Path = "standard", precision: float | str | None = None, **options: Unpack[Options]
) -> Finding:
    """Play `base` and a variant on the same deals. The variant is `rules` (or else the base) with `settings`.

    The `custom` rules belong to the variant. The base has only those that its own file names.
    """
    wanted = precision_of(precision, options)
    question = ask(game, resuming(options, "compare", game) | {"rules": options.get("rules") or base})
    base_rules = question.game.load_base_rules(preset_or_path(base), question.rules)
    for each in (question, replace(question, rules=base_rules)):
        each.setup()
    request = {"command": "compare", "base": base_rules.identity()}
    call = python_call("compare", game, base=base, precision=precision, **options)
    named, has_more = options.get("rules"), options.get("settings") or options.get("custom")
    likelier_base = str(named) if named and has_more and base == "standard" and named != base else None
    retrain = options.get("retrain")

    def work(lab: Lab) -> Finding:
        if wanted is None:
            found = comparing.compare(lab, question, base_rules, bool(retrain))
        else:
            found = comparing.compare_to_precision(lab, question, base_rules, bool(retrain), wanted)
        return comparison_finding(found, retrain, likelier_base)

    return answer(question, options, request, work, call, base)


def sweep(game: str | Game, vary: Mapping[str, object], **options: Unpack[Options]) -> Finding:
    """Measure the design metrics over lists of values for one or two settings, and say which variant to choose."""
    question = ask(game, resuming(options, "sweep", game))
    axes = axes_of(question.rules, vary)
    if twice := axes.keys() & plain_keys(dict(options.get("settings") or {})).keys():
        raise InputError(f"{min(twice)} is both set and varied. Leave out one of the two.")
    request = {"command": "sweep", "vary": axes}
    call = python_call("sweep", game, vary, **options)
    retrain = options.get("retrain")

    def work(lab: Lab) -> Finding:
        found = sweeping.sweep(lab, question, axes, _screener(question, options), bool(retrain))
        return sweep_finding(found, retrain)

    return answer(question, options, request, work, call, vary)


def tune(
    game: str | Game, goals: str | Path | Mapping[str, object] | None = None, **options: Unpack[Options]
) -> Finding:
    """Search settings for the goals in a goal file, and write the best beside the page as best.toml."""
    question = ask(game, resuming(options, "tune", game))
    question.setup()
    brief = read_brief(question, user_path(goals) if isinstance(goals, str | Path) else goals)
    request = {"command": "tune", **brief.identity()}
    call = python_call("tune", game, goals, **options)
    retrain = options.get("retrain")

    def work(lab: Lab) -> Finding:
        found = tuning.tune(lab, question, brief, _screener(question, options), bool(retrain))
        finding = search_finding(found, retrain)
        sealed = BEST_RULES.apply(str(finding.details["best_toml"]))
        return replace(finding, details=finding.details | {"best_toml": sealed})

    return answer(question, options, request, work, call, goals)


def _screener(question: Question, options: Options) -> Question | None:
    """The question with a quick player in place of `expert`. Players that the user names take every part."""
    if options.get("players") is not None or not all(map(is_expert, question.players)):
        return None
    return question.all_playing(question.player(QUICK_PLAYER))
