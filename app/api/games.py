"""Playing games and getting them back: one row, or one record, for each."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Unpack, cast

from dominolab.analyses import runs
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import MAX_GAMES, Question, checked
from dominolab.analyses.storage.store import ONE_RUN, run_identity
from dominolab.analyses.turns import turns_frame
from dominolab.api.options import Options, ask, guard_for, kept_in, lab_for, out_path, precision_of, resuming
from dominolab.register import GivenGame
from dominolab.reports import turn_files
from dominolab.reports.words.practice import UNPRACTISED, ladders_as_json, strength
from dominolab.sim.core.game import Changes
from dominolab.sim.errors import InputError
from dominolab.strategies.custom.rules import GivenRules
from dominolab.strategies.names import Players

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_GAMES = 100_000
GAMES_BY_TURN = 10_000
MAX_RECORDS = 10_000
MAX_TURNS_IN_MEMORY, MAX_TURNS_EXPLAINED = 3_000_000, 30_000


def simulate(game: GivenGame, *, precision: float | str | None = None, **options: Unpack[Options]) -> "pd.DataFrame":
    """Play games, and give a row for each: scores, win shares and what happened."""
    question = _run(game, precision, options)
    if question.deals > runs.MAX_GAMES_IN_MEMORY:
        raise InputError(
            f"A DataFrame holds up to {runs.MAX_GAMES_IN_MEMORY:,} games. For more, use `dominolab simulate --out`."
        )
    with lab_for(options, run_identity(question.setup(), question.seed)) as lab:
        frame = runs.games_frame(lab, question)
    frame.attrs.update(_practice_label(lab).items())
    return frame


def turns(game: GivenGame, **options: Unpack[Options]) -> "pd.DataFrame":
    """The games that `simulate` plays, with a row for each turn. `out` is a CSV or Parquet file for the table."""
    question, out, guard = ask(game, options, "greedy", GAMES_BY_TURN), out_path(options), guard_for(options)
    if out:
        turn_files.check_name(out)
        guard.check(out, _is_never_ours)
    with lab_for(options, None) as lab:
        frame = turns_frame(lab, question)
    frame.attrs.update(_practice_label(lab).items())
    if out:
        guard.write(out, turn_files.content_for(out, frame), _is_never_ours)
    return frame


def _is_never_ours(path: Path) -> bool:
    """A table has no room for a checksum."""
    return False


def summarise(
    game: GivenGame, *, precision: float | str | None = None, **options: Unpack[Options]
) -> tuple[Question, runs.RunFigures]:
    """Play games in flat memory, and give their means."""
    question = _run(game, precision, options)
    with lab_for(options, run_identity(question.setup(), question.seed)) as lab:
        figures = runs.summary(lab, question)
    return question, cast(runs.RunFigures, figures | _practice_label(lab))


def _practice_label(lab: Lab) -> dict[str, object]:
    """Tell the user, and give keys that say, how strong a self-taught `expert` is, or that it has not practised."""
    if lab.ladders:
        logging.getLogger("dominolab").warning(strength(lab.ladders))
        return {"ladder": ladders_as_json(lab.ladders)}
    if not lab.has_skipped_practice:
        return {}
    logging.getLogger("dominolab").warning(UNPRACTISED)
    return {"unpractised": True}


def _run(game: GivenGame, precision: float | str | None, options: Options) -> Question:
    if options.get("out") and not kept_in(options):
        raise InputError(
            f"simulate keeps its games in a folder, not in {options['out']}. To draw one, use `report --from`."
        )
    wanted = precision_of(precision, options)
    question = ask(game, resuming(options, ONE_RUN, game), "greedy", DEFAULT_GAMES)
    if wanted is None:
        return question
    with lab_for(options, None) as lab:
        return question.sized(runs.games_for(lab, question, wanted))


def replay(
    game: GivenGame,
    *,
    index: int | str = 0,
    count: int | str = 1,
    players: Players | None = None,
    seed: int | str = 0,
    rules: str | Path | None = None,
    settings: Changes | None = None,
    custom: GivenRules | None = None,
    explain: bool = False,
    retrain: bool | None = None,
) -> list[dict[str, object]]:
    """The records of games `index` to `index + count - 1` of the run that `simulate` plays.

    With `explain`, each also says which moves its players weighed, and how they rated them.
    """
    options = Options(players=players, seed=seed, rules=rules, settings=settings, custom=custom, retrain=retrain)
    question, indices = games_to_replay(game, index, count, options)
    records = runs.each_record(question, indices)
    records = explained(question, indices, records) if explain else records
    return runs.gathered(
        records, len(indices), MAX_TURNS_EXPLAINED if explain else MAX_TURNS_IN_MEMORY, "a list of records"
    )


def explained(question: Question, indices: range, records: Iterable[dict[str, object]]) -> Iterator[dict[str, object]]:
    from dominolab.analyses.coaching.move_ratings import explain
    from dominolab.reports.coaching.explanation import with_explanations

    for index, record in zip(indices, records, strict=True):
        yield with_explanations(record, explain(question, index))


def games_to_replay(game: GivenGame, index: int | str, count: int | str, options: Options) -> tuple[Question, range]:
    first, number = checked("index", index, 0, MAX_GAMES - 1), checked("count", count, 1, MAX_RECORDS)
    question = ask(game, options, "greedy")
    with lab_for(options, None) as lab:
        question = lab.prepared(question)
    _practice_label(lab)
    return question, range(first, first + number)
