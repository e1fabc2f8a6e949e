"""Where a page and its other files go."""

from pathlib import Path

DEFAULT_FOLDER = Path("out")
INDEX = "index.html"
BEST_RULES_NAME = "best.toml"


def beside(page: Path) -> Path:
    """The folder for a page's tables, charts and replays. Pages that share a folder each get their own."""
    return page.parent if page.name == INDEX else page.with_name(f"{page.stem}-files")
