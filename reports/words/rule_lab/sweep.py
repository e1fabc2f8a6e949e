"""The answer of `sweep`: what to choose, and how far each figure goes."""

from collections.abc import Sequence
from dataclasses import replace

from dominolab.analyses.rule_lab.axes import Variant
from dominolab.analyses.rule_lab.compare import Comparison
from dominolab.analyses.rule_lab.metrics import FAIRNESS, SKILL
from dominolab.analyses.rule_lab.shifts import SeatShift
from dominolab.analyses.rule_lab.sweep import PRIORITIES, Sweep, SweepAtSize
from dominolab.analyses.stats.estimates import MIN_DEALS
from dominolab.analyses.stats.precision import SPARE, deals_to_settle
from dominolab.analyses.stats.units import rounded_apart
from dominolab.analyses.stats.verdicts import Judged
from dominolab.reports.content import Table
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import capital, listing, small, with_sizes
from dominolab.reports.words.rule_lab import notes
from dominolab.reports.words.rule_lab.changes import noticeable_changes
from dominolab.reports.words.rule_lab.labels import MetricLabel, metric_labels
from dominolab.reports.words.rule_lab.notes import show_variant
from dominolab.reports.words.rule_lab.shifts import shift_sentences
from dominolab.reports.words.rule_lab.sweep_tables import AS_WRITTEN, figures_table, present_mark, tables_at
from dominolab.reports.words.rule_lab.table_sizes import at_size, size_of
from dominolab.reports.words.verdicts import games_to_settle, rounded_up
from dominolab.sim.inputs.settings import show_value

MOST_OTHERS = 2  # figures with a sentence beyond those asked for, when there are several sizes. Tables have them all


def sweep_finding(found: Sweep, shifts: Sequence[SeatShift | None], retrain: bool | None) -> Finding:
    """There is a shift for each of the sweep's confirmations, if it chose another variant than the present rules."""
    questions = [size.question if found.present is not None else size.judged[0].question for size in found.sizes]
    question = questions[0]
    swept = [summary for size in found.sizes for summary in size.judged if summary.settings in found.grid]
    preparations = [summary.preparation for size in found.sizes for summary in size.judged]

    answer, *reasons = _advice(found, shifts)
    sentences = [notes.with_players(questions, answer), *reasons, *_range_sentences(found)]
    worded_for = min(swept, key=lambda summary: summary.question.is_match)  # a match only if every one is
    sentences += notes.effect_sentences(worded_for.question, *(summary.rule_effects for summary in swept))
    sentences += _cautions(found)
    sentences += notes.tuned_sentences(question, retrain, preparations)

    details: dict[str, object] = {
        "vary": {name: [show_value(value) for value in values] for name, values in found.axes.items()},
        **notes.learning_details(question, retrain, preparations),
        "fairest": _fairest(found.sizes[0]),
        "choice": found.choice,
    }
    if len(found.sizes) > 1:
        details["by_seats"] = {str(_seats(size)): {"fairest": _fairest(size)} for size in found.sizes}
    at_every_size = " It may be noticeably worse at no size of table." if len(found.sizes) > 1 else ""
    return Finding(
        "sweep",
        f"What does {' with '.join(found.axes)} do?",
        sentences,
        _tables(found),
        f"Each variant plays the same {question.deals:,} deals, with {notes.who_at(questions)}. "
        f"{notes.players_method(question, retrain, preparations)} The choice goes by fair seats, then by the reward "
        f"for skill, then by ties, and it must beat the present rules again on fresh deals.{at_every_size} A range is "
        "stated only if it is large enough to notice, and its ends differ after allowing for every pair of variants "
        "and every figure.",
        question,
        details=details,
    )


def _seats(size: SweepAtSize) -> int:
    return len(size.question.players)


def _fairest(size: SweepAtSize) -> Variant | None:
    fairness = size.ranges.get(FAIRNESS)
    return fairness.lowest.settings if fairness and fairness.difference.verdict.direction else None


