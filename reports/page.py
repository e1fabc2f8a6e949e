"""Findings as one self-contained HTML page, with each table also as CSV and each chart as an image."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd

from dominolab.analyses.findings import Finding
from dominolab.analyses.studies.chapter import Chapter
from dominolab.reports.charts import CHARTS
from dominolab.reports.plotting import as_png
from dominolab.reports.replay import replay_page
from dominolab.reports.tables import as_csv, as_text, verdict_note
from dominolab.reports.templating import render
from dominolab.sim.core.game import Game
from dominolab.sim.inputs.settings import show_settings

SKILL_TABLE = "by_skill"


@dataclass
class _Files:
    """The files that go beside a page, by their paths."""

    contents: dict[str, bytes] = field(default_factory=dict)

    def add(self, path: str, content: bytes, media_type: str) -> dict[str, str]:
        self.contents[path] = content
        return {"name": Path(path).name, "url": f"data:{media_type};base64,{base64.b64encode(content).decode()}"}

    def chart(self, game: Game, stem: str, name: str, frame: pd.DataFrame) -> dict[str, Any]:
        chart = CHARTS[name]
        image = as_png(partial(chart.draw, frame), game.caveat)
        return self.add(f"charts/{stem}-{name}.png", image, "image/png") | {
            "caption": chart.caption,
            "folded": chart.folded,
        }


def _section(finding: Finding, files: _Files) -> dict[str, Any]:
    question, game = finding.question, finding.question.game
    stem = f"{game.name}-{finding.name}"
    return {
        "id": stem,
        "finding": finding,
        "charts": [
            files.chart(game, stem, name, frame)
            for name, frame in finding.tables.items()
            if name in CHARTS and name != SKILL_TABLE
        ],
        "tables": [
            (as_text(name, frame), files.add(f"tables/{stem}-{name}.csv", as_csv(frame, game.caveat), "text/csv"))
            for name, frame in finding.tables.items()
        ],
        "note": verdict_note(finding),
        "rules": show_settings(question.setup().resolved.as_json()),
        "players": finding.details.get("players") or [player.name for player in question.players],
    }


def _chapter(chapter: Chapter, files: _Files) -> dict[str, Any]:
    game = chapter.findings[0].question.game
    by_skill = [finding.tables[SKILL_TABLE] for finding in chapter.findings if SKILL_TABLE in finding.tables]
    replays = []
    for showpiece, record in chapter.replays:
        path = f"replays/{game.name}-{showpiece.name}.html"
        files.contents[path] = replay_page([record], f"{game.title}: {showpiece.caption}").encode(errors="replace")
        replays.append((showpiece.caption, path))
    return {
        "game": game,
        "sections": [_section(finding, files) for finding in chapter.findings],
        "forest": files.chart(game, game.name, SKILL_TABLE, pd.concat(by_skill)) if by_skill else None,
        "replays": replays,
    }


def render_page(chapters: Sequence[Chapter], command: str, games: int, folder: str) -> tuple[str, dict[str, bytes]]:
    """The HTML, and the files that go with it by their paths in `folder`, which is relative to the page."""
    files = _Files()
    shown = [_chapter(chapter, files) for chapter in chapters]
    html = render(
        "report.html", chapters=shown, command=command, games=games, folder=folder, version=version("dominolab")
    )
    return html, files.contents
