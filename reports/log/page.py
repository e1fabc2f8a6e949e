"""Every experiment on one self-contained page, with their main figures side by side."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.units import SHARE, rounded, show
from dominolab.reports.log.experiment import AtSize, Figure, RuleInWords, Share
from dominolab.reports.log.files import LogEntry
from dominolab.reports.templating import render
from dominolab.reports.words.basics import LEVELS, capital, listing, with_sizes


@dataclass(frozen=True)
class _Cell:
    figure: str = "–"
    verdict: str = ""
    merit: int = 0


@dataclass(frozen=True)
class _Row:
    number: int | None  # of the experiment; None for the rules that they were compared with
    name: str
    wins: list[tuple[Share, str]]  # each with its figure
    cells: list[_Cell]


@dataclass(frozen=True)
class _Group:
    """Experiments that can be set side by side: those with one game, base, size of table and kind of player."""

    title: str
    base: list[RuleInWords]
    headings: list[str]
    rows: list[_Row]


def log_page(entries: Sequence[LogEntry], linked_from: Path | None = None) -> str:
    """With `linked_from`, the folder of the page, it also has each experiment's command and a link to its own page."""
    experiments = [entry.experiment for entry in entries]
    players = {name for each in experiments for name in each.players}
    return render(
        "log.html",
        title=listing(dict.fromkeys(each.account.game_title for each in experiments)),
        experiments=experiments,
        links=None if linked_from is None else [_link(entry.page, linked_from) for entry in entries],
        groups=_groups(entries),
        levels={name: level for name, level in LEVELS.items() if name in players},
        game_notes=list(dict.fromkeys(note for each in experiments for note in each.account.game_notes)),
        version=version("dominolab"),
    )


def _link(page: Path | None, start: Path) -> str | None:
    if page is None:
        return None
    try:
        return quote(Path(os.path.relpath(page, start)).as_posix())
    except ValueError:  # on another drive
        return page.resolve().as_uri()


def _groups(entries: Sequence[LogEntry]) -> list[_Group]:
    members: dict[tuple[str, int, tuple[RuleInWords, ...], str], list[tuple[int, str, AtSize]]] = {}
    for number, (experiment, _) in enumerate(entries, 1):
        account = experiment.account
        for size in account.sizes:
            key = account.game_title, len(size.players), tuple(account.base), listing(dict.fromkeys(size.players))
            members.setdefault(key, []).append((number, experiment.name, size))
    groups = []
    for game, seats, base, players in sorted(members, key=lambda key: key[:2]):
        title = f"{game} {with_sizes([seats])} ({players})"
        groups.append(_group(title, list(base), members[game, seats, base, players]))
    return groups


def _group(title: str, base: list[RuleInWords], members: Sequence[tuple[int, str, AtSize]]) -> _Group:
    """The base rules get the figures of whichever experiment played them most."""
    by_deals = sorted((size for *_, size in members), key=lambda size: size.deals)
    main = {_column(figure): figure for size in by_deals for figure in size.figures if figure.is_main}
    order = list(dict.fromkeys(_column(figure) for *_, size in members for figure in size.figures if figure.is_main))
    before = [_Cell(_figure(main[column].before, main[column].unit)) for column in order]
    rows = [_Row(None, "The starting rules" if base else "The standard rules", _wins(by_deals[-1].wins_before), before)]
    for number, name, size in members:
        own = {_column(figure): figure for figure in size.figures}
        cells = [_cell(own[column]) if column in own else _Cell() for column in order]
        rows.append(_Row(number, name, _wins(size.wins_after), cells))
    return _Group(title, base, [capital(main[column].label) for column in order], rows)


def _column(figure: Figure) -> tuple[str, str]:
    """Two figures of one name but with other labels, such as two metrics of a designer's own, get a column each."""
    return figure.key, figure.label


def _figure(estimate: Estimate, unit: str) -> str:
    return "–" if math.isnan(estimate.mean) else show(estimate, unit, interval=False)


def _cell(figure: Figure) -> _Cell:
    return _Cell(_figure(figure.after, figure.unit), figure.verdict, figure.merit)


def _wins(shares: Sequence[Share]) -> list[tuple[Share, str]]:
    return [(share, rounded(share.value, SHARE).removesuffix("%")) for share in shares]
