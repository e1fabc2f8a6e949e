"""Running an experiment of the rule lab so that it is kept, and the log of all that were."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import TypedDict

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.storage.ownership import Guard
from dominolab.analyses.storage.store import MANIFEST
from dominolab.api.options import Options, guard_for, kept_in, lab_for
from dominolab.api.pages import PageRequest, reserved_page
from dominolab.reports.chapter import Chapter
from dominolab.reports.finding import Finding
from dominolab.reports.log import files
from dominolab.reports.log.experiment import Account, Experiment, now
from dominolab.reports.log.page import log_page
from dominolab.reports.places import DEFAULT_FOLDER, LOG_NAME, log_place, with_commands
from dominolab.reports.seals import BEST_RULES, LOG
from dominolab.reports.words.practice import UNPRACTISED, labelled, strength, with_strength
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.inputs.paths import user_path

MAX_NAME_LENGTH = 120


@dataclass(frozen=True)
class Request:
    kind: str  # compare, sweep or tune
    questions: Sequence[Question]  # at each size of table
    identity: Mapping[str, object]  # what else must stay the same for its stored games to be of use
    name: str | None  # as the user gave it
    usual_name: str
    call: str  # how it was asked for in Python
    inputs: object  # the call's own arguments that may name files


def run_experiment(request: Request, options: Options, work: Callable[[Lab], tuple[Finding, Account]]) -> Finding:
    """Without `out`, its page gets a new folder in the log. From Python, that takes a name."""
    name = _name(request, kept_in(options))
    first = request.questions[0]
    identity = {"command": request.kind, **request.identity, **first.identity()}
    if len(request.questions) > 1:
        identity["seats"] = [len(question.players) for question in request.questions]
    wanted = PageRequest(
        name=files.new_folder_name(name),
        stems=[f"{first.game.name}-{request.kind}"],
        guard=guard_for(options, request.inputs),
        call=request.call,
        has_best_rules=request.kind == "tune",
        is_the_result=request.name is not None,
    )
    with reserved_page(wanted, options) as page, lab_for(options, identity) as lab:
        finding, account = work(lab)
        details = finding.details | {"experiment": name}
        best_rules = None
        if wanted.has_best_rules:
            details["best_toml"] = best_rules = BEST_RULES.apply(str(details["best_toml"]))
        finding = labelled(replace(finding, title=name, details=details), lab.has_skipped_practice)
        finding = with_strength(finding, lab.ladders)
        on_expert = [UNPRACTISED] if lab.has_skipped_practice else [strength(lab.ladders)] if lab.ladders else []
        account = account.model_copy(update={"paragraphs": [*account.paragraphs, *on_expert]})
        keep = partial(files.keep, _experiment(finding, account, page.command))
        return replace(finding, page=page.publish([Chapter([finding], [])], lab.games, best_rules, keep))


def _name(request: Request, folder: Path | None) -> str:
    """An experiment that goes on in its `folder` keeps its name there."""
    if request.name is None:
        if folder and os.path.isfile(folder / MANIFEST) and (latest := files.latest_in(folder)):  # noqa: PTH113
            return latest.name
        is_long = len(request.usual_name) > MAX_NAME_LENGTH
        return f"{request.usual_name[: MAX_NAME_LENGTH - 1]}…" if is_long else request.usual_name
    name = " ".join(request.name.split()) if isinstance(request.name, str) else ""
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise InputError(f"An experiment's name is 1 to {MAX_NAME_LENGTH} characters, not {quoted(request.name)}.")
    return _encodable(name)


def _encodable(text: str) -> str:
    """The arguments of a command can hold bytes that are no text."""
    return text.encode(errors="replace").decode()


def _experiment(finding: Finding, account: Account, command: str) -> Experiment:
    question = finding.question
    return Experiment(
        name=finding.title,
        kind=finding.name,
        command=_encodable(command),
        made=now(),
        version=version("dominolab"),
        game=question.game.name,
        rules=question.setup().resolved.as_json(),
        players=question.setup().names,
        seed=question.seed,
        deals=question.deals,
        sentences=finding.sentences,
        account=account,
    )


class Listed(TypedDict):
    name: str
    kind: str
    game: str
    made: str
    command: str
    sentences: list[str]
    page: str | None


class Log(TypedDict):
    page: str
    page_with_commands: str
    experiments: list[Listed]


def log(folder: str | Path | None = None, *, out: str | Path | None = None, force: bool = False) -> Log:
    """Put the experiments in `folder` on one page to send, and on a second one with their commands and links.

    Without `folder`, they are those under out/, and any that `out` put straight below the present folder.
    """
    place = DEFAULT_FOLDER if folder is None else user_path(folder)
    entries = files.entries_at_hand() if folder is None else files.entries_in(place)
    if not entries:
        raise InputError(f"There are no experiments in {place}. `compare`, `sweep` and `tune` each add one.")
    page = log_place(user_path(out)) if out else place / LOG_NAME
    write_log(entries, page, force)
    return Log(page=str(page), page_with_commands=str(with_commands(page)), experiments=list(map(_listed, entries)))


def _listed(entry: files.LogEntry) -> Listed:
    experiment = entry.experiment
    page = entry.page
    return Listed(
        name=experiment.name,
        kind=experiment.kind,
        game=experiment.game,
        made=experiment.made.isoformat(timespec="seconds"),
        command=experiment.command,
        sentences=experiment.sentences,
        page=str(page) if page else None,
    )


def write_log(entries: Sequence[files.LogEntry], page: Path, force: bool) -> None:
    guard = Guard(force=force)
    pages = {page: log_page(entries), with_commands(page): log_page(entries, linked_from=page.parent)}
    for path in pages:
        guard.check(path, LOG.is_ours)
    for path, html in pages.items():
        LOG.write(guard, path, html)
