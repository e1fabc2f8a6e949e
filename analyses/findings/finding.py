"""An answer, and its form in JSON."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from dominolab.analyses.findings.cards import Card
from dominolab.analyses.findings.tables import Table
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Estimate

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

    # A notebook asks the object itself for its picture, so these two reach up to the layer that draws.
    def figures(self) -> dict[str, "Figure"]:
        """The charts as matplotlib figures, by caption."""
        from dominolab.reports.notebook import figures_of

        return figures_of(self)

    def _repr_html_(self) -> str:
        from dominolab.reports.notebook import finding_html

        return finding_html(self)


def about(question: Question) -> dict[str, object]:
    """The keys with which every JSON document starts."""
    game, setup = question.game, question.setup()
    keys: dict[str, object] = {"game": game.name, "rules": setup.resolved.as_json(), "players": setup.names}
    return keys | {"seed": question.seed, "games": question.deals} | ({"caveat": game.caveat} if game.caveat else {})


def as_json(value: object) -> object:
    """Plain JSON values: an estimate is {"mean", "low", "high"}, and a missing number is null."""
    if isinstance(value, Estimate):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {key: as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
