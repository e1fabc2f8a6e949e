"""Per-game results, as whole numbers so that sums do not depend on the order in which they are added."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

WHOLE_WIN = 60  # splits evenly among one to six winners
CASE_COLUMN = "case"  # the case of a game's intervention; only games with an intervention have this column
COMMON_COLUMNS = ("turns", "tie", "half_time_lead", "comeback")
TURN_COLUMNS = ("index", "turn", "seat", "points")
ABSENT = -1

TurnArray = NDArray[np.int32]  # a part of the table of turns, indexed [column, turn]


class TurnColumn(NamedTuple):
    """A column of the table of turns that only one game has."""

    name: str
    labels: tuple[str, ...] = ()  # if its values are codes: the text of each. Such a value may be ABSENT
    may_be_absent: bool = False
    is_large: bool = False  # it may not fit in 16 bits


@dataclass(frozen=True)
class Results:
    """Games `start` to `stop` - 1 of a run: a row of `values` for each name, a column for each game.

    The results of a traced task have a column for each turn instead.
    """

    start: int
    names: tuple[str, ...]
    values: NDArray[np.int32]

    @property
    def stop(self) -> int:
        return self.start + len(self)

    def __len__(self) -> int:
        return int(self.values.shape[1])

    def __getitem__(self, name: str) -> NDArray[np.int32]:
        row: NDArray[np.int32] = self.values[self.names.index(name)]
        return row

    def between(self, start: int, stop: int) -> "Results":
        start = max(start, self.start)
        return Results(start, self.names, self.values[:, start - self.start : stop - self.start])


def join(parts: list[Results]) -> Results:
    """Concatenate the results of consecutive ranges of games."""
    return Results(parts[0].start, parts[0].names, np.concatenate([part.values for part in parts], axis=1))
