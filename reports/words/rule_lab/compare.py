"""The answer of `compare`, at one size of table or several."""

import math
from collections.abc import Sequence
from dataclasses import replace

from dominolab.analyses.rule_lab.compare import Comparison
from dominolab.analyses.rule_lab.metrics import COMMON_KINDS, FAIRNESS
from dominolab.analyses.rule_lab.shifts import SeatShift
from dominolab.analyses.stats.estimates import MIN_DEALS
from dominolab.analyses.stats.units import CHANGE_OF, SHARE
from dominolab.reports.content import Bars, Column, Row, Table
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import capital, listing, with_sizes
from dominolab.reports.words.rule_lab import changes, notes
from dominolab.reports.words.rule_lab.changes import UNLIKE
from dominolab.reports.words.rule_lab.effects import (
    LEADING,
    balance_sentences,
    effect,
    is_identical,
    overall_effect,
    topic_changes,
)
from dominolab.reports.words.rule_lab.seats import seats_sentence, seats_table
from dominolab.reports.words.rule_lab.shifts import shift_details, shift_sentences, shift_tables
from dominolab.reports.words.rule_lab.table_sizes import at_size, main_figures_table, size_of
from dominolab.reports.words.verdicts import what_would_settle
from dominolab.sim.inputs.custom import CUSTOM
from dominolab.sim.inputs.settings import show_settings, show_value

NO_CHANGE = (
    "The variant is the same as the base rules. Name a change with --set, --with or --rules, or name what to compare "
    "it with by --base."
)
BEFORE_AND_AFTER = (
    Column("base", "Before", unit_from="unit"),
    Column("variant", "After", unit_from="unit"),
    Column("change", "Change", unit_from="change_unit"),
    Column("effect", "Verdict"),
)


def comparison_finding(
    sizes: Sequence[Comparison],
    shifts: Sequence[SeatShift | None],
    retrain: bool | None,
    likelier_base: str | None = None,
) -> Finding:
    """There is a shift for each size. `likelier_base` names the rules that the user may have meant to compare with."""
    first = sizes[0]
    question = first.after.question
    preparations = [profile.preparation for found in sizes for profile in (found.before, found.after)]
    sentences = [NO_CHANGE]
    if subject := _subject(sizes):
        if len(sizes) == 1:
            answer, *more = _at_one_size(subject, first, shifts[0])
        else:
            answer, *more = _at_several_sizes(subject, sizes, shifts)
        sentences = [answer, *([_base_hint(first, likelier_base)] if likelier_base else []), *more]
        sentences += notes.effect_sentences(question, *(found.after.rule_effects() for found in sizes))
        sentences += notes.tuned_sentences(question, retrain, preparations)
    details = _details(first, shifts[0]) | notes.learning_details(question, retrain, preparations)
    if len(sizes) > 1:
        by_seats = {str(size_of(found)): _details(found, shift) for found, shift in zip(sizes, shifts, strict=True)}
        details["by_seats"] = by_seats
    deals = listing(dict.fromkeys(f"{found.after.question.deals:,}" for found in sizes))
    return Finding(
        "compare",
        "What does this rule change do?",
        sentences,
        _tables(sizes, shifts),
        f"Both sets of rules play the same {deals} deals, with {notes.who_at([it.after.question for it in sizes])}. "
        f"{notes.players_method(question, retrain, preparations)} Verdicts on figures other than fairness, skill and "
        "your own metrics allow for their number, so one may be stricter than its interval.",
        question,
        first.changes.get("first_seat_win_share", next(iter(first.changes.values()))).estimate,
        details,
    )


def _details(found: Comparison, shift: SeatShift | None) -> dict[str, object]:
    return {
        "rules": found.after.outcome.setup.resolved.as_json(),
        "games": found.after.question.deals,
        "base": found.before.outcome.setup.resolved.as_json(),
        "changes": {key: change.estimate for key, change in found.changes.items()},
        "verdicts": {key: changes.direction(change) for key, change in found.changes.items()},
        "moved_with_seats": shift_details(shift),
    }


def _tables(sizes: Sequence[Comparison], shifts: Sequence[SeatShift | None]) -> list[Table]:
    by_size = [
        [seats_table(found), _changes_table(found), *shift_tables(found, shift)]
        for found, shift in zip(sizes, shifts, strict=True)
    ]
    if len(sizes) == 1:
        return by_size[0]
    tables = [main_figures_table(sizes)]
    for found, (seats, *others) in zip(sizes, by_size, strict=True):
        own = [replace(seats, charts=seats.charts[:1]), *others]
        tables += [at_size(replace(table, printed=False), size_of(found)) for table in own]
    return tables


def _subject(sizes: Sequence[Comparison]) -> str:
    """Such as "Adding underdog (bonus=5) and turning teams on (with four players)"."""
    steps: dict[str, dict[int, str]] = {}  # by a step's short form: its full form at each size
    for found in sizes:
        for short, full in _steps(found).items():
            steps.setdefault(short, {})[size_of(found)] = full
    phrases = []
    for short, by_size in steps.items():
        full_forms = set(by_size.values())
        phrase = full_forms.pop() if len(full_forms) == 1 else short
        phrases.append(phrase if len(by_size) == len(sizes) else f"{phrase} ({with_sizes(by_size)})")
    return capital(listing(phrases))


