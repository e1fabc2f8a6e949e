"""The tables and charts of `sweep`."""

from collections.abc import Sequence

from dominolab.analyses.rule_lab.axes import Axes, Variant
from dominolab.analyses.rule_lab.metrics import FAIRNESS, SKILL
from dominolab.analyses.rule_lab.sweep import Sweep, SweepAtSize, VariantSummary
from dominolab.analyses.stats.units import NUMBER, SHARE
from dominolab.reports.content import Chart, Column, Curves, Dots, HeatMap, Row, Table
from dominolab.reports.words.basics import capital, listing, lower_is_better, side_name, who
from dominolab.reports.words.rule_lab.labels import MetricLabel
from dominolab.reports.words.rule_lab.notes import show_variant
from dominolab.sim.inputs.settings import show_value
from dominolab.sim.inputs.table_sizes import size_and_setting

PRESENT, AS_WRITTEN, CHOICE = "now", "as written", "choose this"
SIDE_BY_SIDE = 5  # columns of figures


def present_mark(settings: Variant) -> str:
    """A custom rule's parameter has a dot in its name, and no value in the game as it stands."""
    return AS_WRITTEN if any("." in size_and_setting(name)[1] for name in settings) else PRESENT


def tables_at(found: Sweep, size: SweepAtSize, shown: dict[str, MetricLabel]) -> list[Table]:
    return [_variants_table(found, size, shown), *([_screening_table(found, size, shown)] if size.screened else [])]


def _settings_cells(settings: Variant) -> Row:
    return {name: value if type(value) is int else show_value(value) for name, value in settings.items()}


def _variant_row(found: Sweep, summary: VariantSummary) -> Row:
    settings = summary.settings
    marks = [present_mark(settings)] if settings == found.present else []
    if settings == found.choice and settings != found.present:
        marks.append(CHOICE)
    rules = summary.question.setup().resolved
    values = settings or {name: rules.value_of(size_and_setting(name)[1]) for name in found.axes}
    row = _settings_cells(values) | {"variant": show_variant(values), "mark": listing(marks)}
    for side, (share, score) in enumerate(zip(summary.shares, summary.scores, strict=True)):
        row |= {f"side_share_{side}": share, f"score_{side}": score}
    return row | summary.figures | {"played_by": who(summary.question)}


def _map(axes: Axes, key: str, caption: str, rows: list[Row]) -> Chart:
    """A chart of a figure over the whole grid."""
    if len(axes) == 2:
        across, down = sorted(axes, key=lambda name: max(len(show_value(value)) for value in axes[name]))
        return HeatMap(caption, key, across, down)
    (name,) = axes
    return Curves(caption, key, name) if all(type(row[name]) is int for row in rows) else Dots(caption, key, name)


def _variants_table(found: Sweep, size: SweepAtSize, shown: dict[str, MetricLabel]) -> Table:
    rows = [_variant_row(found, summary) for summary in size.judged]
    # Where the present values differ with the size, they may here be those of a variant. That row then has both marks.
    if twin := next((row for row in rows[:-1] if found.present == {} and row["variant"] == rows[-1]["variant"]), None):
        twin["mark"] = listing(filter(None, [str(rows.pop()["mark"]), str(twin["mark"])]))
    setup = max((summary.question.setup() for summary in size.judged), key=lambda each: each.sides)
    names = [capital(side_name(setup, side)) for side in range(setup.sides)]
    on_scores = lower_is_better(size.question)
    columns = [
        Column("variant", "Rules"),
        *(Column(f"side_share_{side}", f"{name}'s wins", SHARE) for side, name in enumerate(names)),
        *(Column(f"score_{side}", f"{name}'s score{on_scores}", NUMBER) for side, name in enumerate(names)),
        *(Column(key, label.text, label.unit) for key, label in shown.items()),
    ]
    charts = [
        Dots(label.text, key, "variant") if size.screened else _map(found.axes, key, label.text, rows)
        for key, label in shown.items()
    ]
    breaks = [*(["score_0"] if 2 * setup.sides > SIDE_BY_SIDE else []), *list(shown)[::SIDE_BY_SIDE]]
    title = "The variants that were judged" if size.screened else "Every variant"
    return Table("variants", title, rows, columns, charts, mark="mark", breaks=breaks)


def _screening_table(found: Sweep, size: SweepAtSize, shown: dict[str, MetricLabel]) -> Table:
    rows = [_variant_row(found, summary) for summary in size.screened]
    player = size.screened[0].question.players[0].name
    columns = [Column("variant", "Rules"), *(Column(key, label.text, label.unit) for key, label in shown.items())]
    charts = [
        _map(found.axes, key, f"A rough map, from {player}: {shown[key].text}", rows)
        for key in (FAIRNESS, SKILL)
        if key in shown
    ]
    title = f"Every variant as {player} plays it, with its habits from the standard rules"
    breaks = list(shown)[SIDE_BY_SIDE::SIDE_BY_SIDE]
    return Table("screening", title, rows, columns, charts, mark="mark", printed=False, breaks=breaks)


def _best_known(found: Sweep, size: SweepAtSize) -> list[VariantSummary]:
    """Each variant of the grid as it was judged, or else as it was screened."""
    by_name = {show_variant(summary.settings): summary for summary in (*size.screened, *size.judged)}
    return [by_name[show_variant(settings)] for settings in found.grid]


def figures_table(found: Sweep, labels_by_size: Sequence[dict[str, MetricLabel]]) -> Table:
    """A row for each size, variant and metric, for scripts."""
    rows = [
        _settings_cells(summary.settings)
        | {"seats": len(size.question.players), "metric": key, "label": labels[key].text, "unit": labels[key].unit}
        | {"value": value, "varies": key in size.ranges and size.ranges[key].difference.is_clear}
        | {"played_by": who(summary.question)}
        for size, labels in zip(found.sizes, labels_by_size, strict=True)
        for summary in _best_known(found, size)
        for key, value in summary.figures.items()
    ]
    return Table("sweep", "Every figure", rows)
