"""The answer of `sweep`: what to choose, and how far each figure goes."""

from dataclasses import replace

from dominolab.analyses.rule_lab.axes import Axes, Variant
from dominolab.analyses.rule_lab.metrics import FAIRNESS, SKILL
from dominolab.analyses.rule_lab.sweep import PRIORITIES, Summary, Sweep
from dominolab.analyses.stats.estimates import MIN_DEALS
from dominolab.analyses.stats.precision import SPARE, deals_to_settle
from dominolab.analyses.stats.units import NUMBER, SHARE, rounded_apart
from dominolab.analyses.stats.verdicts import Judged
from dominolab.reports.content import Chart, Column, Curves, Dots, HeatMap, Row, Table
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import capital, listing, lower_is_better, side_name, who
from dominolab.reports.words.rule_lab import notes
from dominolab.reports.words.rule_lab.changes import noticeable_changes
from dominolab.reports.words.rule_lab.labels import Label, metric_labels
from dominolab.reports.words.verdicts import games_to_settle, rounded_up
from dominolab.sim.inputs.settings import show_settings, show_value

PRESENT, AS_WRITTEN, CHOICE = "now", "as written", "choose this"
SIDE_BY_SIDE = 5  # columns of figures


def sweep_finding(found: Sweep, retrain: bool | None) -> Finding:
    question = found.question if found.present else found.judged[0].question
    swept = [summary for summary in found.judged if summary.settings in found.grid]
    labels = metric_labels([summary.question for summary in (*found.judged, *found.screened)])
    custom = [f"rule_{rule.name}" for rule in question.rules.custom]  # they have sentences of their own
    varying = [key for key, each in found.ranges.items() if each.difference.verdict.direction]
    noticed = [key for key in varying if labels[key].more and key not in custom]
    noticed.sort(key=lambda key: (key not in PRIORITIES, -_relative_size(found.ranges[key].difference)))
    preparations = [summary.preparation for summary in found.judged]

    answer, *reasons = _advice(found)
    sentences = [notes.with_players(question, answer), *reasons]
    sentences += [_range_sentence(found, key, labels[key]) for key in noticed]
    worded_for = min(swept, key=lambda summary: summary.question.is_match)  # a match only if every one is
    sentences += notes.effect_sentences(worded_for.question, *(summary.rule_effects for summary in swept))
    sentences += _cautions(found)
    sentences += notes.tuned_sentences(question, retrain, preparations)

    shown = {key: labels[key] for key in (FAIRNESS, SKILL, *noticed, *custom)}
    return Finding(
        "sweep",
        f"What does {' with '.join(found.axes)} do?",
        sentences,
        [_variants_table(found, shown), *_screening_tables(found, shown), _figures_table(found, labels)],
        f"Each variant plays the same {question.deals:,} deals, with {who(question)}. "
        f"{notes.players_method(question, retrain, preparations)} The choice goes by fair seats, then by the reward "
        "for skill, then by ties, and it must beat the present rules again on fresh deals. A range is stated only if "
        "it is large enough to notice, and its ends differ after allowing for every pair of variants and every figure.",
        question,
        details={
            "vary": {name: [show_value(value) for value in values] for name, values in found.axes.items()},
            **notes.learning_details(question, retrain, preparations),
            "fairest": found.ranges[FAIRNESS].lowest.settings if FAIRNESS in varying else None,
            "choice": found.choice,
        },
    )


def _relative_size(difference: Judged) -> float:
    return abs(difference.value) / difference.scale.large


def _advice(found: Sweep) -> list[str]:
    best = show_settings(found.best)
    if found.question.deals < MIN_DEALS:
        return [f"There are too few deals to choose a variant: it takes at least {MIN_DEALS}."]
    if found.present is None:
        if found.choice:
            return [f"Choose {best}, which has the fairest seats."]
        return ["Choose by taste: no variant has clearly fairer seats than another."]

    rules = "the rule as written" if _present_mark(found.present) == AS_WRITTEN else "the present rules"
    keep = f"Keep {rules} ({show_settings(found.present)})"
    if found.confirmation is None:
        variant = "variant that was judged" if found.screened else "variant"
        # Any two variants are compared about as precisely as the ends of the range, however far apart those lie.
        needed = deals_to_settle(replace(found.ranges[key].difference, joint=None) for key in PRIORITIES)
        if needed > found.question.deals:
            return [f"{keep} for now: no {variant} is clearly better.", _to_settle(rounded_up(needed * SPARE))]
        return [f"{keep}: no {variant} is noticeably fairer, or as fair and noticeably better in skill or ties."]
    if found.choice != found.best:
        games = games_to_settle(
            found.confirmation.changes[key] for key in PRIORITIES if key in found.confirmation.changes
        )
        doubt = f"{keep}. {best} looked best, but on fresh deals it was not clearly better."
        return [doubt, _to_settle(games)] if games else [doubt]

    changes = noticeable_changes(found.confirmation)
    gains, costs, others = ([each.phrase for each in changes if each.merit == merit] for merit in (1, -1, 0))
    sentences = [f"Choose {best}. Against {rules}, on fresh deals, it gives {listing(gains)}."]
    if costs:
        sentences.append(f"Its price is {listing(costs)}.")
    if others:
        sentences.append(f"It also gives {listing(others)}.")
    return sentences


def _to_settle(games: int) -> str:
    return f"About {games:,} deals would settle it: use --games {games}."


