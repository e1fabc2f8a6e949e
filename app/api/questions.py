"""The rule lab's questions. Each gives a `Finding`, and with `out` or a `name` it writes a page and joins the log."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack, cast

from dominolab.analyses.default_players import CASUAL_PLAYER, QUICK_PLAYER
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab import compare as comparing
from dominolab.analyses.rule_lab import sweep as sweeping
from dominolab.analyses.rule_lab import tune as tuning
from dominolab.analyses.rule_lab.axes import axes_of
from dominolab.analyses.rule_lab.goal_files import GoalFile
from dominolab.analyses.rule_lab.metrics import COMMON_KINDS, column_names, design_kinds
from dominolab.analyses.rule_lab.own_metrics import GivenMetrics, find_metrics
from dominolab.analyses.rule_lab.profiles import Measuring
from dominolab.analyses.rule_lab.shifts import seat_shift
from dominolab.analyses.rule_lab.table_sizes import GivenSizes, at_sizes, check_playable, parse_sizes
from dominolab.analyses.rule_lab.workload import Workload
from dominolab.analyses.training.experts import is_expert
from dominolab.api.experiments import Request, run_experiment
from dominolab.api.options import Options, ask, precision_of, preset_or_path, resuming
from dominolab.api.pages import python_call
from dominolab.api.variants import asked_of, at_a_new_table, base_game
from dominolab.register import GivenGame, find_game
from dominolab.reports.finding import Finding
from dominolab.reports.log.experiment import Account
from dominolab.reports.words.rule_lab import accounts
from dominolab.reports.words.rule_lab.compare import NO_CHANGE, comparison_finding
from dominolab.reports.words.rule_lab.notes import time_estimate
from dominolab.reports.words.rule_lab.rules import changes_in_words, name_for, settings_in_words
from dominolab.reports.words.rule_lab.sweep import sweep_finding
from dominolab.reports.words.rule_lab.tune import search_finding
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.paths import user_path
from dominolab.sim.inputs.table_sizes import size_and_setting
from dominolab.sim.inputs.textfiles import plain_keys
from dominolab.strategies.names import built_in


def compare(
    game: GivenGame,
    *,
    base: GivenGame = "standard",
    precision: float | str | None = None,
    seats: GivenSizes | None = None,
    metrics: GivenMetrics | None = None,
    name: str | None = None,
    **options: Unpack[Options],
) -> Finding:
    """Play `base` and a variant on the same deals. The variant is `rules` (or else the base) with `settings`.

    The `custom` rules belong to the variant. The base has only those that its own file names. For a game in one file,
    `base` may be another such game. If nothing else is changed, it is by default the game that this one extends.
    """
    wanted = precision_of(precision, options)
    resumed = resuming(options, "compare", game)
    other_game = base_game(find_game(game), base, options)
    if other_game:
        variant = ask(game, resumed)
        if seats is None and len(variant.players) not in other_game.seat_counts(other_game.load_rules()):
            if name or metrics:
                raise InputError(
                    f"{other_game.title} has no table of this size, so there is no comparison to name or measure."
                )
            return at_a_new_table(variant, other_game, precision, resumed)
        base_question = asked_of(other_game, variant)
    else:
        base = cast(str | Path, base)
        variant = ask(game, resumed | {"rules": options.get("rules") or base})
        base_question = replace(variant, rules=variant.game.load_base_rules(preset_or_path(base), variant.rules))
    sizes = _sizes(variant, seats, options, base_question.rules.table_sizes())
    variants = at_sizes(variant, sizes)
    bases = at_sizes(base_question, sizes)
    check_playable(variants)
    check_playable(bases)
    measuring = _measuring([*bases, *variants], metrics, options)
    named = options.get("rules")
    has_more = options.get("settings") or options.get("custom")
    likelier_base = str(named) if named and has_more and base == "standard" and named != base else None

    def work(lab: Lab) -> tuple[Finding, Account]:
        if bases == variants and (terminal := options.get("terminal")):
            terminal.tell(NO_CHANGE)
        pairs = zip(bases, variants, strict=True)
        if wanted is None:
            found = [comparing.compare(lab, *pair, measuring) for pair in pairs]
        else:
            found = [comparing.compare_to_precision(lab, *pair, measuring, wanted) for pair in pairs]
        shifts = [seat_shift(lab, each) for each in found]
        finding = comparison_finding(found, shifts, options.get("retrain"), likelier_base)
        return finding, accounts.comparison_account(found, shifts)

    request = Request(
        kind="compare",
        questions=variants,
        identity={"base": base_question.identity() if other_game else base_question.rules.identity()},
        name=name,
        usual_name=f"{variant.game.title} against {other_game.title}"
        if other_game
        else name_for(changes_in_words(bases, variants)),
        call=python_call(
            "compare", game, base=base, precision=precision, seats=seats, metrics=metrics, name=name, **options
        ),
        inputs=[base, metrics],
    )
    return run_experiment(request, options, work)


def sweep(
    game: GivenGame,
    vary: Mapping[str, object],
    *,
    seats: GivenSizes | None = None,
    metrics: GivenMetrics | None = None,
    name: str | None = None,
    **options: Unpack[Options],
) -> Finding:
    """Measure the design metrics over lists of values for one or two settings, and say which variant to choose."""
    question = ask(game, resuming(options, "sweep", game))
    axes = axes_of(question.rules, vary)
    if twice := axes.keys() & plain_keys(dict(options.get("settings") or {})).keys():
        raise InputError(f"{min(twice)} is both set and varied. Leave out one of the two.")
    varied_at = {size for size, _ in map(size_and_setting, axes) if size is not None}
    sizes = _sizes(question, seats, options, varied_at)
    if missing := varied_at - set(sizes):
        raise InputError(f"A setting is varied for {min(missing)} players. Include that number in --seats.")
    questions = at_sizes(question, sizes)
    first_variants = [each.changed({key: values[0] for key, values in axes.items()}) for each in questions]
    check_playable(first_variants)
    measuring = _measuring(first_variants, metrics, options)
    screeners = _screeners(questions, options)

    def work(lab: Lab) -> tuple[Finding, Account]:
        _announce(sweeping.workload(lab, questions, screeners, axes, measuring), questions, options)
        found = sweeping.sweep(lab, questions, screeners, axes, measuring)
        shifts = [seat_shift(lab, each) if found.choice == found.best else None for each in found.confirmations]
        return sweep_finding(found, shifts, options.get("retrain")), accounts.sweep_account(found, shifts)

    request = Request(
        kind="sweep",
        questions=questions,
        identity={"vary": axes},
        name=name,
        usual_name=f"Other values for {settings_in_words(list(axes))}",
        call=python_call("sweep", game, vary, seats=seats, metrics=metrics, name=name, **options),
        inputs=[vary, metrics],
    )
    return run_experiment(request, options, work)


def tune(
    game: GivenGame,
    goals: str | Path | Mapping[str, object] | None = None,
    *,
    seats: GivenSizes | None = None,
    metrics: GivenMetrics | None = None,
    name: str | None = None,
    **options: Unpack[Options],
) -> Finding:
    """Search settings for the goals in a goal file, and write the best beside the page as best.toml."""
    question = ask(game, resuming(options, "tune", game))
    goal_file = GoalFile.read(question.game, user_path(goals) if isinstance(goals, str | Path) else goals)
    questions = at_sizes(question, _sizes(question, seats, options, goal_file.table_sizes()))
    check_playable(questions)
    measuring = _measuring(questions, metrics, options)
    search = goal_file.search(questions, [metric.name for metric in measuring.own_metrics])
    screeners = _screeners(questions, options) or questions

    def work(lab: Lab) -> tuple[Finding, Account]:
        _announce(tuning.workload(lab, questions, screeners, search, measuring), questions, options)
        found = tuning.tune(lab, questions, screeners, search, measuring)
        return search_finding(found, options.get("retrain")), accounts.tuning_account(found)

    request = Request(
        kind="tune",
        questions=questions,
        identity=search.identity,
        name=name,
        usual_name=f"Tuning {settings_in_words(list(goal_file.space))}",
        call=python_call("tune", game, goals, seats=seats, metrics=metrics, name=name, **options),
        inputs=[goals, metrics],
    )
    return run_experiment(request, options, work)


def _sizes(question: Question, seats: GivenSizes | None, options: Options, also_named: Collection[int]) -> list[int]:
    """Unless the user says how many play, the fewest that may, and every number that has settings of its own."""
    if seats is not None:
        return parse_sizes(question, seats)
    if options.get("players") is not None or not question.are_alike:
        return [len(question.players)]
    named = {len(question.players), *question.rules.table_sizes(), *also_named}
    return [size for size in question.game.seat_counts(question.rules) if size in named]


def _measuring(questions: Sequence[Question], metrics: GivenMetrics | None, options: Options) -> Measuring:
    taken = [*COMMON_KINDS, *(key for each in questions for key in (*design_kinds(each), *column_names(each)))]
    return Measuring(bool(options.get("retrain")), find_metrics(metrics, taken))


def _screeners(questions: Sequence[Question], options: Options) -> list[Question] | None:
    """The questions with a quick player in place of `expert`. Players that the user names take every part."""
    first = questions[0]
    if options.get("players") is not None or not all(map(is_expert, first.players)):
        return None
    quick = QUICK_PLAYER if QUICK_PLAYER in built_in(first.game) else CASUAL_PLAYER
    return [question.all_playing(question.player(quick)) for question in questions]


def _announce(workload: Workload, questions: Sequence[Question], options: Options) -> None:
    workload.refuse_if_too_large()
    if terminal := options.get("terminal"):
        terminal.tell(time_estimate(workload, len(questions)))
