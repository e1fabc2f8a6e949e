"""Findings as one self-contained HTML page, with each table also as CSV and each chart as an image."""

import base64
import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from weakref import WeakKeyDictionary

from dominolab.analyses.default_players import ladder_of
from dominolab.reports.chapter import Chapter
from dominolab.reports.charts import drawings
from dominolab.reports.content import Table
from dominolab.reports.finding import Finding
from dominolab.reports.scorecard import ShownCard, shown_card
from dominolab.reports.tables import TextTable, as_csv, as_text
from dominolab.reports.templating import render
from dominolab.reports.words.basics import LEVELS, listing
from dominolab.reports.words.studies.overview import replay_caption
from dominolab.reports.words.verdicts import KEY
from dominolab.sim.core.game import Game
from dominolab.sim.inputs.settings import show_settings, show_values
from dominolab.sim.inputs.table_sizes import size_and_setting

Files = dict[str, bytes]  # those that go beside a page, by their paths


@dataclass(frozen=True)
class _Chart:
    caption: str
    svg: str
    folded: bool


@dataclass(frozen=True)
class _Table:
    title: str
    blocks: list[TextTable]  # none if it is only a file
    note: str
    file_name: str
    url: str


@dataclass(frozen=True)
class _Section:
    anchor: str
    finding: Finding
    charts: list[_Chart]
    tables: list[_Table]
    players: str


@dataclass(frozen=True)
class _Chapter:
    anchor: str
    title: str
    game: Game
    changes: str  # from the standard rules
    settings: dict[str, str]  # all of them
    sections: list[_Section]
    cards: list[ShownCard]
    replays: list[tuple[str, str]]  # captions and pages
    left_out: Mapping[str, str]
    files: Files


# A report is written again as each chapter arrives, and need not draw the earlier ones again.
_drawn: WeakKeyDictionary[Chapter, _Chapter] = WeakKeyDictionary()


def _charts(table: Table, stem: str, caveat: str, files: Files) -> list[_Chart]:
    charts = []
    for number, drawing in enumerate(drawings(table), 1):
        name = f"{stem}-{table.name}-{number}" if number > 1 else f"{stem}-{table.name}"
        charts.append(_Chart(drawing.caption, drawing.inline_svg(name), drawing.chart.folded))
        suffix, image = drawing.file(caveat)
        files[f"charts/{name}.{suffix}"] = image
    return charts


def _section(finding: Finding, stem: str, files: Files) -> _Section:
    question, charts, tables = finding.question, [], []
    for table in (table for table in finding.declared if table.rows):
        charts += _charts(table, stem, question.game.caveat, files)
        name, content = f"{stem}-{table.name}.csv", as_csv(finding.tables[table.name], question.game.caveat)
        files[f"tables/{name}"] = content
        blocks = [as_text(block) for block in table.blocks() if block.columns]
        url = f"data:text/csv;base64,{base64.b64encode(content).decode()}"
        tables.append(_Table(table.title, blocks, table.note, name, url))
    gc.collect()  # a figure refers to itself, so its megabytes of pixels would otherwise pile up
    named = finding.details.get("players")
    players = ", ".join(named if isinstance(named, list) else question.setup().names)
    return _Section(stem, finding, charts, tables, players)


def _chapter(chapter: Chapter) -> _Chapter:
    question, game = chapter.findings[0].question, chapter.findings[0].question.game
    stem, files = "-".join(filter(None, (game.name, chapter.preset))), Files()
    sections = [_section(finding, f"{stem}-{finding.name}", files) for finding in chapter.findings]
    replays = []
    for each in chapter.replays:
        from dominolab.reports.replay import Replay, replay_page  # late, since it loads Numba

        caption = replay_caption(each)
        page = replay_page([Replay(each.played, each.turn)], f"{chapter.title}: {caption}")
        files[f"replays/{stem}-{each.kind}.html"] = page.encode(errors="replace")
        replays.append((caption, page))
    cards = [shown_card(each.finding.card, each.anchor) for each in sections if each.finding.card]
    changes = show_settings(question.rules.differences(game.load_rules(chapter.preset or "standard")))
    at_one_size = {name: value for name, value in question.rules.as_json().items() if size_and_setting(name)[0]}
    settings = show_values(question.setup().resolved.as_json() | at_one_size)
    return _Chapter(stem, chapter.title, game, changes, settings, sections, cards, replays, chapter.left_out, files)


@contextmanager
def _collecting_only_new_objects() -> Iterator[None]:
    """Hide the present objects from the collector. Compiling leaves millions, which it would visit each time."""
    if gc.get_freeze_count():  # the program that called us has done so, and it is not for us to undo
        yield
        return
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


def render_page(chapters: Sequence[Chapter], command: str, games: int) -> tuple[str, Files]:
    """The HTML, and the files that go with it."""
    with _collecting_only_new_objects():
        shown = [_drawn.get(chapter) or _drawn.setdefault(chapter, _chapter(chapter)) for chapter in chapters]
    first = chapters[0].findings[0]
    html = render(
        "report.html",
        chapters=shown,
        to_come="; ".join(chapters[-1].to_come),
        levels={name: LEVELS[name] for chapter in shown for name in ladder_of(chapter.game)},
        key=KEY,
        playing=listing(dict.fromkeys(shown[0].sections[0].players.split(", "))),
        alone=first if len(chapters[0].findings) == 1 else None,
        command=command,
        games=games,
        version=version("dominolab"),
    )
    return html, {name: content for chapter in shown for name, content in chapter.files.items()}
