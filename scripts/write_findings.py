"""Write findings.md from Dominolab's own sentences and tables. `make findings` runs this.

It has two parts, `report` and `tune`. Name one as the argument to play only that, and keep the other as it stands.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from textwrap import fill

import dominolab
from dominolab import Finding
from dominolab.analyses.stats.units import WIN_SHARE, show
from dominolab.cli.progress import ProgressDisplay
from dominolab.reports.chapter import chapter_title
from dominolab.reports.tables import as_text
from dominolab.sim.core.spelling import ORDINALS
from dominolab.sim.inputs.table_sizes import size_and_setting

WIDTH = 120
ROOT = Path(__file__).parent.parent
GOALS = "examples/goals/every-table.toml"
RULES = "examples/rules/every-table.toml"
TUNE_HEADING = "## A second edition of Euronimoes"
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
    return markdown_table(["players", *ORDINALS[:seats]], rows)


def markdown_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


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


def tune_section(finding: Finding) -> str:
    goals = as_text(next(table for table in finding.declared if table.name == "best"))
    opening = (
        f"`tune` searched the Market's prices and the handicaps for [these goals](../{GOALS}), as in "
        f"the [tour](tour.md#for-a-designer). Its pick is [a rule file](../{RULES}), and the figures are from "
        f"{finding.question.deals:,} fresh deals at each size, with `expert`."
    )
    seats = [f"- {sentence}" for sentence in finding.sentences if "the wins in turn order" in sentence]
    text = [fill(each, WIDTH, break_on_hyphens=False) for each in (opening, finding.sentences[0])]
    return "\n\n".join([TUNE_HEADING, *text, markdown_table(goals.headings, goals.rows), "\n".join(seats)]) + "\n"


def rule_file(finding: Finding) -> str:
    lines = [
        f"# The pick of {GOALS}. `make findings` writes this file.",
        f"# dominolab compare euronimoes --rules {RULES}",
        'format = 1\ngame = "euronimoes"',
    ]
    for name, value in finding.details["best"].items():
        size, setting = size_and_setting(name)
        lines += [f"\n[seats.{size}]"] if size else []
        lines.append(f"{setting} = {json.dumps(value)}")
    return "\n".join(lines) + "\n"


def main(parts: Sequence[str]) -> None:
    path = ROOT / "docs/findings.md"
    report, heading, tuning = path.read_text(encoding="utf-8").partition(f"\n{TUNE_HEADING}")
    section = (heading + tuning).lstrip()
    if "report" in parts:
        report = page(dominolab.report(terminal=ProgressDisplay("dominolab report")))
    if "tune" in parts:
        terminal = ProgressDisplay(f"dominolab tune euronimoes --goals {GOALS} --seats 2,3,4")
        found = dominolab.tune("euronimoes", ROOT / GOALS, seats=[2, 3, 4], out="out/every-table", terminal=terminal)
        section = tune_section(found)
        (ROOT / RULES).write_text(rule_file(found), encoding="utf-8")
    path.write_text(f"{report}\n{section}", encoding="utf-8")
    print(f"Wrote {path}")


if __name__ == "__main__":
    main(sys.argv[1:] or ["report", "tune"])
