"""Which chart draws which table, by the table's name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from dominolab.analyses.findings import CHANGE, SHARE
from dominolab.reports import lab_charts
from dominolab.reports import study_charts as studies
from dominolab.reports.tile_chart import tile_chart


@dataclass(frozen=True)
class Chart:
    caption: str
    draw: Callable[[pd.DataFrame], Figure]
    folded: bool = False  # shown with the method, not under the answer


CHARTS = {
    "seats": Chart("Win share by seat", studies.win_shares),
    "causes": Chart("Where seat 0's advantage or disadvantage comes from", studies.causes),
    "blanks": Chart("The gain from opening with blanks, by their number", studies.opening_gains),
    "other_rules": Chart("The same gain under other rules", studies.opening_gains, folded=True),
    "chip_map": Chart("What one more chip is worth, by turn and by chips held", studies.chip_map),
    "chip_parts": Chart(
        "The parts of a chip's worth", partial(studies.bar_chart, "part", "points", CHANGE, "points"), True
    ),
    "purchases": Chart(
        "Purchases by slot", partial(studies.bar_chart, "offer", "bought_share", SHARE, "bought when affordable"), True
    ),
    "tiles": Chart("The value of each tile", tile_chart),
    "sources": Chart(
        "What decides the final margin",
        partial(studies.bar_chart, "source", "margin_share", SHARE, "share of the margin"),
    ),
    "restrictions": Chart("What it costs to do without each mechanism", studies.restrictions),
    "by_skill": Chart("Each headline at four levels of skill; search plays fewer deals", studies.forest),
    "matchups": Chart("Every matchup", studies.matchups),
    "ratings": Chart("Ratings", studies.ratings),
    "ladder": Chart("Strength against search budget", studies.ladder),
    "wins": Chart("Win share by seat", studies.win_shares),
    "scores": Chart("Final scores", studies.score_distribution),
    "score_parts": Chart("The parts of the score", studies.score_parts),
    "usage": Chart("How much each mechanism is used", studies.usage),
    "changes": Chart("The change in each design metric", lab_charts.changes),
    "sweep": Chart("The design metrics across the sweep", lab_charts.sweep),
    "candidates": Chart("The trade-off between the goals; dashed lines mark them", lab_charts.trade_off),
}
