"""What a tournament says of a game with no opponent."""

from dominolab.analyses.stats.units import NUMBER, SHARE, show
from dominolab.analyses.studies.solitaire import Solitaire
from dominolab.reports.content import Column, Row, Table
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import lower_is_better


def describe(study: Solitaire) -> Finding:
    best, second, *_ = study.ranked
    question = study.question
    if study.gap.is_clear:
        answer = f"{best.name} does best: it wins {show(best.wins, SHARE)} of its games"
    else:
        answer = f"No player clearly does best. {best.name} wins {show(best.wins, SHARE)} of its games"
    sentences = [f"{answer}, and {second.name} wins {show(second.wins, SHARE)}."]
    rows: list[Row] = [{"strategy": name, "win_share": wins, "score": score} for name, wins, score in study.ranked]
    score = f"Mean score{lower_is_better(question)}"
    columns = [Column("strategy", "Strategy"), Column("win_share", "Wins", SHARE), Column("score", score, NUMBER)]
    return Finding(
        "tournament",
        "How often is it won?",
        sentences,
        [Table("players", "Each player alone", rows, columns)],
        f"There is no opponent, so every strategy plays the same {question.deals:,} deals by itself.",
        question,
        best.wins,
    )
