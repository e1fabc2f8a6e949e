"""Where the manual's pages are installed, since someone who has only a wheel has no docs/ folder."""

from pathlib import Path

MANUAL = Path(__file__).parent.parent / "manual"
