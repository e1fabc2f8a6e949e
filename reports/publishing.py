"""Putting a page and its files on disk."""

from collections.abc import Sequence
from pathlib import Path

from dominolab.analyses.storage.parts import write_atomically
from dominolab.analyses.studies.chapter import Chapter
from dominolab.reports.page import render_page
from dominolab.reports.places import beside


def write_page(path: Path, chapters: Sequence[Chapter], command: str, games: int) -> None:
    html, files = render_page(chapters, command, games, beside(path).relative_to(path.parent).as_posix())
    for name, content in files.items():
        write_atomically(beside(path) / name, content)
    write_atomically(path, html.encode(errors="replace"))
