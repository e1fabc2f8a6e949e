"""Plain runs: their summary, their games as a DataFrame, and stored ones read back."""

import logging
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NotRequired, TypedDict, cast

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question, about
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.outcomes import every_column
from dominolab.analyses.stats.precision import PILOT_DEALS, deals_from_pilot
from dominolab.analyses.storage.store import Manifest, identity_in, read_manifest
from dominolab.analyses.storage.stored_run import StoredRun, as_columns
from dominolab.sim.core.game import Games, game_named
from dominolab.sim.core.results import Results, join
from dominolab.sim.errors import InputError, StorageError
from dominolab.sim.running.background import interruptibly
from dominolab.strategies.player import Player

if TYPE_CHECKING:
    import pandas as pd

MAX_GAMES_IN_MEMORY = 20_000_000
TURNS_FOR_AN_ESTIMATE = 50_000


class SeatSummary(TypedDict):
    win_share: Estimate
    score: Estimate


class RunFigures(TypedDict):
    seats: list[SeatSummary]
    metrics: dict[str, Estimate]
    usage: dict[str, Estimate]
    seconds: float
    unpractised: NotRequired[bool]  # expert played rules that it had not learned


def summary(lab: Lab, question: Question) -> RunFigures:
    setup, deals = question.setup(), question.deals
    (outcome,) = lab.play([setup], question.seed, deals, every_column)
    seats = [
        SeatSummary(win_share=outcome.win_share(seat).share(deals), score=outcome.score(seat).estimate())
        for seat in range(setup.seats)
    ]
    metrics = {name: outcome[name].estimate() for name in ("turns", *setup.counts)}
    metrics["ties"] = outcome["tie"].share(deals)
    usage = {each.key: outcome.usage_estimate(each) for each in setup.usages}
    return RunFigures(seats=seats, metrics=metrics, usage=usage, seconds=lab.runner.seconds)


def games_for(lab: Lab, question: Question, precision: float) -> int:
    """The games that give every side's share of the wins to within `precision`, judged from a pilot on other deals."""
    pilot = question.reseeded("pilot")
    (outcome,) = lab.play([pilot.setup()], pilot.seed, PILOT_DEALS)
    shares = [outcome.side_share(side).share(PILOT_DEALS) for side in range(outcome.setup.sides)]
    return deals_from_pilot(shares, precision)


def as_frame(results: Results) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(as_columns(results))


def games_frame(lab: Lab, question: Question) -> "pd.DataFrame":
    frame = as_frame(lab.per_game([question.setup()], question.seed, question.deals)[0])
    frame.attrs.update(about(question).items())
    return frame


def stored_run(folder: Path) -> tuple[Manifest, int, Iterator[Results]]:
    """A stored run's manifest, its number of games, and its results a part at a time. Nothing is changed."""
    manifest = read_manifest(folder)
    run = StoredRun(folder, identity_in(manifest))
    parts = run.parts()
    games = 0
    for part in parts:
        if part.start != games:
            raise StorageError(f"{folder} lacks games {games} to {part.start - 1}. Run its command again to mend it.")
        games = part.stop
    if not games:
        raise StorageError(f"{folder} holds no games yet. Run its command again.")
    if games < manifest.get("games", 0):
        logging.getLogger("dominolab").warning(
            "%s holds %d of %d games. Run its command again to finish it.", folder, games, manifest["games"]
        )

    def read() -> Iterator[Results]:
        for part in parts:
            results = run.read(part)
            if results is None:
                raise StorageError(f"{part.path} is damaged. Run the same command again to mend it.")
            yield results

    return manifest, games, read()


def stored_question(folder: Path, manifest: Manifest, deals: int, games: Games) -> Question:
    """Its players and custom rules are known by name only, which is enough to describe a run but not to play."""
    try:
        game = game_named(manifest["game"], games)
        players = tuple(Player(name=each["name"], game=game) for each in manifest["strategies"])
        return Question(game, game.rules.as_stored(manifest["rules"]), players, manifest["seed"], deals)
    except (LookupError, TypeError):
        raise InputError(f"The manifest in {folder} is damaged.") from None


def load_frame(folder: Path) -> "pd.DataFrame":
    manifest, _, results = stored_run(folder)
    frame = as_frame(join(list(results)))
    frame.attrs.update(manifest.items())
    return frame


def records(question: Question, indices: range) -> list[dict[str, object]]:
    return list(each_record(question, indices))


def each_record(question: Question, indices: range) -> Iterator[dict[str, object]]:
    """The records of some games of a run, made one at a time."""
    from dominolab.sim.records import record_games
    from dominolab.sim.running.python_engine import engine_for

    engine = interruptibly(partial(engine_for, question.setup(), question.seed))
    coming = record_games(engine, indices)
    try:
        for _ in indices:
            yield dict(interruptibly(coming.__next__))
    finally:
        engine.abandon()


def gathered(coming: Iterable[dict[str, object]], count: int, max_turns: int, holder: str) -> list[dict[str, object]]:
    """`count` records in a list. The first ones show whether all would pass `max_turns`, which is refused."""
    kept, turns = [], 0
    for record in coming:
        kept.append(record)
        turns += len(cast(list[object], record["turns"]))
        expected = turns * count // len(kept)
        if turns >= min(TURNS_FOR_AN_ESTIMATE, max_turns) and expected > max_turns:
            raise InputError(
                f"These {count:,} games have about {expected:,} turns, and {holder} holds up to {max_turns:,}. "
                "Ask for fewer games, or have `dominolab replay` print them as text or JSON."
            )
    return kept
