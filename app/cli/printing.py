"""Results on standard output."""

import json
import shutil
import sys
import textwrap
from collections.abc import Sequence

from dominolab.analyses.question import about
from dominolab.reports.content import Table
from dominolab.reports.finding import Finding, as_json
from dominolab.reports.tables import as_text

MAX_ROWS_PRINTED = 30
NAME_WIDTH = 32  # that a narrow terminal leaves to the names of rows
MAX_COLUMNS_WITH_INTERVALS = 5
HEADING_WIDTH = 13  # in a table with more columns than that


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
    from rich.table import Column
    from rich.table import Table as Grid

    names = min(max((len(row[0]) for row in rows), default=0), NAME_WIDTH)
    table = Grid(
        Column(headings[0], overflow="fold", min_width=names),
        *(Column(heading, overflow="fold") for heading in headings[1:]),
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
    if as_json:
        print_json(finding_json(finding))
        return
    question = finding.question
    say(f"{question.game.title}: {finding.title} (seed {question.seed}; brackets are 95% intervals)")
    for sentence in filter(None, (question.game.caveat, *finding.sentences)):
        say()
        say(sentence)
    for table in finding.declared:
        if table.printed and table.columns and table.rows:
            print_declared(table)
    if finding.page:
        say(f"\nCharts, all tables and the method: {finding.page}", wrap=False)


def print_declared(table: Table, most_rows: int = MAX_ROWS_PRINTED) -> None:
    is_wide = len(table.columns) > MAX_COLUMNS_WITH_INTERVALS
    for number, block in enumerate(table.blocks()):
        text = as_text(block, most_rows, intervals=not is_wide)
        rows = [
            [f"{row[0]} [{tag}]" if tag else row[0], *row[1:]] for row, tag in zip(text.rows, text.tags, strict=True)
        ]
        narrow = [textwrap.fill(heading, HEADING_WIDTH, break_long_words=False) for heading in text.headings]
        print_table(narrow if is_wide else text.headings, rows, None if number else text.title)
    if text.rows_left_out:
        say(f"... and {text.rows_left_out:,} more.")
    if table.note:
        say(table.note)