def _labels(size: SweepAtSize) -> dict[str, MetricLabel]:
    return metric_labels([summary.question for summary in (*size.judged, *size.screened)], size.judged[0].kinds)


def _custom_keys(size: SweepAtSize) -> list[str]:
    return [f"rule_{rule.name}" for rule in size.question.rules.custom]


def _own_keys(size: SweepAtSize) -> list[str]:
    return [key for key, kind in size.judged[0].kinds.items() if kind.own is not None]


def _noticed(size: SweepAtSize) -> list[str]:
    """The figures that vary by enough to notice. Custom rules have sentences of their own."""
    labels = _labels(size)
    varying = [key for key, each in size.ranges.items() if each.difference.verdict.direction]
    keys = [key for key in varying if labels[key].more and key not in _custom_keys(size)]
    return sorted(keys, key=lambda key: (key not in PRIORITIES, -_relative_size(size.ranges[key].difference)))


def _relative_size(difference: Judged) -> float:
    return abs(difference.value) / difference.scale.large


def _tables(found: Sweep) -> list[Table]:
    tables = []
    for size in found.sizes:
        labels = _labels(size)
        keys = (FAIRNESS, SKILL, *_own_keys(size), *_noticed(size), *_custom_keys(size))
        shown = {key: labels[key] for key in keys if key in labels}
        own = tables_at(found, size, shown)
        if len(found.sizes) > 1:
            own = [at_size(replace(table, charts=table.charts[:2]), _seats(size)) for table in own]
        tables += own
    return [*tables, figures_table(found, [_labels(size) for size in found.sizes])]


def _advice(found: Sweep, shifts: Sequence[SeatShift | None]) -> list[str]:
    best = show_variant(found.best)
    if found.sizes[0].question.deals < MIN_DEALS:
        return [f"There are too few deals to choose a variant: it takes at least {MIN_DEALS}."]
    if not any(FAIRNESS in size.ranges for size in found.sizes):
        return ["Choose by taste: with no opponents there is no fairness to go by."]
    if found.present is None:
        if found.choice:
            return [f"Choose {best}, which has the fairest seats."]
        return ["Choose by taste: no variant has clearly fairer seats than another."]

    rules = "the rule as written" if present_mark(found.present) == AS_WRITTEN else "the present rules"
    keep = f"Keep {rules} ({show_variant(found.present)})" if found.present else f"Keep {rules}"
    if not found.confirmations:
        return _none_looked_better(found, keep)
    if found.choice != found.best:
        return _did_not_stand_up(found, f"{keep}. {best} looked best, but on fresh deals it was")
    if len(found.sizes) == 1:
        gains, *more = _gains_and_costs(found.confirmations[0], shifts[0])
        return [f"Choose {best}. Against {rules}, on fresh deals, it {gains}", *more]
    better = [size_of(each) for each, merit in zip(found.confirmations, found.deciding_merits, strict=True) if merit]
    sentences = [f"Choose {best}. On fresh deals it beats {rules} {with_sizes(better)}."]
    for confirmation, shift in zip(found.confirmations, shifts, strict=True):
        gains, *more = _gains_and_costs(confirmation, shift)
        sentences.append(" ".join([f"{capital(with_sizes([size_of(confirmation)]))}, it {gains}", *more]))
    return sentences


def _none_looked_better(found: Sweep, keep: str) -> list[str]:
    variant = "variant that was judged" if found.sizes[0].screened else "variant"
    # Any two variants are compared about as precisely as the ends of the range, however far apart those lie.
    differences = [size.ranges[key].difference for size in found.sizes for key in PRIORITIES if key in size.ranges]
    needed = deals_to_settle(replace(difference, joint=None) for difference in differences)
    if needed > found.sizes[0].question.deals:
        unharmed = " at one size without being worse at another" if len(found.sizes) > 1 else ""
        return [f"{keep} for now: no {variant} is clearly better{unharmed}.", _to_settle(rounded_up(needed * SPARE))]
    if len(found.sizes) > 1:
        return [f"{keep}: no {variant} is noticeably better at one size without being noticeably worse at another."]
    return [f"{keep}: no {variant} is noticeably fairer, or as fair and noticeably better in skill or ties."]


