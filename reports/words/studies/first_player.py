"""Are the seats fair?"""

from collections.abc import Mapping, Sequence

from dominolab.analyses.stats.units import CHANGE, WIN_SHARE
from dominolab.analyses.stats.verdicts import Size
from dominolab.analyses.studies.branching import Gain
from dominolab.analyses.studies.checks import Checked
from dominolab.analyses.studies.first_player import Cause, SeatShares, SeatStudy, least_fair
from dominolab.reports.content import Bars, Card, Column, Row, Split, Table
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import NUMBERS, capital, games_noun, listing, side_name, side_noun, who
from dominolab.reports.words.studies.checks import Subject, with_checks
from dominolab.reports.words.studies.common import (
    GAIN_COLUMNS,
    VERDICT,
    even_share,
    gain_cells,
    on_open_rows,
    share,
    verdict_keys,
    without_verdict,
)
from dominolab.reports.words.verdicts import NOT_KNOWN, Words, gains_or_loses, what_would_settle
from dominolab.sim.core.spelling import ORDINALS

TITLE = "Are the seats fair?"
FAIRNESS = Words("about fair", "{} advantage", "{} disadvantage", slightly="slight", greatly="large")
UNLIKE_PLAYERS = "mixes seat and skill"
_CAUSES: dict[Cause | str, str] = {Cause.ORDER_OF_PLAY: "the order of play", Cause.HANDICAP: "the handicap"}


def place(table: SeatShares, side: int) -> str:
    """Such as "third of three players"."""
    return f"{ORDINALS[side]} of {NUMBERS[len(table.wins)]} {side_noun(table.question.setup())}s"


def on_table(table: SeatShares) -> str:
    """A table's verdict with its figure, such as "the seats are about fair: the first player wins 50.2% of games"."""
    wins, name = table.furthest, side_name(table.question.setup(), table.least_fair_side)
    figure = f"wins {share(wins)} of {games_noun(table.question)}, where {even_share(wins)} is fair"
    if not wins.is_known:
        return f"it is {NOT_KNOWN} whether the seats are fair: so far the {name} {figure}"
    if not wins.verdict.direction:
        return f"the seats are about fair: the {name} {figure}"
    article = "an" if wins.verdict == (Size.SOME, 1) else "a"
    return f"the {name} has {article} {FAIRNESS(wins.verdict)}: it {figure}"


def subjects(table: SeatShares, checks: Mapping[int, Checked]) -> list[Subject]:
    """An unfair table's verdict rests on one side, and a fair table's on all."""
    sides = [table.least_fair_side] if checks and table.furthest.verdict.direction else list(checks)
    return [_subject(place(table, side), checks[side]) for side in sides]


def _subject(name: str, checked: Checked) -> Subject:
    return Subject(f"Wins of the {name}", checked, WIN_SHARE, FAIRNESS, lambda wins: f"the {name} wins {share(wins)}")


def describe(study: SeatStudy) -> Finding:
    own, question = study.own, study.own.question
    if not question.are_alike:
        return _between_unlike_players(own)
    worst = least_fair(own, study.tables)
    by_seats = {table.seats: table for table in study.tables}
    others = {it.seats: f"With {NUMBERS[it.seats]} players, {on_table(it)}." for it in study.tables if it is not own}
    answer = f"With {who(question)}, {on_table(own)}."
    if worst is not own:
        answer += f" {others.pop(worst.seats)}"
    finding = Finding(
        "first-player",
        TITLE,
        [
            answer,
            *others.values(),
            *(text for seats, causes in study.causes.items() for text in _on_causes(by_seats[seats], causes)),
            *what_would_settle(table.furthest for table in study.tables),
        ],
        [_seat_table(study.tables, own), _cause_table(study, by_seats)],
        f"{_on_deals(study.tables)} To find the causes, the rules that treat seats differently are undone one after "
        "another, on the same deals. What is left is the order of play, so the parts add up to the whole.",
        question,
        own.furthest.estimate,
        verdict_keys(FAIRNESS, own.furthest),
        card=_card(study.tables, worst),
    )
    return with_checks(finding, [it for seats, each in study.checks.items() for it in subjects(by_seats[seats], each)])


