"""An answer, and its form in JSON."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Estimate
from dominolab.reports.content.cards import Card
from dominolab.reports.content.tables import Table

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Finding:
    """An answer. In its tables an estimate `x` has its 95% interval in `x_low` and `x_high`."""

    name: str
    title: str
    sentences: list[str]  # the first is the answer
    declared: Sequence[Table] = field(repr=False)
    method: str = field(repr=False)
    question: Question = field(repr=False)
    headline: Estimate | None = None
    details: dict[str, object] = field(default_factory=dict, repr=False)  # more keys for the JSON
    page: Path | None = None
    card: Card | None = field(default=None, repr=False)

    @cached_property
    def tables(self) -> dict[str, "pd.DataFrame"]:
        return {table.name: table.frame() for table in self.declared if table.rows}

    # These two import late, since matplotlib is slow to load.
    def figures(self) -> dict[str, "Figure"]:
        """The charts as matplotlib figures, by caption."""
        from dominolab.reports.notebook import figures_of

        return figures_of(self.declared)

    def _repr_html_(self) -> str:
        from dominolab.reports.notebook import inline_charts
        from dominolab.reports.templating import render

        return render("notebook.html", finding=self, charts=inline_charts(self.declared))


def as_json(value: object) -> object:
    """Plain JSON values: an estimate is {"mean", "low", "high"}, and a missing number is null."""
    if isinstance(value, Estimate):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {key: as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
