"""Everything that a page says about one game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from dominolab.analyses.question import Question
from dominolab.analyses.studies.showpieces import Showpiece
from dominolab.reports.finding import Finding


@dataclass(frozen=True, eq=False)
class Chapter:
    findings: Sequence[Finding]
    replays: Sequence[Showpiece] = ()
    preset: str = ""  # if it is about another form of a game than the standard one
    to_come: Sequence[str] = ()  # the titles of the report's later chapters
    left_out: Mapping[str, str] = field(default_factory=dict)  # by the name of a study: why it was not played

    @property
    def title(self) -> str:
        return chapter_title(self.findings[0].question, self.preset)


def chapter_title(question: Question, preset: str) -> str:
    return f"{question.game.title}, {preset}" if preset else question.game.title
