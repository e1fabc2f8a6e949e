"""Playing games and getting them back: one row, or one record, for each."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from dominolab.analyses import runs
from dominolab.analyses.question import MAX_GAMES, checked
from dominolab.analyses.storage.store import run_identity
from dominolab.api.options import Options, ask, lab_for
from dominolab.sim.core.game import Changes
from dominolab.sim.errors import InputError
from dominolab.strategies.names import Players

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_GAMES = 100_000
MAX_RECORDS = 10_000


def simulate(game: str, **options: Unpack[Options]) -> "pd.DataFrame":
    """Play games, and give a row for each: scores, win shares and what happened."""
    question = ask(game, options, "greedy", DEFAULT_GAMES)
    if question.deals > runs.MAX_GAMES_IN_MEMORY:
        raise InputError(
            f"A DataFrame holds up to {runs.MAX_GAMES_IN_MEMORY:,} games. For more, use `dominolab simulate --out`."
        )
    with lab_for(options, run_identity(question.setup(), question.seed)) as lab:
        return runs.games_frame(lab, question)


def summarise(game: str, **options: Unpack[Options]) -> dict[str, Any]:
    """Play games in flat memory, and give their means."""
    question = ask(game, options, "greedy", DEFAULT_GAMES)
    with lab_for(options, run_identity(question.setup(), question.seed)) as lab:
        return runs.summary(lab, question)


def load(folder: str | Path) -> "pd.DataFrame":
    """The games of a stored run, with its manifest in `attrs`."""
    return runs.load_frame(Path(folder))


def replay(
    game: str,
    *,
    index: int | str = 0,
    count: int | str = 1,
    players: Players | None = None,
    seed: int | str = 0,
    rules: str | Path | None = None,
    settings: Changes | None = None,
) -> list[dict[str, Any]]:
    """The records of games `index` to `index + count - 1` of the run that `simulate` plays."""
    first, number = checked("index", index, 0, MAX_GAMES - 1), checked("count", count, 1, MAX_RECORDS)
    question = ask(game, Options(players=players, seed=seed, rules=rules, settings=settings), "greedy")
    return runs.records(question, range(first, first + number))
