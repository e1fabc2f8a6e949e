"""Play the report, and write findings.md from its own sentences and tables. `make findings` runs this."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from textwrap import fill

import dominolab
from dominolab import Finding
from dominolab.analyses.cast import HEADLINE_PLAYER, LADDER, QUICK_PLAYER
from dominolab.analyses.findings import SHARE, Holds, Table, show
from dominolab.analyses.studies.catalogue import STUDIES
from dominolab.analyses.studies.checks import ON_READINGS
from dominolab.cli.progress import ProgressDisplay
from dominolab.reports.tables import as_text
from dominolab.sim.core.spelling import ORDINALS

WIDTH = 120
OPENING = """# Findings

`make findings` plays the report and writes this page from its tables. To change it, edit docs/write_findings.py.

The rules are the standard ones, the seed is 0, and there are two `{lead}` players unless it says otherwise.
Other readings of the rules are tried with `{quick}`. Brackets are 95% intervals, and pp means percentage points.
The figures for two seats, and for the chip, rest on {deals:,} deals. The other studies get a part of those in the
report, and all of them when run alone by the commands below. [Studies](studies.md) has the methods.

**Trominii's pieces are [our reconstruction](trominii.md)**, so its figures may not hold for the game in the box."""
FURTHER_TABLES = {
    "first-player": "causes",
    "blank-opening": "blanks",
    "chip-value": "chip_parts",
    "luck": "weaker",
    "restricted-play": "restrictions",
    "habits": "strength",
}


def game_of(finding: Finding) -> str:
    return ", ".join(filter(None, (finding.question.game.title, finding.details.get("preset"))))


def table_of(finding: Finding, name: str) -> Table:
    return next(table for table in finding.declared if table.name == name)


def grid(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join([*row, *[''] * (len(headings) - len(row))])} |" for row in (headings, *rows)]
    return "\n".join([f"{title}:\n", lines[0], "|---" * len(headings) + "|", *lines[1:]])


def answer(finding: Finding) -> str:
    """With a warning if skill or another reading changes it."""
    checks = [check for card in finding.cards[:1] for check in card.checks]
    on_skill = [f"{check.text}." for check in checks if check.holds == Holds.NO and check.text.endswith("players")]
    doubts = ON_READINGS[Holds.NO], ON_READINGS[Holds.IN_DIRECTION]
    on_readings = [sentence for sentence in finding.sentences if sentence.startswith(doubts)]
    text = " ".join([f"- **{game_of(finding)}.**", finding.sentences[0], *on_skill, *on_readings])
    return fill(text, WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def by_skill(findings: Sequence[Finding]) -> str:
    rows = []
    for finding in findings:
        levels = table_of(finding, "by_skill").rows
        if finding.name == "restricted-play":  # its answer may be about any of the mechanisms
            levels = [*levels, *table_of(finding, "others_by_skill").rows]
        figures = {(row["measure"], row["players"]): show(row["value"], row["unit"]) for row in levels}
        for measure in dict.fromkeys(row["measure"] for row in levels):
            rows.append([game_of(finding), measure, *(figures.get((measure, name), "") for name in LADDER)])
    return grid("At each level of skill", ["Game", "Figure", *(f"`{name}`" for name in LADDER)], rows)


def by_seat(findings: Sequence[Finding]) -> str:
    shares: dict[tuple[str, str], list[str]] = {}
    for finding in findings:
        for row in table_of(finding, "seats").rows:
            shares.setdefault((game_of(finding), str(row["players"])), []).append(show(row["win_share"], SHARE))
    headings = ["Game", "Players", *ORDINALS[: max(map(len, shares.values()))]]
    return grid("Wins by seat", headings, ([*table, *seats] for table, seats in shares.items()))


def stacked(findings: Sequence[Finding], name: str) -> str:
    """One table of each game, one under another. Of the causes, only those at the headline's own table."""
    tables = [table_of(finding, name) for finding in findings]
    if name == "causes":
        tables = [replace(table, where={"players": 2}) for table in tables]
    texts = [as_text(table) for table in tables]
    rows = ([game_of(finding), *row] for finding, text in zip(findings, texts, strict=True) for row in text.rows)
    return grid(texts[0].title, ["Game", *texts[0].headings], rows)


def paragraphs(report: Sequence[Finding]) -> Iterator[str]:
    yield OPENING.format(lead=HEADLINE_PLAYER, quick=QUICK_PLAYER, deals=report[0].question.deals)
    for name in STUDIES:
        findings = [finding for finding in report if finding.name == name]
        if not findings:
            continue
        yield f"## {findings[0].title}"
        yield "\n".join(map(answer, findings))
        if name == "first-player":
            yield by_seat(findings)
        if name in FURTHER_TABLES:
            yield stacked(findings, FURTHER_TABLES[name])
        if name == "habits":
            yield "`crib` follows the few rules of a [crib card](advice.md#how-do-strong-players-play)."
        if checked := [finding for finding in findings if "by_skill" in finding.tables]:
            yield by_skill(checked)
        yield f"```sh\ndominolab study {name} {findings[0].question.game.name}\n```"


def page(report: Sequence[Finding]) -> str:
    return "\n\n".join(paragraphs(report)) + "\n"


if __name__ == "__main__":
    played, path = (
        dominolab.report(terminal=ProgressDisplay("dominolab report")),
        Path(__file__).with_name("findings.md"),
    )
    path.write_text(page(played), encoding="utf-8")
    print(f"Wrote {path} from {played[0].page}")
