"""The runs that a command other than `simulate` has stored under games/, read back together."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, cast

from dominolab.analyses.question import Question
from dominolab.analyses.runs import MAX_GAMES_IN_MEMORY, as_frame, stored_question, stored_run
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.outcomes import Outcome, scores_and_wins
from dominolab.analyses.storage.store import Manifest, read_manifest
from dominolab.sim.core.game import Games
from dominolab.sim.core.results import join
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.settings import show_settings

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class InnerRun:
    """One run of a folder, with what tells it from the others, as text."""

    folder: Path
    manifest: Manifest
    rules: str  # the settings that are not the same in all the runs of its game and size of table
    players: str
    intervention: str

    def columns(self) -> dict[str, object]:
        return {
            "run": self.folder.name,
            "game": self.manifest["game"],
            "rules": self.rules,
            "players": self.players,
            "intervention": self.intervention,
            "seed": self.manifest["seed"],
        }


@dataclass(frozen=True)
class RunSummary:
    run: InnerRun
    question: Question
    wins: list[Estimate]  # by side
    scores: list[Estimate]


def inner_runs(folder: Path) -> list[InnerRun]:
    """Those that hold any games. Plain runs between equal players come first."""
    paths = sorted({part.parent for part in folder.glob("games/*/part-*.parquet")})
    manifests = [read_manifest(path) for path in paths]
    try:
        varying = _varying_settings(manifests)
        runs = [_described(path, each, varying[_table_of(each)]) for path, each in zip(paths, manifests, strict=True)]
    except (LookupError, TypeError, AttributeError):
        raise InputError(f"A manifest under {folder / 'games'} is damaged.") from None

    def order(run: InnerRun) -> tuple[object, ...]:
        different_players = len({str(player) for player in run.manifest["strategies"]})
        return _table_of(run.manifest), run.intervention, different_players, run.players, run.rules

    return sorted(runs, key=order)


def _table_of(manifest: Manifest) -> tuple[str, int]:
    return manifest["game"], len(manifest["strategies"])


def _varying_settings(manifests: Sequence[Manifest]) -> dict[tuple[str, int], set[str]]:
    first: dict[tuple[str, int], dict[str, object]] = {}
    varying: dict[tuple[str, int], set[str]] = {}
    for manifest in manifests:
        rules = manifest["rules"]
        usual = first.setdefault(_table_of(manifest), rules)
        differing = {name for name in rules | usual if rules.get(name) != usual.get(name)}
        varying.setdefault(_table_of(manifest), set()).update(differing)
    return varying


def _described(path: Path, manifest: Manifest, varying: set[str]) -> InnerRun:
    rules = show_settings({name: value for name, value in manifest["rules"].items() if name in varying})
    players = ",".join(
        f"{each['name']}:noise={each['noise']}" if each.get("noise") and "noise" not in each["name"] else each["name"]
        for each in manifest["strategies"]
    )
    stored = cast(dict[str, object], manifest)
    intervention = dict(cast(dict[str, object], stored["intervention"]))
    kind = intervention.pop("kind")
    changes = [] if kind == "none" else [f"{kind} ({show_settings(intervention)})"]
    changes += [f"attempt {stored['attempt']}"] if stored["attempt"] else []
    return InnerRun(path, manifest, rules, players, "; ".join(changes))


def all_games(folder: Path, runs: Sequence[InnerRun]) -> "pd.DataFrame":
    """The games of every run, each after the columns that say which run it belongs to."""
    import pandas as pd

    opened = [stored_run(run.folder) for run in runs]
    if (games := sum(count for _, count, _ in opened)) > MAX_GAMES_IN_MEMORY:
        raise InputError(
            f"{folder} holds {games:,} games, and a DataFrame holds up to {MAX_GAMES_IN_MEMORY:,}. Load the runs "
            "under games/ one at a time."
        )
    frame = pd.concat([as_frame(join(list(results))) for _, _, results in opened], ignore_index=True)
    labels = pd.DataFrame([run.columns() for run in runs]).astype("category")
    labels = labels.loc[labels.index.repeat([count for _, count, _ in opened])].reset_index(drop=True)
    frame = pd.concat([labels, frame], axis=1)
    frame.attrs.update(read_manifest(folder).items())
    return frame


def summarised(run: InnerRun, games: Games) -> RunSummary:
    manifest, deals, pieces = stored_run(run.folder)
    question = stored_question(run.folder, manifest, deals, games)
    setup = question.setup()
    outcome = Outcome(setup, deals)
    for results in pieces:
        outcome.add(results.start, scores_and_wins(setup, results))
    wins = [outcome.side_share(side).share(deals) for side in range(setup.sides)]
    return RunSummary(run, question, wins, [outcome.score(side).estimate() for side in range(setup.sides)])
