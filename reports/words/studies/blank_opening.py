"""Should I open with a blank?"""

from dominolab.analyses.default_players import CASUAL_PLAYER
from dominolab.analyses.stats.estimates import NO_ESTIMATE
from dominolab.analyses.stats.units import SHARE, WIN_CHANGE, rounded
from dominolab.analyses.stats.verdicts import WINS
from dominolab.analyses.studies.blank_opening import BlankStudy, Opening, OpeningGain
from dominolab.analyses.studies.checks import Checked
from dominolab.reports.content import Bars, Card, Column, Picture, Row, Table
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import NUMBERS, capital, strategies_of, who
from dominolab.reports.words.studies.checks import Subject, with_checks
from dominolab.reports.words.studies.common import (
    GAIN_COLUMNS,
    free_opening_note,
    gain_cells,
    gains_or_loses_points,
    helps,
    on_free_opening,
    on_low_scores,
    on_open_rows,
    signed_wins,
    verdict_keys,
    without_verdict,
)
from dominolab.reports.words.verdicts import HELPS, gains_or_loses, what_would_settle

NAME, TITLE = "blank-opening", "Should I open with a blank?"
_OPENINGS = {
    Opening.ANY_BLANK: "a blank of its choice",
    Opening.BLANKEST: "its blankest {}",
    Opening.LOWEST_NUMBERED: "its lowest numbered {}",
}
_COLUMNS = (*GAIN_COLUMNS, Column("deal_share", "Deals with the choice", SHARE))


def subject(checked: Checked) -> Subject:
    label = "Wins gained by opening with a blank"
    return Subject(label, checked, WIN_CHANGE, HELPS, lambda it: f"opening with a blank {gains_or_loses(it.value)}")


def describe(study: BlankStudy) -> Finding:
    question, tile = study.question, study.question.game.tile_noun
    method = (
        f"{question.deals:,} deals. The first player opens once with a blank of its own choice, and once with a "
        f"numbered {tile} of its own choice. Only hands that hold both kinds count. On a part of the deals it is also "
        f"made to open with its blankest {tile}, and with its lowest numbered {tile}, which shows what being forced "
        "costs by itself."
    )
    if study.checked is None:
        sentence = f"In these deals the first player had no choice between a blank and a numbered {tile}."
        details = without_verdict("the choice never arose") | {"free_choice": NO_ESTIMATE}
        return with_checks(Finding(NAME, TITLE, [sentence], [], method, question, NO_ESTIMATE, details), [])
    gain, frequency = study.openings[Opening.ANY_BLANK]
    sentences = [
        f"With {who(question)}, {helps('opening with a blank', gain.wins)}.",
        *on_free_opening(question, study.is_opening_replaced),
        f"That is against opening with a numbered {tile}, in the {rounded(frequency.mean, SHARE)} of deals that give "
        f"the choice. In score, the blank {gains_or_loses_points(gain.points)}.",
        *on_low_scores(question),
        *_on_blankest(study),
        *what_would_settle([gain.wins]),
    ]
    details = verdict_keys(HELPS, gain.wins) | {"free_choice": gain.points}
    finding = Finding(
        NAME, TITLE, sentences, _tables(study), method, question, gain.wins.estimate, details, card=_card(study)
    )
    return with_checks(finding, [subject(study.checked)])


def _with_blanks(study: BlankStudy, count: int) -> str:
    return f"a {study.question.game.tile_noun} with {NUMBERS[count]} {'blank' if count == 1 else 'blanks'}"


def _on_blankest(study: BlankStudy) -> list[str]:
    """Only where more blanks change the advice."""
    usual = study.openings[Opening.ANY_BLANK].gain.wins.verdict
    count = max(study.by_blanks, default=1)
    if count == 1:
        return []
    wins = study.by_blanks[count].gain.wins
    if not wins.verdict.direction or wins.verdict == usual:
        return []
    return [f"{capital(helps(f'opening with {_with_blanks(study, count)}', wins))}."]


def _row(label: str, opening: OpeningGain) -> Row:
    return {"opening": label} | gain_cells(opening.gain) | {"deal_share": opening.frequency}


def _tables(study: BlankStudy) -> list[Table]:
    question, tile = study.question, study.question.game.tile_noun
    against = f"against a numbered {tile} of its choice"
    return [
        Table(
            "openings",
            f"Each opening, {against}",
            [_row(_OPENINGS[opening].format(tile), each) for opening, each in study.openings.items()],
            [Column("opening", "The first player opens with"), *_COLUMNS],
            [Bars(f"Wins gained in 100, {against}", "wins", "opening")],
            note=on_open_rows((each.gain.wins for each in study.openings.values()), question),
        ),
        Table(
            "blanks",
            f"Opening with the blankest {tile}, by its blanks",
            [_row(_with_blanks(study, count), each) | {"blanks": count} for count, each in study.by_blanks.items()],
            [Column("opening", "The first player opens with"), *_COLUMNS],
            note=on_open_rows((each.gain.wins for each in study.by_blanks.values()), question),
        ),
    ]


def _card(study: BlankStudy) -> Card:
    wins, tile = study.openings[Opening.ANY_BLANK].gain.wins, study.question.game.tile_noun
    bars = [(strategies_of(study.question), wins.value)]
    if study.checked and CASUAL_PLAYER in study.checked.by_level:
        bars.append(("casual players", study.checked.by_level[CASUAL_PLAYER].value))
    return Card(
        TITLE,
        capital(f"it {HELPS(wins.verdict)}" if wins.is_known else HELPS(wins.verdict)),
        signed_wins(wins),
        f"wins in 100, against opening with a numbered {tile}",
        wins.verdict.size,
        Picture(bars, WIN_CHANGE, least_reach=WINS.large),
        note=free_opening_note(study.question, study.is_opening_replaced),
        is_main=True,
    )
