"""Results on standard output."""

import json
import shutil
import sys
import textwrap
from collections.abc import Sequence

from dominolab.analyses.findings import Finding, about, as_json

MAX_ROWS_PRINTED = 30


def say(text: str = "", wrap: bool = True) -> None:
    width = min(shutil.get_terminal_size((110, 24)).columns, 110)
    print(textwrap.fill(text, width, break_long_words=False, break_on_hyphens=False) if wrap else text)


def json_text(document: object) -> str:
    return json.dumps(as_json(document), allow_nan=False)


def print_json(document: object) -> None:
    print(json_text(document))


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]], title: str | None = None) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(
        *(Column(heading, overflow="fold") for heading in headings),
        box=box.SIMPLE_HEAD,
        title=title,
        title_justify="left",
        show_edge=False,
        pad_edge=False,
    )
    for row in rows:
        table.add_row(*row)
    say()
    Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 200).print(table)


def finding_json(finding: Finding) -> dict[str, object]:
    tables = {name: frame.to_dict("records") for name, frame in finding.tables.items()}
    results = {"headline": finding.headline, "sentences": finding.sentences, "tables": tables, "method": finding.method}
    return (
        {"name": finding.name}
        | about(finding.question)
        | results
        | finding.details
        | {"page": finding.page and str(finding.page)}
    )


def print_finding(finding: Finding, as_json: bool) -> None:
    from dominolab.reports.tables import as_text, verdict_note

    if as_json:
        print_json(finding_json(finding))
        return
    question = finding.question
    say(f"{question.game.title}: {finding.title} (seed {question.seed}; brackets are 95% intervals)")
    for sentence in filter(None, (question.game.caveat, *finding.sentences)):
        say()
        say(sentence)
    for name, frame in finding.tables.items():
        if len(frame) <= MAX_ROWS_PRINTED and name != "by_skill":
            table = as_text(name, frame)
            print_table(table.headings, table.rows, table.title)
    if note := verdict_note(finding):
        say(f"\n{note}", wrap=False)
    if finding.page:
        say(f"\nCharts, all tables and the method: {finding.page}", wrap=False)
