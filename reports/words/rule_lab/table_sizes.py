"""Several sizes of table in one answer."""

from collections.abc import Sequence
from dataclasses import replace

from dominolab.analyses.rule_lab.compare import Comparison
from dominolab.analyses.rule_lab.metrics import FAIRNESS, MEAN_SCORE, SKILL, SKILL_DEPTH
from dominolab.analyses.stats.units import SHARE, rounded, show
from dominolab.reports.content import Column, Row, Table
from dominolab.reports.words.basics import counted, with_sizes
from dominolab.reports.words.rule_lab import changes
from dominolab.reports.words.rule_lab.labels import COMMON_LABELS
from dominolab.sim.core.game import Game

MAIN_FIGURES = (FAIRNESS, MEAN_SCORE, SKILL_DEPTH, "ties", "length")


def size_of(found: Comparison) -> int:
    return found.after.outcome.setup.seats


def where(sizes: Sequence[int], game: Game) -> str:
    return "at every size of table" if 1 < len(sizes) == len(game.seats) else with_sizes(sizes)


def at_size(table: Table, size: int) -> Table:
    """The table and its charts, marked as those of one size."""
    players = counted(size, "player")
    charts = [replace(chart, caption=f"{players}. {chart.caption}") for chart in table.charts]
    return replace(table, name=f"{table.name}_{size}", title=f"{players}. {table.title}", charts=charts)


def main_figures_table(sizes: Sequence[Comparison]) -> Table:
    """A column for each size. It has the main figures, the designer's own, and any other that moved at some size."""
    rows: dict[str, Row] = {"wins": {"label": "Wins in turn order"}}
    shown = set(MAIN_FIGURES)
    for found in sizes:
        shown |= {change.key for change in changes.noticeable_changes(found)}
        shown |= {key for key, kind in found.after.kinds.items() if kind.own is not None}
    for found in sizes:
        column = f"players_{size_of(found)}"
        was, now = (" ".join(rounded(side.shares[when].value, SHARE) for side in found.sides) for when in (0, 1))
        rows["wins"][column] = f"{now} (was {was})"
        for key, label in changes.labels_of(found).items():
            if key in shown - {SKILL} and key in found.after.metrics:
                text = COMMON_LABELS[key].text if key == SKILL_DEPTH else label.text
                rows.setdefault(key, {"label": text})[column] = _cell(found, key, label.unit)
    columns = [Column(f"players_{size_of(found)}", counted(size_of(found), "player")) for found in sizes]
    title = "The main figures at each size"
    return Table("by_seats", title, list(rows.values()), [Column("label", "Figure"), *columns], note=changes.HOW_JUDGED)


def _cell(found: Comparison, key: str, unit: str) -> str:
    was, now = (show(profile.estimate(key), unit, interval=False) for profile in (found.before, found.after))
    if key not in found.changes:
        return f"{now} ({changes.UNLIKE})"
    return f"{now} (was {was}; {changes.verdict(found, key)})"
