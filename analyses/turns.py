"""The games of a run with a row for each turn."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question, about
from dominolab.analyses.runs import TURNS_FOR_AN_ESTIMATE
from dominolab.sim.core.results import ABSENT, Results, TurnColumn
from dominolab.sim.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

TURNS_FORMAT = 1
MAX_TURNS = 20_000_000
SPARE_ROOM = 1.1  # on the estimated number of rows; memory that is never written costs nothing

Column = NDArray[np.signedinteger]


def turns_frame(lab: Lab, question: Question) -> "pd.DataFrame":
    import pandas as pd

    setup = question.setup()
    details = {each.name: each for each in setup.game.compiled.tracer.details(setup.resolved, setup.seats)}
    parts = {name: place for part in setup.configured.score_parts for name, place in part.columns(setup.seats).items()}
    with closing(lab.turns(setup, question.seed, question.deals, parts)) as pieces:
        columns = _gathered(pieces, question.deals, details)
    frame = pd.DataFrame({name: _typed(column, details.get(name)) for name, column in columns.items()}, copy=False)
    frame.attrs.update(format=TURNS_FORMAT, **about(question))
    return frame


def _gathered(pieces: Iterator[Results], games: int, details: dict[str, TurnColumn]) -> dict[str, Column]:
    """Each piece is copied once, into columns as narrow as their values allow."""
    columns: dict[str, Column] = {}
    filled = room = 0
    for piece in pieces:
        end = filled + len(piece)
        expected = end * games // (int(piece["index"][-1]) + 1)
        if end >= TURNS_FOR_AN_ESTIMATE and expected > MAX_TURNS:
            raise InputError(
                f"These {games:,} games have about {expected:,} turns, and the table holds up to {MAX_TURNS:,}. "
                "Ask for fewer games."
            )
        if end > room:
            room = max(end, min(int(expected * SPARE_ROOM), MAX_TURNS))
            columns = {name: _longer(columns.get(name, ()), filled, room, details.get(name)) for name in piece.names}
        for column, values in zip(columns.values(), piece.values, strict=True):
            column[filled:end] = values
        filled = end
    return {name: column[:filled] for name, column in columns.items()}


def _longer(column: Column | Sequence[int], filled: int, room: int, detail: TurnColumn | None) -> Column:
    longer: Column = np.empty(room, _width(detail))
    longer[:filled] = column[:filled]
    return longer


def _width(detail: TurnColumn | None) -> type[np.signedinteger]:
    if detail is None or detail.is_large:
        return np.int32
    return np.int8 if 0 < len(detail.labels) < np.iinfo(np.int8).max else np.int16


def _typed(column: Column, detail: TurnColumn | None) -> object:
    import pandas as pd

    if detail and detail.labels:
        return pd.Categorical.from_codes(column, dtype=pd.CategoricalDtype(list(detail.labels)), validate=False)
    return pd.arrays.IntegerArray(column, column == ABSENT) if detail and detail.may_be_absent else column
