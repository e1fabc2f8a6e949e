"""The report: every study of one game or all, or a stored folder drawn again."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from dominolab.analyses.lab import Lab
from dominolab.analyses.studies.progress import Overall
from dominolab.api.options import Options, ask, guard_for, lab_for, resuming
from dominolab.api.outline import Outline, first_look, outlines, play_chapter
from dominolab.api.pages import Page, PageRequest, python_call, reserved_page
from dominolab.api.precompiling import Precompiler
from dominolab.api.stored import draw_stored
from dominolab.api.studies import plan_for
from dominolab.api.terminal import Terminal
from dominolab.register import GAMES, GivenGame, find_game, games_with
from dominolab.reports.chapter import Chapter
from dominolab.reports.finding import Finding
from dominolab.reports.words.practice import labelled, with_strength
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.paths import user_path


def report(
    game: GivenGame | None = None, *, source: str | Path | None = None, **options: Unpack[Options]
) -> list[Finding]:
    """Run every study for one game or all, and write the page. With `source`, draw a stored folder without playing.

    A folder of a game in one file needs that `game` again, since no stored file causes code to be loaded.
    """
    call = python_call("report", game, source=source, **options)
    if source is None:
        return _play_and_publish(game, options, call)
    own_game = find_game(game) if game else None
    if own_game and not own_game.is_in_one_file:
        raise InputError("A stored run is drawn as it was played, so leave out the game.")
    for name, value in options.items():
        if name not in ("out", "jobs", "force", "terminal") and value not in (None, {}, []):
            raise InputError(f"A stored run is drawn as it was played, so leave out the {name}.")
    return draw_stored(user_path(source), games_with(own_game), options, call)


def _play_and_publish(game: GivenGame | None, options: Options, call: str) -> list[Finding]:
    if game is None and (
        options.get("settings") or options.get("custom") or options.get("rules") not in (None, "standard")
    ):
        raise InputError("Rules belong to one game: name it, as in `dominolab report euronimoes --set ...`.")
    questions = [ask(each, resuming(options, "report", each)) for each in ([game] if game else GAMES.values())]
    for question in questions:
        question.setup()  # refuses contradictory settings before any game is played
    identities = {question.game.name: question.identity() for question in questions}
    request = PageRequest("report", list(identities), guard_for(options), call, is_the_result=True)
    with reserved_page(request, options) as page, lab_for(options, {"command": "report", **identities}) as lab:
        planned = [outline for question in questions for outline in outlines(plan_for(question, options))]
        with closing(Precompiler([question.game for question in questions], lab.runner.jobs)) as compiler:
            return _chapter_by_chapter(lab, planned, page, compiler)


def _chapter_by_chapter(lab: Lab, planned: list[Outline], page: Page, compiler: Precompiler) -> list[Finding]:
    """The page is written after each chapter, so that it can be read while the rest is played."""
    terminal = page.options.get("terminal")
    overall = Overall(lab)
    chapters: list[Chapter] = []
    path = None
    for number, outline in enumerate(planned):
        later = planned[number + 1 :]
        to_come = [each.title for each in later]
        if terminal:
            terminal.progress("Compiling the players", 0, 0)
        compiler.wait_for(outline.plan.question.game)
        overall.expect([cost for each in (outline, *later) for cost in _costs(lab, each, compiler)])
        if terminal and not chapters:
            terminal.follow(overall.fraction)
            if outline.plan.may_grow:
                _show_first_look(lab, outline, page, terminal, to_come)
        chapters.append(_with_notes(lab, play_chapter(lab, outline, overall.step_done, to_come)))
        path = page.publish(chapters, lab.games)
        if terminal and to_come:
            terminal.tell(f"{outline.title} is ready in {path}")
    return [replace(finding, page=path) for each in chapters for finding in each.findings]


def _costs(lab: Lab, outline: Outline, compiler: Precompiler) -> list[float]:
    return outline.costs(lab) if compiler.is_ready(outline.plan.question.game) else outline.rough_costs()


def _show_first_look(lab: Lab, outline: Outline, page: Page, terminal: Terminal, to_come: list[str]) -> None:
    chapter = first_look(lab, outline, [f"{outline.title} in full, on more deals than this first look", *to_come])
    path = page.publish([_with_notes(lab, chapter)], lab.games)
    terminal.tell(f"A first look at {outline.title} is in {path}")


def _with_notes(lab: Lab, chapter: Chapter) -> Chapter:
    """The chapter, with what the reader should know of `expert`'s practice."""
    first, *others = (labelled(finding, lab.has_skipped_practice) for finding in chapter.findings)
    return replace(chapter, findings=[with_strength(first, lab.ladders), *others])
