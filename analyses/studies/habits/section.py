"""What the parts of the study share."""

from typing import NamedTuple

from dominolab.analyses.findings import Table

WEAK = "greedy"


class Section(NamedTuple):
    sentences: list[str]
    tables: list[Table]
    method: str