def _range_sentence(found: Sweep, key: str, label: Label) -> str:
    extent = found.ranges[key]
    first, last = sorted((extent.lowest, extent.highest), key=lambda end: found.grid.index(end.settings))
    start, end = rounded_apart(first.metric.value, last.metric.value, label.unit)
    return f"{label.text}: from {start} at {show_settings(first.settings)} to {end} at {show_settings(last.settings)}."


def _cautions(found: Sweep) -> list[str]:
    """What the figures cover."""
    sentences = []
    if found.screened:
        screener, judge = (each[0].question.players[0].name for each in (found.screened, found.judged))
        judged = sum(summary.settings in found.grid for summary in found.judged)
        sentences.append(
            f"{capital(screener)} screened all {len(found.grid):,} variants. {capital(judge)} judged {judged} of them, "
            "the most promising and those at the ends, and the sentences above rest on those alone."
        )
    if len({len(summary.shares) for summary in found.judged}) > 1:
        sentences.append("The variants have different numbers of sides, so these figures do not mean the same in each.")
    if added := listing(rule.name for rule in found.question.rules.custom):
        sentences.append(f"Every variant has {added}. To set one against the standard game, use “dominolab compare”.")
    return sentences


def _present_mark(settings: Variant) -> str:
    """A custom rule's parameter has a dot in its name, and no value in the game as it stands."""
    return AS_WRITTEN if any("." in name for name in settings) else PRESENT


def _settings_cells(settings: Variant) -> Row:
    return {name: value if type(value) is int else show_value(value) for name, value in settings.items()}


def _variant_row(found: Sweep, summary: Summary) -> Row:
    settings = summary.settings
    marks = [_present_mark(settings)] if settings == found.present else []
    if settings == found.choice and settings != found.present:
        marks.append(CHOICE)
    row = _settings_cells(settings) | {"variant": show_settings(settings), "mark": listing(marks)}
    for side, (share, score) in enumerate(zip(summary.shares, summary.scores, strict=True)):
        row |= {f"side_share_{side}": share, f"score_{side}": score}
    return row | summary.figures | {"played_by": who(summary.question)}


def _best_known(found: Sweep) -> list[Summary]:
    """Each variant of the grid as it was judged, or else as it was screened."""
    by_name = {show_settings(summary.settings): summary for summary in (*found.screened, *found.judged)}
    return [by_name[show_settings(settings)] for settings in found.grid]


def _map(axes: Axes, key: str, caption: str, rows: list[Row]) -> Chart:
    """A chart of a figure over the whole grid."""
    if len(axes) == 2:
        across, down = sorted(axes, key=lambda name: max(len(show_value(value)) for value in axes[name]))
        return HeatMap(caption, key, across, down)
    (name,) = axes
    return Curves(caption, key, name) if all(type(row[name]) is int for row in rows) else Dots(caption, key, name)


def _variants_table(found: Sweep, shown: dict[str, Label]) -> Table:
    rows = [_variant_row(found, summary) for summary in found.judged]
    setup = max((summary.question.setup() for summary in found.judged), key=lambda each: each.sides)
    names = [capital(side_name(setup, side)) for side in range(setup.sides)]
    on_scores = lower_is_better(found.question)
    columns = [
        Column("variant", "Rules"),
        *(Column(f"side_share_{side}", f"{name}'s wins", SHARE) for side, name in enumerate(names)),
        *(Column(f"score_{side}", f"{name}'s score{on_scores}", NUMBER) for side, name in enumerate(names)),
        *(Column(key, label.text, label.unit) for key, label in shown.items()),
    ]
    charts = [
        Dots(label.text, key, "variant") if found.screened else _map(found.axes, key, label.text, rows)
        for key, label in shown.items()
    ]
    breaks = [*(["score_0"] if 2 * setup.sides > SIDE_BY_SIDE else []), *list(shown)[::SIDE_BY_SIDE]]
    title = "The variants that were judged" if found.screened else "Every variant"
    return Table("variants", title, rows, columns, charts, mark="mark", breaks=breaks)


def _screening_tables(found: Sweep, shown: dict[str, Label]) -> list[Table]:
    if not found.screened:
        return []
    rows = [_variant_row(found, summary) for summary in found.screened]
    player = found.screened[0].question.players[0].name
    columns = [Column("variant", "Rules"), *(Column(key, label.text, label.unit) for key, label in shown.items())]
    charts = [
        _map(found.axes, key, f"A rough map, from {player}: {shown[key].text}", rows) for key in (FAIRNESS, SKILL)
    ]
    title = f"Every variant as {player} plays it, with its habits from the standard rules"
    breaks = list(shown)[SIDE_BY_SIDE::SIDE_BY_SIDE]
    return [Table("screening", title, rows, columns, charts, mark="mark", printed=False, breaks=breaks)]


def _figures_table(found: Sweep, labels: dict[str, Label]) -> Table:
    """A row for each variant and metric, for scripts."""
    rows = [
        _settings_cells(summary.settings)
        | {"metric": key, "label": labels[key].text, "unit": labels[key].unit, "value": value}
        | {"varies": key in found.ranges and found.ranges[key].difference.is_clear, "played_by": who(summary.question)}
        for summary in _best_known(found)
        for key, value in summary.figures.items()
    ]
    return Table("sweep", "Every figure", rows)