def _did_not_stand_up(found: Sweep, opening: str) -> list[str]:
    merits = dict(zip(map(size_of, found.confirmations), found.deciding_merits, strict=False))
    if len(set(merits.values()) - {0}) > 1:
        better, worse = (with_sizes(size for size in merits if merits[size] == merit) for merit in (1, -1))
        return [f"{opening} better {better} and worse {worse}."]
    games = games_to_settle(
        each.changes[key] for each in found.confirmations for key in PRIORITIES if key in each.changes
    )
    return [f"{opening} not clearly better.", *([_to_settle(games)] if games else [])]


def _gains_and_costs(confirmation: Comparison, shift: SeatShift | None) -> list[str]:
    """The first one follows "it"."""
    changes = noticeable_changes(confirmation)
    gains, costs, others = ([each.phrase for each in changes if each.merit == merit] for merit in (1, -1, 0))
    sentences = [f"gives {listing(gains)}." if gains else "is not clearly better."]
    if costs:
        sentences.append(f"Its price is {listing(costs)}.")
    if others:
        sentences.append(f"It {'also ' if gains or costs else ''}gives {listing(others)}.")
    return sentences + shift_sentences(confirmation, shift)


def _to_settle(games: int) -> str:
    return f"About {games:,} deals would settle it: use --games {games}."


def _range_sentences(found: Sweep) -> list[str]:
    """With several sizes, each figure has one sentence for all those at which it varies."""
    spans: dict[str, list[str]] = {}
    texts = {}
    for size in found.sizes:
        labels = _labels(size)
        for key in _noticed(size):
            place = f"{with_sizes([_seats(size)])}, " if len(found.sizes) > 1 else ""
            spans.setdefault(key, []).append(place + _span(found, size, key, labels[key]))
            texts[key] = labels[key].text
    asked_for = [*PRIORITIES, *_own_keys(found.sizes[0])]
    others = [key for key in spans if key not in asked_for]
    in_order = [key for key in spans if key in asked_for] + (others if len(found.sizes) == 1 else others[:MOST_OTHERS])
    sentences = [f"{texts[key]}: {'; '.join(spans[key])}." for key in in_order]
    labels = _labels(found.sizes[0])
    if still := [small(labels[key].text) for key in _own_keys(found.sizes[0]) if key not in spans]:
        sentences.append(f"No variant clearly differs from another, by enough to notice, in {listing(still)}.")
    return sentences


def _span(found: Sweep, size: SweepAtSize, key: str, label: MetricLabel) -> str:
    extent = size.ranges[key]
    first, last = sorted((extent.lowest, extent.highest), key=lambda end: found.grid.index(end.settings))
    start, end = rounded_apart(first.metric.value, last.metric.value, label.unit)
    return f"from {start} at {show_variant(first.settings)} to {end} at {show_variant(last.settings)}"


def _cautions(found: Sweep) -> list[str]:
    """What the figures cover."""
    sentences = []
    first = found.sizes[0]
    if len({show_variant(fairest) for size in found.sizes if (fairest := _fairest(size))}) > 1:
        sentences.append("The fairest variant differs with the size. A rule file can give each size its own value.")
    if first.screened:
        screener, judge = (each[0].question.players[0].name for each in (first.screened, first.judged))
        judged = sum(summary.settings in found.grid for summary in first.judged)
        sentences.append(
            f"{capital(screener)} screened all {len(found.grid):,} variants. {capital(judge)} judged {judged} of them, "
            "the most promising and those at the ends, and the sentences above rest on those alone."
        )
    if any(len({len(summary.shares) for summary in size.judged}) > 1 for size in found.sizes):
        sentences.append("The variants have different numbers of sides, so these figures do not mean the same in each.")
    if added := listing(rule.name for rule in first.question.rules.custom):
        sentences.append(f"Every variant has {added}. To set one against the standard game, use “dominolab compare”.")
    return sentences
