"""What does a game look like?"""

from statistics import fmean

from dominolab.analyses.stats.units import NUMBER, SHARE, rounded, usage_unit
from dominolab.analyses.studies.overview import RARE, Overview
from dominolab.analyses.studies.showpieces import Showpiece
from dominolab.reports.content import Bars, Column, Curves, Row, Table
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import (
    aim_of,
    capital,
    game_noun,
    games_noun,
    listing,
    lower_is_better,
    points,
    side_name,
    side_noun,
    who,
)
from dominolab.sim.core.spelling import ORDINALS


def describe(overview: Overview, with_wins: bool) -> Finding:
    """A report leaves out the wins, which it shows elsewhere."""
    question, setup = overview.question, overview.question.setup()
    facts = [
        f"a {game_noun(question)} lasts about {overview.turns:,.0f} turns",
        f"a {side_noun(setup)} scores about {rounded(fmean(score.mean for score in overview.scores))}",
    ]
    if setup.sides > 1:
        facts.append(f"the best scores tie in {rounded(overview.ties, SHARE)} of {games_noun(question)}")
    tables = [_scores(overview), _score_parts(overview), _usages(overview)]
    return Finding(
        "overview",
        "What does a game look like?",
        [f"With {who(question)}, {listing(facts)}.", f"{capital(aim_of(question.game))}."],
        [_wins(overview), *tables] if with_wins else tables,
        f"{question.deals:,} games. A shared win is split equally. The chart of scores leaves out the rarest "
        f"{RARE:.2%} at each end.",
        question,
    )


def replay_caption(showpiece: Showpiece) -> str:
    return {
        "typical": "A typical game",
        "best": f"The best score: {points(showpiece.points)}",
        "comeback": f"The biggest comeback: {points(showpiece.points)} behind at half time",
    }[showpiece.kind]


def _wins(overview: Overview) -> Table:
    setup = overview.question.setup()
    rows: list[Row] = [
        {"side": side_name(setup, side), "seat": side, "win_share": wins, "score": score}
        for side, (wins, score) in enumerate(zip(overview.wins, overview.scores, strict=True))
    ]
    score = Column("score", f"Mean score{lower_is_better(overview.question)}", NUMBER)
    chart = Bars("Wins by seat; the dashed line is fair", "win_share", "side", 1 / setup.sides)
    columns = [Column("side", "Who"), Column("win_share", "Wins", SHARE), score]
    return Table("wins", "Wins and scores by seat", rows, columns, [chart])


def _scores(overview: Overview) -> Table:
    setup = overview.question.setup()
    rows: list[Row] = [
        {
            "side": side_name(setup, side),
            "seat": side,
            "from": low,
            "to": high,
            "score": (low + high) / 2,
            "share": share,
        }
        for side, low, high, share in overview.bins
    ]
    chart = Curves(f"How often each final score comes up{lower_is_better(overview.question)}", "share", "score", "side")
    plotted = [Column("score", "Final score", NUMBER), Column("share", "Games", SHARE)]
    return Table("scores", "Final scores", rows, charts=[chart], plotted=plotted)


def _score_parts(overview: Overview) -> Table:
    setup = overview.question.setup()
    labels = {part.key: part.label for part in setup.configured.score_parts}
    rows: list[Row] = [
        {"part": labels[key]} | {f"points_{seat}": estimate for seat, estimate in enumerate(by_seat)}
        for key, by_seat in overview.score_parts.items()
    ]
    seats = [Column(f"points_{seat}", f"{capital(ORDINALS[seat])} player", NUMBER) for seat in range(setup.seats)]
    chart = Bars(f"The parts of the first player's score{lower_is_better(overview.question)}", "points_0", "part")
    title = f"The parts of the score{lower_is_better(overview.question)}"
    return Table("score_parts", title, rows, [Column("part", "Part"), *seats], [chart])


def _usages(overview: Overview) -> Table:
    rows: list[Row] = [
        {"mechanism": usage.label, "unit": usage_unit(usage), "value": used} for usage, used in overview.usages.items()
    ]
    title = "How much each mechanism is used"
    columns = [Column("mechanism", "Mechanism"), Column("value", "How much", unit_from="unit")]
    return Table("usage", title, rows, columns, [Bars(title, "value", "mechanism", where={"unit": SHARE})])