def _steps(found: Comparison) -> dict[str, str]:
    """Each step from the base to the variant, without the earlier value and with it."""
    before, after = found.before.outcome.setup, found.after.outcome.setup
    was = before.resolved.as_json()
    changed = after.resolved.differences(before.resolved)
    additions = [] if after.game is before.game else [f"playing {after.game.title} in place of {before.game.title}"]
    old_names = {rule.name for rule in before.resolved.custom}
    for name in (rule.name for rule in after.resolved.custom if rule.name not in old_names):
        own = {key.partition(".")[2]: value for key, value in changed.items() if key.startswith(f"{name}.")}
        additions.append(f"adding {name} ({show_settings(own)})" if own else f"adding {name}")
    steps = {step: step for step in additions}
    for name, value in changed.items():
        if name in was and isinstance(value, bool):
            step = f"turning {name} {'on' if value else 'off'}"
            steps[step] = step
        elif name in was and name != CUSTOM:
            new = show_value(value)
            steps[f"changing {name} to {new}"] = f"changing {name} from {show_value(was[name])} to {new}"
    return steps


def _too_few(subject: str) -> str:
    return f"{subject} was played on too few deals for a verdict: it takes {MIN_DEALS}."


def _at_one_size(subject: str, found: Comparison, shift: SeatShift | None) -> list[str]:
    question = found.after.question
    if question.deals < MIN_DEALS:
        return [_too_few(subject)]
    noticed = changes.noticeable_changes(found)
    answer = f"{subject} {effect(found, noticed[:LEADING])}."
    if is_identical(found):
        return [notes.with_players([question], answer)]
    parts = balance_sentences(found, noticed) + what_would_settle(topic_changes(found))
    balance = [" ".join(parts)] if parts else []
    also = [f"It also gives {listing(change.phrase for change in noticed[LEADING:])}."] if noticed[LEADING:] else []
    if found.are_regrouped:
        return [seats_sentence(found), answer, *balance, *also]
    seats = [seats_sentence(found)] if found.after.sides > 1 else []
    return [notes.with_players([question], answer), *balance, *seats, *shift_sentences(found, shift), *also]


def _at_several_sizes(subject: str, sizes: Sequence[Comparison], shifts: Sequence[SeatShift | None]) -> list[str]:
    questions = [found.after.question for found in sizes]
    if questions[0].deals < MIN_DEALS:
        return [_too_few(subject)]
    sentences = [notes.with_players(questions, f"{subject} {overall_effect(sizes)}.")]
    for found, shift in zip(sizes, shifts, strict=True):
        noticed = changes.noticeable_changes(found)
        parts = [f"{capital(with_sizes([size_of(found)]))}, it {effect(found, noticed)}."]
        if not is_identical(found):
            parts += balance_sentences(found, [change for change in noticed if not change.merit])
        sentences += [" ".join(parts), *shift_sentences(found, shift)]
    return sentences + what_would_settle(change for found in sizes for change in topic_changes(found))


def _base_hint(found: Comparison, likelier_base: str) -> str:
    is_unlike = found.before.question.is_match != found.after.question.is_match
    unlike = ", and sets a match against a single hand" if is_unlike else ""
    return (
        f"This includes all that {likelier_base} changes in the standard rules{unlike}. To see only what your own "
        f"change does, use --base {likelier_base} in place of --rules."
    )


def _changes_table(found: Comparison) -> Table:
    told_by_seats = ["first_seat_win_share", *([FAIRNESS, "lead_gap"] if found.are_regrouped else [])]
    rows: list[Row] = []
    for key, label in changes.labels_of(found).items():
        row: Row = {"metric": key, "label": label.text, "unit": label.unit}
        row |= {"base": found.before.estimate(key), "variant": found.after.estimate(key)}
        change = found.changes.get(key)
        if change:
            row |= {"change": change.estimate, "verdict": changes.direction(change)}
            row["effect"] = changes.verdict(found, key)
        else:
            row |= {"verdict": UNLIKE, "effect": _why_unlike(found, key)}
        is_drawn = label.unit == SHARE and bool(label.more and change and change.verdict.direction)
        is_measured = not (math.isnan(found.before.estimate(key).mean) and math.isnan(found.after.estimate(key).mean))
        is_shown = key not in told_by_seats and (is_measured or key in COMMON_KINDS)
        row |= {"change_unit": CHANGE_OF[label.unit], "is_drawn": is_drawn, "is_shown": is_shown}
        rows.append(row)
    columns = [Column("label", "Figure"), *BEFORE_AND_AFTER]
    chart = Bars("What changes, before (grey) and after", "variant", "label", before="base", where={"is_drawn": True})
    note = changes.HOW_JUDGED if FAIRNESS in found.changes else ""
    title = "Every figure, before and after"
    return Table("changes", title, rows, columns, [chart], where={"is_shown": True}, note=note)


def _why_unlike(found: Comparison, key: str) -> str:
    if key in found.before.metrics and key in found.after.metrics:
        return f"{UNLIKE}: {'players against pairs' if found.are_regrouped else 'depends on when a rule pays'}"
    return "only in the variant" if key in found.after.metrics else "only in the base rules"
