"""Where a page and its other files go."""

import os
from pathlib import Path

DEFAULT_FOLDER = Path("out")
INDEX = "index.html"
BEST_RULES_NAME = "best.toml"
LOG_NAME = "log.html"


def beside(page: Path) -> Path:
    """The folder for a page's tables, charts and replays. Pages that share a folder each get their own."""
    return page.parent if page.name == INDEX else page.with_name(f"{page.stem}-files")


def page_of(folder: Path) -> Path | None:
    """The page whose files a folder holds, if it is there."""
    pages = (folder / INDEX, folder.parent / f"{folder.name.removesuffix('-files')}.html")
    return next((page for page in pages if beside(page) == folder and os.path.isfile(page)), None)  # noqa: PTH113


def log_place(out: Path) -> Path:
    """`out` names the log's page, or a folder for it."""
    return out if out.suffix.lower() in (".html", ".htm") else out / LOG_NAME


def with_commands(log: Path) -> Path:
    """The place of the log's second page, which is for the designer."""
    return log.with_stem(f"{log.stem}-with-commands")