def _between_unlike_players(table: SeatShares) -> Finding:
    question = table.question
    finding = Finding(
        "first-player",
        TITLE,
        [
            f"With {who(question)}, the {side_name(question.setup(), 0)} wins {share(table.wins[0])} of "
            f"{games_noun(question)}.",
            f"The players differ, so that {UNLIKE_PLAYERS}. To judge the seats, name the same strategy for each.",
        ],
        [_seat_table([table], table)],
        _on_deals([table]),
        question,
        table.wins[0].estimate,
        without_verdict(UNLIKE_PLAYERS),
    )
    return with_checks(finding, [])


def _on_deals(tables: Sequence[SeatShares]) -> str:
    sizes = listing(f"{table.question.deals:,} deals with {NUMBERS[table.seats]} players" for table in tables)
    return f"{sizes}. A shared win is split equally."


def _on_causes(table: SeatShares, causes: Mapping[Cause | str, Gain]) -> list[str]:
    largest_first = sorted(causes.items(), key=lambda item: -abs(item[1].wins.value))
    parts = [
        f"{gains_or_loses(gain.wins.value)} by {_CAUSES.get(cause, cause)}"
        for cause, gain in largest_first
        if gain.wins.verdict.direction
    ]
    if len(causes) < 2 or not parts:
        return []
    return [f"The {place(table, table.least_fair_side)} {listing(parts)}."]


def _seat_table(tables: Sequence[SeatShares], own: SeatShares) -> Table:
    rows: list[Row] = [
        {
            "place": capital(place(table, side)),
            "players": table.seats,
            "seat": side,
            "win_share": wins.estimate,
            "fair_share": wins.neutral,
            "verdict": FAIRNESS(wins.verdict) if own.question.are_alike else UNLIKE_PLAYERS,
            "lead": table.leads[side],
        }
        for table in tables
        for side, wins in enumerate(table.wins)
    ]
    columns = [
        Column("place", "Seat"),
        Column("win_share", "Wins", WIN_SHARE),
        VERDICT,
        Column("lead", "Points ahead of the others", CHANGE),
    ]
    chart = Bars("Wins with {} players; the dashed line is fair", "win_share", "place", "fair_share", split="players")
    note = on_open_rows((wins for table in tables for wins in table.wins), own.question)
    return Table("seats", "Wins by seat", rows, columns, [chart], note=note)


def _cause_table(study: SeatStudy, by_seats: Mapping[int, SeatShares]) -> Table:
    rows: list[Row] = []
    for seats, causes in study.causes.items():
        table = by_seats[seats]
        for cause, gain in causes.items() if len(causes) > 1 else ():
            name, side = _CAUSES.get(cause, cause), place(table, table.least_fair_side)
            case = f"{capital(side)}: {name}"
            rows.append({"case": case, "players": seats, "place": side, "cause": name} | gain_cells(gain))
    chart = Bars("What helps and hurts the {}, in wins in 100", "wins", "cause", split="place")
    note = on_open_rows((it.wins for causes in study.causes.values() for it in causes.values()), study.own.question)
    return Table("causes", "What tilts the seats", rows, [Column("case", "Cause"), *GAIN_COLUMNS], [chart], note=note)


def _fairness(table: SeatShares) -> str:
    words = Words("about fair", "{} unfair", "{} unfair", slightly="slightly", greatly="very")
    return words(table.furthest.verdict)


def _card(tables: Sequence[SeatShares], worst: SeatShares) -> Card:
    sizes: dict[str, list[str]] = {}
    for table in tables:
        sizes.setdefault(_fairness(table), []).append(NUMBERS[table.seats])
    if len(tables) > 1 and len(sizes) == 1:
        verdict = f"{_fairness(worst)} at every table"
    else:
        verdict = "; ".join(f"{fairness} for {listing(counts)}" for fairness, counts in sizes.items())
    return Card(
        TITLE,
        capital(verdict),
        share(worst.furthest),
        f"of {games_noun(worst.question)} go to the {place(worst, worst.least_fair_side)}",
        worst.furthest.verdict.size,
        splits=[Split(f"{table.seats} players", table.wins) for table in tables],
        is_main=True,
    )
