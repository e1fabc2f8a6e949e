"""Where a page's other files go."""

from pathlib import Path

BEST_RULES_NAME = "best.toml"


def beside(page: Path) -> Path:
    """The folder for a page's tables, charts and replays. Pages that share a folder each get their own."""
    return page.parent if page.name == "index.html" else page.with_name(f"{page.stem}-files")
