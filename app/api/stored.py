"""Opening any folder that a command wrote: as a DataFrame, or as a page. Nothing in it is changed, or played."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from dominolab.analyses import runs, stored_folders
from dominolab.analyses.storage.store import MANIFEST, ONE_RUN, Manifest, read_manifest
from dominolab.analyses.studies.overview import stored_overview
from dominolab.analyses.training.experts import was_unpractised
from dominolab.api.experiments import write_log
from dominolab.api.options import Options, guard_for, kept_in, out_path
from dominolab.api.pages import PageRequest, reserved_page
from dominolab.reports.chapter import Chapter
from dominolab.reports.finding import Finding
from dominolab.reports.log.files import LogEntry, entries_in, latest_in
from dominolab.reports.places import DEFAULT_FOLDER, log_place, page_of
from dominolab.reports.publishing import FILE_LIST
from dominolab.reports.words.practice import labelled
from dominolab.reports.words.stored_folders import describe_experiment, describe_runs, figures_table
from dominolab.reports.words.studies import overview
from dominolab.sim.core.game import Games
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.paths import user_path

if TYPE_CHECKING:
    import pandas as pd

REDRAWN = "run"  # the folder under out/ for a page that is drawn from stored results


def load(folder: str | Path) -> "pd.DataFrame":
    """The games in a folder, with its manifest in `attrs`. Where only a page was kept, its figures."""
    import pandas as pd

    path = user_path(folder)
    if _is_one_run(path):
        return runs.load_frame(path)
    if inner := stored_folders.inner_runs(path):
        return stored_folders.all_games(path, inner)
    by_experiment = [(each.name, figures_table(each).frame()) for each, _ in entries_in(path) if each.account.sizes]
    if by_experiment:
        return _stacked("experiment", by_experiment)
    tables = sorted(path.glob("tables/*.csv")) if os.path.exists(path / FILE_LIST) else []  # noqa: PTH110
    if not tables:
        raise _holds_nothing(path)
    return _stacked("table", [(table.stem, pd.read_csv(table)) for table in tables])


def _stacked(column: str, frames: "list[tuple[str, pd.DataFrame]]") -> "pd.DataFrame":
    import pandas as pd

    stacked = pd.concat([frame for _, frame in frames], ignore_index=True)
    stacked.insert(0, column, [name for name, frame in frames for _ in range(len(frame))])
    return stacked


def _is_one_run(folder: Path) -> bool:
    return os.path.exists(folder / MANIFEST) and read_manifest(folder)["command"] == ONE_RUN  # noqa: PTH110


def _holds_nothing(folder: Path) -> InputError:
    if page := page_of(folder):
        return InputError(f"{folder} holds neither games nor tables. All that there is stands in {page}.")
    read_manifest(folder)  # which says so if the folder is not one of ours
    return InputError(f"{folder} holds no games yet. Run its command again.")


def draw_stored(source: Path, games: Games, options: Options, call: str) -> list[Finding]:
    """There are no findings if the folder holds only the page of a study, which `page_of` then gives."""
    out = out_path(options)
    is_one_run = _is_one_run(source)
    inner = [] if is_one_run else stored_folders.inner_runs(source)
    if (is_one_run or inner) and out and (kept_in(options) or out.parent).resolve() == source.resolve():
        cause = "pandas could no longer read the run" if is_one_run else "it could replace that folder's own"
        raise InputError(f"Choose another folder for the page, or {cause}.")
    if is_one_run:
        finding = overview.describe(stored_overview(source, games), with_wins=True)
        finding = labelled(finding, was_unpractised(source, finding.question.setup().configured))
        return [_published(finding, finding.question.deals, options, call)]
    if inner:
        summaries = [stored_folders.summarised(run, games) for run in inner]
        finding = describe_runs(read_manifest(source)["command"], summaries, latest_in(source), page_of(source))
        return [_published(finding, sum(each.question.deals for each in summaries), options, call)]
    if entries := entries_in(source):
        page = log_place(out or DEFAULT_FOLDER / REDRAWN)
        findings = [replace(_finding_of(entry, games), page=page) for entry in entries]
        write_log(entries, page, options.get("force", False))
        return findings
    if page_of(source) is None:
        raise _holds_nothing(source)
    if out:
        raise InputError(f"{source} holds no games to draw again. Its page is {page_of(source)}, which you can copy.")
    return []


def _published(finding: Finding, games: int, options: Options, call: str) -> Finding:
    stem = f"{finding.question.game.name}-{finding.name}"
    request = PageRequest(REDRAWN, [stem], guard_for(options), call, is_the_result=True)
    with reserved_page(request, options, lab_holds_the_folder=False) as page:
        return replace(finding, page=page.publish([Chapter([finding], [])], games))


def _finding_of(entry: LogEntry, games: Games) -> Finding:
    experiment = entry.experiment
    strategies = [{"name": name} for name in experiment.players]
    manifest = Manifest(game=experiment.game, rules=experiment.rules, strategies=strategies, seed=experiment.seed)
    return describe_experiment(experiment, runs.stored_question(entry.path.parent, manifest, experiment.deals, games))
