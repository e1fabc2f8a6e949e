"""The report: every study of one game or all, or a stored run drawn again."""

from dataclasses import replace
from pathlib import Path
from typing import Unpack

from dominolab.analyses.findings import Finding
from dominolab.analyses.studies.chapter import Chapter, chapter_of
from dominolab.analyses.studies.overview import stored_overview
from dominolab.api.options import Options, ask, lab_for, page_path, publish, python_call
from dominolab.sim.errors import InputError
from dominolab.sim.games.register import GAMES


def report(game: str | None = None, *, source: str | Path | None = None, **options: Unpack[Options]) -> list[Finding]:
    """Run every study for one game or all, and write the page. With `source`, draw a stored run without playing."""
    page = page_path(options, "report" if source is None else "run")
    call = python_call("report", game, source=source, **options)
    if source is None:
        chapters = _play_and_publish(game, options, page, call)
    else:
        for name, value in {"game": game, **options}.items():
            if name not in ("out", "jobs") and value not in (None, {}):
                raise InputError(f"A stored run is drawn as it was played, so leave out the {name}.")
        if page.parent.resolve() == Path(source).resolve():
            raise InputError("Choose another folder for the page, or pandas could no longer read the run.")
        finding = stored_overview(Path(source))
        chapters = [Chapter([finding], [])]
        publish(page, chapters, finding.question.deals, call)
    return [replace(finding, page=page) for each in chapters for finding in each.findings]


def _play_and_publish(game: str | None, options: Options, page: Path, call: str) -> list[Chapter]:
    if game is None and (options.get("settings") or options.get("rules") not in (None, "standard")):
        raise InputError("Rules belong to one game: name it, as in `dominolab report euronimoes --set ...`.")
    questions = [ask(name, options) for name in ([game] if game else GAMES)]
    for question in questions:
        question.setup()  # refuses contradictory settings before any game is played
    with lab_for(options, {"command": "report"} | {each.game.name: each.identity() for each in questions}) as lab:
        chapters = [chapter_of(lab, question, broad=options.get("players") is None) for question in questions]
        publish(page, chapters, lab.games, call)
    return chapters
