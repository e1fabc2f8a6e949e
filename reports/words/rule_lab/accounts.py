"""Each kind of experiment as the log tells it: in plain words, with no names of options."""

from collections.abc import Sequence

from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.compare import Comparison
from dominolab.analyses.rule_lab.judging import MET, MISSED, GoalStanding
from dominolab.analyses.rule_lab.profiles import Profile
from dominolab.analyses.rule_lab.shifts import SeatShift
from dominolab.analyses.rule_lab.sweep import Sweep
from dominolab.analyses.rule_lab.tune import Tuning
from dominolab.analyses.stats.estimates import MIN_DEALS, NO_ESTIMATE
from dominolab.analyses.stats.units import rounded
from dominolab.reports.log.experiment import Account, AtSize, Figure, Share
from dominolab.reports.words.basics import aim_of, capital, counted, listing, with_sizes
from dominolab.reports.words.rule_lab import changes
from dominolab.reports.words.rule_lab.effects import effect, overall_effect
from dominolab.reports.words.rule_lab.goals import by_line, goal_unit, goal_wording
from dominolab.reports.words.rule_lab.rules import (
    base_in_words,
    changes_in_words,
    setting_in_words,
    value_in_words,
)
from dominolab.reports.words.rule_lab.shifts import shift_sentences
from dominolab.reports.words.rule_lab.table_sizes import MAIN_FIGURES, size_of

MOST_VALUES_LISTED = 8
MOST_CHANGES_TOLD = 4  # at one size, unless they are main figures


def comparison_account(sizes: Sequence[Comparison], shifts: Sequence[SeatShift | None]) -> Account:
    return _account([found.before.question for found in sizes], sizes, _effects(sizes, shifts))


def sweep_account(found: Sweep, shifts: Sequence[SeatShift | None]) -> Account:
    tried = [
        f"The values tried for {setting_in_words(name)} were {'; '.join(map(value_in_words, values))}."
        for name, values in found.axes.items()
        if len(values) <= MOST_VALUES_LISTED
    ]
    opening = f"Of {len(found.grid):,} variants"
    best = listing(f"{setting_in_words(name)} {value_in_words(value)}" for name, value in found.best.items())
    if found.present is None:
        answer = f"{best} has the fairest seats" if found.choice else "none has clearly fairer seats than another"
        return _account([size.judged[0].question for size in found.sizes], [], [f"{opening}, {answer}.", *tried])
    bases = [size.question for size in found.sizes]
    if found.choice == found.present:
        return _account(bases, [], [f"{opening}, none was clearly better than the starting rules.", *tried])
    answer, *more = _effects(found.confirmations, shifts)
    return _account(bases, found.confirmations, [f"{opening}, the best has {best}. {answer}", *more, *tried])


def tuning_account(found: Tuning) -> Account:
    best = found.finalists[0]
    tried = len(found.dropped) + len(found.finalists)
    subject = "this change" if best.distance else "the game as it stands"
    among = f"Of the {tried:,} variants tried, {subject}" if tried > 1 else capital(subject)
    where = with_sizes(size_of(each) for each in found.confirmations)
    if best.verdict == MET:
        answer = f"{capital(subject)} meets every goal {where}."
    elif best.verdict == MISSED:
        answer = f"No rules were found that meet every goal {where}. {among} comes nearest."
    else:
        answer = f"{capital(subject)} clearly misses no goal {where}, but at least one is too close to call."
    goals = [_goal(found, standings) for standings in by_line(best.standings)]
    if not best.distance:
        return _account(found.questions, [], [answer, *goals])
    overall, *by_size = _effects(found.confirmations, [None] * len(found.confirmations))
    return _account(found.questions, found.confirmations, [f"{answer} {overall}", *goals, *by_size])


def _goal(found: Tuning, standings: Sequence[GoalStanding]) -> str:
    goal = standings[0].goal

    def figure(standing: GoalStanding) -> str:
        value, limit = (rounded(each, goal_unit(goal), more_digits=1) for each in (standing.value.mean, standing.bound))
        return f"{value} against a limit of {limit}" if goal.from_base else value

    at_worst = " at worst" if len(goal.keys) > 1 else ""
    by_verdict: dict[str, list[GoalStanding]] = {}
    for each in standings:
        by_verdict.setdefault(each.verdict, []).append(each)
    outcomes = (
        f"{verdict} {with_sizes(each.goal.seats for each in alike)} ({listing(map(figure, alike))}{at_worst})"
        for verdict, alike in by_verdict.items()
    )
    return f"The goal “{goal_wording(found, goal)}” is {', and '.join(outcomes)}."


def _effects(sizes: Sequence[Comparison], shifts: Sequence[SeatShift | None]) -> list[str]:
    """The first one is the answer."""
    deals = sizes[0].after.question.deals
    if deals < MIN_DEALS:
        return [f"It was played on only {counted(deals, 'deal')}, which is too few for a verdict."]
    paragraphs = [f"It {overall_effect(sizes)}."] if len(sizes) > 1 else []
    for found, shift in zip(sizes, shifts, strict=True):
        noticed = changes.noticeable_changes(found)
        main = _main_figures(found)
        told = [each for place, each in enumerate(noticed) if place < MOST_CHANGES_TOLD or each.key in main]
        more = f" It also moves {counted(len(noticed) - len(told), 'other figure')}." if told != noticed else ""
        paragraphs.append(f"{capital(with_sizes([size_of(found)]))}, it {effect(found, told)}.{more}")
        paragraphs += shift_sentences(found, shift)
    return paragraphs


def _account(bases: Sequence[Question], sizes: Sequence[Comparison], paragraphs: list[str]) -> Account:
    game = bases[0].game
    winner = f"In {game.title} {aim_of(game)}."
    return Account(
        game_title=game.title,
        game_notes=[note for note in (winner, game.caveat, game.credit) if note],
        base=base_in_words(bases),
        changes=changes_in_words(bases, [found.after.question for found in sizes]) if sizes else [],
        paragraphs=paragraphs,
        sizes=[_at_size(found) for found in sizes],
    )


def _main_figures(found: Comparison) -> set[str]:
    return {*MAIN_FIGURES, *(key for key, kind in found.after.kinds.items() if kind.own is not None)}


def _at_size(found: Comparison) -> AtSize:
    figures = []
    for key, label in changes.labels_of(found).items():
        if key not in found.before.metrics and key not in found.after.metrics:
            continue
        is_judged = key in found.changes
        figures.append(
            Figure(
                key=key,
                label=label.text,
                unit=label.unit,
                is_main=key in _main_figures(found),
                before=found.before.estimate(key),
                after=found.after.estimate(key),
                change=found.changes[key].estimate if is_judged else NO_ESTIMATE,
                verdict=changes.verdict(found, key) if is_judged else changes.UNLIKE,
                merit=found.merit(key) if is_judged else 0,
            )
        )
    return AtSize(
        players=found.after.outcome.setup.names,
        deals=found.after.outcome.deals,
        wins_before=_shares(found.before),
        wins_after=_shares(found.after),
        figures=figures,
    )


def _shares(profile: Profile) -> list[Share]:
    return [Share(value=wins.value, direction=wins.verdict.direction) for wins in profile.outcome.judged_shares()]
