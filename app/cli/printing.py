"""What commands print: progress on standard error, and results on standard output."""

import json
import shutil
import sys
import textwrap
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from dominolab.analyses.findings import Finding, about, as_json
from dominolab.api.options import Terminal, terminal

LOG_SECONDS = 5  # between lines of progress, when standard error is not a terminal
MAX_ROWS_PRINTED = 30


class _ProgressBar:
    def __init__(self) -> None:
        self._bar: Any = None
        self._last_line = time.monotonic()

    def __call__(self, label: str, done: int, total: int) -> None:
        count = f"{done:,} of {total:,} games" if total else ""
        if sys.stderr.isatty():
            self._bar = self._bar or self._start()
            self._bar.update(self._bar.task_ids[0], description=label, completed=done, total=total or None, count=count)
        elif time.monotonic() - self._last_line >= LOG_SECONDS:
            print(f"{label}: {count}".removesuffix(": "), file=sys.stderr, flush=True)
            self._last_line = time.monotonic()

    def _start(self) -> Any:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

        columns = TextColumn("{task.description}", markup=False), BarColumn(), TextColumn("{task.fields[count]}")
        bar = Progress(
            *columns, TimeElapsedColumn(), console=Console(stderr=True), transient=True, redirect_stdout=False
        )
        bar.add_task("", count="")
        bar.start()
        return bar

    def stop(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


@contextmanager
def watching(command: str) -> Iterator[None]:
    bar = _ProgressBar()
    token = terminal.set(Terminal(command, bar))
    try:
        yield
    finally:
        bar.stop()
        terminal.reset(token)


def say(text: str = "", wrap: bool = True) -> None:
    shown = terminal.get()
    if shown and isinstance(shown.progress, _ProgressBar):
        shown.progress.stop()
    width = min(shutil.get_terminal_size((110, 24)).columns, 110)
    print(textwrap.fill(text, width, break_long_words=False, break_on_hyphens=False) if wrap else text)


def print_json(document: Any) -> None:
    say(json.dumps(as_json(document), allow_nan=False), wrap=False)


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


def finding_json(finding: Finding) -> dict[str, Any]:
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
