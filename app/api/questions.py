"""The rule lab's questions. Each gives a `Finding`, and with `out` keeps its games and writes a page."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from dominolab.analyses.cast import QUICK_PLAYER, Cast
from dominolab.analyses.findings import Finding
from dominolab.analyses.lab import Lab
from dominolab.analyses.rule_lab import compare as comparing
from dominolab.analyses.rule_lab import goals as briefs
from dominolab.analyses.rule_lab import sweep as sweeping
from dominolab.analyses.rule_lab import tune as tuning
from dominolab.analyses.rule_lab.axes import axes_of
from dominolab.api.answering import answer
from dominolab.api.options import Options, ask, preset_or_path, resuming
from dominolab.api.pages import python_call
from dominolab.reports.seals import BEST_RULES
from dominolab.sim.errors import InputError
from dominolab.sim.games.register import find_game
from dominolab.sim.inputs.paths import user_path
from dominolab.sim.inputs.textfiles import plain_keys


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

    return answer(question, options, request, work, call, base)


def sweep(game: str, vary: Mapping[str, object], *, retrain: bool = False, **options: Unpack[Options]) -> Finding:
    """Measure the design metrics over lists of values for one or two settings."""
    question = ask(game, resuming(options, "sweep", game), QUICK_PLAYER, find_game(game).usual_deals // 2)
    axes = axes_of(question.rules, vary)
    if twice := axes.keys() & plain_keys(dict(options.get("settings") or {})).keys():
        raise InputError(f"{min(twice)} is both set and varied. Leave out one of the two.")
    request = {"command": "sweep", "vary": axes, "retrain": retrain}
    call = python_call("sweep", game, vary, retrain=retrain, **options)
    cast = Cast.for_a_map(question, named=options.get("players") is not None)
    return answer(question, options, request, lambda lab: sweeping.sweep(lab, cast, axes, retrain), call, vary)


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

    return answer(question, options, request, work, call, goals)
