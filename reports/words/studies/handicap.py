"""What would even the seats?"""

from dominolab.analyses.stats.units import WIN_SHARE
from dominolab.analyses.stats.verdicts import Size
from dominolab.analyses.studies.first_player import SeatShares
from dominolab.analyses.studies.handicap import HandicapStudy, Trial
from dominolab.reports.content import Bars, Card, Column, Row, Split, Table
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import NUMBERS, capital, games_noun, listing, strategies_of
from dominolab.reports.words.studies.checks import with_checks
from dominolab.reports.words.studies.common import VERDICT, share
from dominolab.reports.words.studies.first_player import FAIRNESS, on_table, place
from dominolab.reports.words.verdicts import NOT_KNOWN, what_would_settle

NAME, TITLE = "handicap", "What would even the seats?"
METHOD = (
    "The handicap is for the least fair table. It is the one that would have shared the games played there most evenly."
)


def describe(study: HandicapStudy) -> Finding:
    return with_checks(_tried(study.before, study.trial) if study.trial else _untried(study), [])


def _players(table: SeatShares) -> str:
    return f"{NUMBERS[table.seats]} {strategies_of(table.question)} players"


def _untried(study: HandicapStudy) -> Finding:
    """It has no card, since the card of the seats says it all."""
    before = study.before
    if study.are_all_fair:
        verdict = "no handicap is needed"
    elif before.furthest.is_known:
        verdict = "no handicap in points would help"
    else:
        verdict = NOT_KNOWN
    conclusion = [f"{capital(verdict)}."] if before.furthest.is_known else what_would_settle([before.furthest])
    return Finding(
        NAME,
        TITLE,
        [" ".join([f"With {_players(before)}, {on_table(before)}.", *conclusion])],
        [],
        METHOD,
        before.question,
        before.furthest.estimate,
        {"verdict": verdict, "is_known": before.furthest.is_known, "start_points": None},
    )


def _tried(before: SeatShares, trial: Trial) -> Finding:
    after, question = trial.shares, before.question
    mended = after.wins[before.least_fair_side]
    starts = f"{listing(map(str, trial.start_points))} points"
    if not after.furthest.is_known:
        outcome = "may even the seats"
    elif not after.furthest.verdict.direction:
        outcome = "evens the seats"
    elif after.furthest.verdict.size != Size.LARGE and abs(after.furthest.distance) < abs(before.furthest.distance) / 2:
        outcome = "nearly evens the seats"
    else:
        outcome = "still leaves the seats uneven"
    sentences = [
        f"With {_players(before)}, starting on {starts}, in turn order, {outcome}: "
        f"the {place(before, before.least_fair_side)} then wins {share(mended)} of {games_noun(question)}, "
        f"in place of {share(before.furthest)}."
    ]
    if after.furthest.verdict.direction:
        sentences.append(f"With that handicap, {on_table(after)}.")
    if question.game.direction < 0:
        sentences.append("The lowest score wins, so the points at the start are a burden.")
    sentences.append(f"To try it, use --set start_points={','.join(map(str, trial.start_points))}.")
    card = Card(
        TITLE,
        f"Starting on {starts} {outcome}",
        share(mended),
        f"of {games_noun(question)} then go to the {place(before, before.least_fair_side)}",
        after.furthest.verdict.size,
        splits=[Split("Now", before.wins), Split("With it", after.wins)],
        note="Tested on fresh deals" + ("; the lowest score wins" if question.game.direction < 0 else ""),
        is_main=True,
    )
    return Finding(
        NAME,
        TITLE,
        sentences + what_would_settle([after.furthest]),
        [_table(before, trial)],
        f"{METHOD} It was then played on {after.question.deals:,} fresh deals.",
        question,
        mended.estimate,
        {"verdict": outcome, "is_known": after.furthest.is_known, "start_points": list(trial.start_points)},
        card=card,
    )


def _table(before: SeatShares, trial: Trial) -> Table:
    rows: list[Row] = [
        {
            "place": capital(place(before, side)),
            "start_points": trial.start_points[side],
            "before": before.wins[side].estimate,
            "win_share": wins.estimate,
            "verdict": FAIRNESS(wins.verdict),
        }
        for side, wins in enumerate(trial.shares.wins)
    ]
    columns = [
        Column("place", "Seat"),
        Column("start_points", "Starts on"),
        Column("before", "Wins now", WIN_SHARE),
        Column("win_share", "Wins with the handicap", WIN_SHARE),
        VERDICT,
    ]
    caption = "Wins now (grey) and with the handicap; the dashed line is fair"
    chart = Bars(caption, "win_share", "place", before.question.fair_share, "before")
    return Table("handicap", "The handicap, on fresh deals", rows, columns, [chart])
