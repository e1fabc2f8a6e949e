"""Rules in words, for someone who knows the game and not its settings."""

import inspect
from collections.abc import Sequence

from dominolab.analyses.question import Question
from dominolab.reports.log.experiment import RuleInWords
from dominolab.reports.words.basics import capital, in_words, listing, small, with_sizes
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.custom import CUSTOM, RuleInUse
from dominolab.sim.inputs.settings import show_value
from dominolab.sim.inputs.table_sizes import size_and_setting
from dominolab.sim.running.setup import Setup
from dominolab.strategies.custom.rules import UserRule


def value_in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        is_a_set_of_pieces = bool(value) and isinstance(value[0], list | tuple)
        return f"a set of {len(value)}" if is_a_set_of_pieces else ", ".join(map(value_in_words, value))
    return str(value).replace("-", "−") if isinstance(value, int | float) else in_words(show_value(value))


def setting_in_words(name: str) -> str:
    """Such as "start points" for seats.3.start_points, and "the length of long runs" for long_runs.length."""
    rule, _, parameter = size_and_setting(name)[1].rpartition(".")
    return in_words(f"the {parameter} of {rule}" if rule else parameter)


def changes_in_words(bases: Sequence[Question], variants: Sequence[Question]) -> list[RuleInWords]:
    """How a variant differs from its base, given at each size. What holds at only some of the sizes says so."""
    sizes: dict[RuleInWords, list[int]] = {}
    for base, variant in zip(bases, variants, strict=True):
        for change in _changes(base.setup(), variant.setup()):
            sizes.setdefault(change, []).append(len(variant.players))
    changes = []
    for name in dict.fromkeys(change.name for change in sizes):
        alike = [change for change in sizes if change.name == name]
        for change in alike:
            where = "" if len(sizes[change]) == len(bases) else with_sizes(sizes[change])
            changes.append(
                change.model_copy(update={"where": where, "note": change.note if change is alike[-1] else ""})
            )
    return changes


def base_in_words(bases: Sequence[Question]) -> list[RuleInWords]:
    """How some rules, given at each size, differ from the standard ones."""
    standard = [Question(each.game, each.game.load_rules(), each.players, each.seed, each.deals) for each in bases]
    try:
        return changes_in_words(standard, bases)
    except InputError:  # the standard rules cannot be played at some size, so they have no values to set beside
        first = bases[0]
        changed = first.rules.differences(first.game.load_rules())
        return [
            RuleInWords(name=capital(setting_in_words(name)), value=value_in_words(changed[name])) for name in changed
        ]


def name_for(changes: Sequence[RuleInWords]) -> str:
    """For a comparison that the user did not name."""
    if not changes:
        return "No change"
    if len(changes) == 1 and changes[0].was:
        return f"{' '.join(filter(None, [changes[0].name, changes[0].where]))}: {changes[0].value}"
    return capital(listing(dict.fromkeys(small(each.name) for each in changes)))


def settings_in_words(names: Sequence[str]) -> str:
    return listing(dict.fromkeys(map(setting_in_words, names)))


def _changes(before: Setup, after: Setup) -> list[RuleInWords]:
    changes = []
    if after.game is not before.game:
        changes.append(RuleInWords(name="Game", value=after.game.title, was=before.game.title, note=after.game.summary))
    old_rules = {rule.name for rule in before.resolved.custom}
    changes += [_custom_rule(rule) for rule in after.resolved.custom if rule.name not in old_rules]
    was = before.resolved.as_json()
    meanings = after.resolved.meanings()
    for name, value in after.resolved.differences(before.resolved).items():
        if name in was and name != CUSTOM:
            rule = next((rule for rule in after.resolved.custom if name in rule.settings()), None)
            changes.append(
                RuleInWords(
                    name=capital(setting_in_words(name)),
                    value=value_in_words(value) + (", in turn order" if _is_by_seat(after, name, value) else ""),
                    was=value_in_words(was[name]),
                    note=_docstring(rule) if rule else in_words(meanings[name]),
                )
            )
    return changes


def _is_by_seat(setup: Setup, name: str, value: object) -> bool:
    return isinstance(value, list) and "for each seat" in setup.resolved.allowed(name).text


def _custom_rule(rule: RuleInUse) -> RuleInWords:
    parameters = (
        f"{in_words(name.partition('.')[2])} {value_in_words(value)}" for name, value in rule.settings().items()
    )
    return RuleInWords(
        name=capital(in_words(rule.name)), value=_docstring(rule) or "A new rule.", note=capital(listing(parameters))
    )


def _docstring(rule: RuleInUse) -> str:
    docstring = inspect.getdoc(rule.source.program.marked.function) if isinstance(rule.source, UserRule) else None
    return " ".join((docstring or "").split())
