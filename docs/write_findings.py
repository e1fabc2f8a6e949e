"""Play the report, and write findings.md from its own sentences and tables. `make findings` runs this."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from textwrap import fill

import dominolab
from dominolab import Finding
from dominolab.analyses.stats.units import WIN_SHARE, show
from dominolab.cli.progress import ProgressDisplay
from dominolab.reports.chapter import chapter_title
from dominolab.sim.core.spelling import ORDINALS

WIDTH = 120
OPENING = """# Findings

`make findings` plays the report with seed 0, and writes this page from its sentences. Brackets are 95% intervals. The
report has every interval and chart, and [Studies](studies.md) has the methods."""


def title_of(finding: Finding) -> str:
    return chapter_title(finding.question, finding.details.get("preset", ""))


def by_seat(finding: Finding) -> str:
    shares: dict[int, list[str]] = {}
    for row in next(table for table in finding.declared if table.name == "seats").rows:
        shares.setdefault(row["players"], []).append(show(row["win_share"], WIN_SHARE))
    seats = max(map(len, shares.values()))
    rows = [[str(players), *wins, *[""] * (seats - len(wins))] for players, wins in shares.items()]
    lines = [f"| {' | '.join(row)} |" for row in (["players", *ORDINALS[:seats]], *rows)]
    return "\n".join([lines[0], "|---" * (seats + 1) + "|", *lines[1:]])


def answer(finding: Finding) -> str:
    """The first sentence, with the card's note and whatever would change the answer."""
    remarks = finding.card.remarks()
    text = " ".join([f"- **{finding.title}**", finding.sentences[0], *(f"*{remark}.*" for remark in remarks)])
    return fill(text, WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def paragraphs(report: Sequence[Finding]) -> Iterator[str]:
    yield OPENING
    for title, chapter in groupby(report, title_of):
        findings = [finding for finding in chapter if finding.card]
        yield f"## {title}"
        if caveat := findings[0].question.game.caveat:
            yield f"**{caveat}**"
        yield "\n".join(map(answer, findings))
        yield f"Wins by seat:\n\n{by_seat(findings[0])}"


def page(report: Sequence[Finding]) -> str:
    return "\n\n".join(paragraphs(report)) + "\n"


if __name__ == "__main__":
    played = dominolab.report(terminal=ProgressDisplay("dominolab report"))
    path = Path(__file__).with_name("findings.md")
    path.write_text(page(played), encoding="utf-8")
    print(f"Wrote {path} from {played[0].page}")
