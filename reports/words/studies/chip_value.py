"""What is a chip worth?"""

from dominolab.analyses.stats.units import FINE_NUMBER, NUMBER, SHARE, rounded
from dominolab.analyses.stats.verdicts import Judged
from dominolab.analyses.studies.checks import Checked
from dominolab.analyses.studies.chip_value import ChipStudy
from dominolab.reports.content import Bars, Card, Column, HeatMap, Picture, Row, Table
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import capital, games_noun, who
from dominolab.reports.words.studies.checks import Subject, with_checks
from dominolab.reports.words.studies.common import (
    WINS_GAINED,
    on_low_scores,
    verdict_keys,
)
from dominolab.reports.words.verdicts import NO_DIFFERENCE, NOT_KNOWN, Words, gains_or_loses, what_would_settle

TITLE = "What is a chip worth?"
WORTH = Words("about its face value", "{} more than its face value", "{} less than its face value", greatly="much")
_PARTS = {"face_value": "face value", "lost_to_cap": "lost to the cap", "buying_power": "buying power"}


def _points(value: float) -> str:
    return f"{rounded(value, FINE_NUMBER)} points"


def subject(checked: Checked) -> Subject:
    return Subject(
        "Points that a chip is worth", checked, FINE_NUMBER, WORTH, lambda it: f"a chip is worth {_points(it.value)}"
    )


def describe(study: ChipStudy) -> Finding:
    question, worth = study.question, study.worth.main
    margin = _margin_if_wide(worth)
    if worth.is_known:
        answer = f"is worth {_points(worth.value)}{margin}, which is {WORTH(worth.verdict)} of {worth.neutral:g}"
    else:
        answer = f"seems to be worth {_points(worth.value)}; how that compares with its face value is {NOT_KNOWN}"
    sentences = [
        f"With {who(question)}, a chip at the start {answer}.",
        *_on_parts(study),
        _on_wins(study.wins),
        *on_low_scores(question),
        *what_would_settle([worth]),
    ]
    card = Card(
        TITLE,
        capital(WORTH(worth.verdict)),
        rounded(worth.value, FINE_NUMBER),
        f"points at the start{margin}, for a face value of {worth.neutral:g}",
        worth.verdict.size,
        Picture([(_PARTS[key], part.mean) for key, part in study.parts._asdict().items()], FINE_NUMBER),
        note="Points come off a score: the lowest wins" if question.game.direction < 0 else "",
        is_main=True,
    )
    finding = Finding(
        "chip-value",
        TITLE,
        sentences,
        [_part_table(study), _map_table(study), _purchase_table(study)],
        f"{question.deals:,} deals, each played with and without one more chip for the first player (or, if it starts "
        "at the cap, with and without its last chip). A chip that is never spent is lost whenever the player would "
        "have reached the cap without it. Buying power is the rest of its worth.",
        question,
        worth.estimate,
        verdict_keys(WORTH, worth) | {"parts": study.parts._asdict()},
        card=card,
    )
    return with_checks(finding, [subject(study.worth)])


def _margin_if_wide(worth: Judged) -> str:
    """A figure far from the face value has its verdict long before the figure itself is known."""
    margin = worth.estimate.half_width
    return f", give or take {rounded(margin, FINE_NUMBER)}" if margin > worth.scale.slight else ""


def _on_wins(wins: Judged) -> str:
    if wins.is_clear:
        return f"A player with one more chip {gains_or_loses(wins.value)}."
    return f"In wins, one more chip makes {NO_DIFFERENCE}."


def _on_parts(study: ChipStudy) -> list[str]:
    _, lost, buying = study.parts
    sentences = []
    if lost.mean:
        sentences.append(
            f"Left unspent, it would still be an extra chip at the end of {rounded(study.survival.mean, SHARE)} of "
            f"{games_noun(study.question)}. In the rest the player would reach the cap on chips anyway, so the cap "
            f"takes {_points(-lost.mean)} off its face value."
        )
    if buying.low > 0 or buying.high < 0:
        sentences.append(
            f"Being free to spend it {'gains' if buying.mean > 0 else 'loses'} {_points(abs(buying.mean))}."
        )
    return [" ".join(sentences)] if sentences else []


def _part_table(study: ChipStudy) -> Table:
    rows: list[Row] = [{"part": _PARTS[key], "points": part} for key, part in study.parts._asdict().items()]
    rows.append({"part": "in all", "points": study.worth.main.estimate})
    title = "The parts of a chip's worth, in points"
    return Table(
        "chip_parts",
        title,
        rows,
        [Column("part", "Part"), Column("points", "Points gained", FINE_NUMBER)],
        [Bars(title, "points", "part")],
    )


def _map_table(study: ChipStudy) -> Table:
    rows: list[Row] = [
        {
            "case": f"Turn {cell.turn}, holding {cell.chips_held}",
            "turn": cell.turn,
            "chips_held": cell.chips_held,
            "deals": cell.deals,
            "points": cell.gain.points,
            "wins": cell.gain.wins.estimate,
        }
        for cell in study.cells
    ]
    columns = [Column("case", "When"), Column("points", "Points gained", NUMBER), WINS_GAINED, Column("deals", "Deals")]
    chart = HeatMap("Points that one more chip is worth, later in the game", "points", "turn", "chips_held", 0)
    axes = [Column("turn", "The player's turn"), Column("chips_held", "Chips held")]
    title = "One more chip, by turn and by chips held"
    return Table("chip_map", title, rows, columns, [chart], printed=False, plotted=axes)


def _purchase_table(study: ChipStudy) -> Table:
    rows: list[Row] = [{"offer": offer.label, "bought_share": bought} for offer, bought in study.purchases.items()]
    title = "How often each offer is taken, when it is affordable"
    columns = [Column("offer", "Offer"), Column("bought_share", "Taken", SHARE)]
    chart = Bars(title, "bought_share", "offer", folded=True)
    return Table("purchases", title, rows, columns, [chart], printed=False)
