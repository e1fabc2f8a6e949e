"""Strength against `tuned` as search's budget grows to its default."""

from dominolab.analyses.findings import SHARE, Finding, show, table, verdict
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.outcomes import challenger_share
from dominolab.strategies.games.register import roster_of

RUNGS = ((16, 4), (4, 2), (1, 1))  # what the budget is divided by, and the deals multiplied by


def search_budgets(lab: Lab, question: Question) -> Finding:
    lab.label = f"{question.game.title}: search ladder"
    full, rows = roster_of(question.game).search.budget, []
    for divisor, more_deals in RUNGS:
        deals, budget = question.deals * more_deals, full // divisor
        setups = question.challenges(question.player(f"search:budget={budget}"), question.player("tuned"))
        share, even = challenger_share(lab.play(setups, question.seed, deals)), 1 / len(setups)
        estimate = share.share(deals)
        said = verdict((share - even).sign(len(RUNGS)), "search is stronger", "tuned is stronger")
        rows.append({"budget": budget, "deals": deals, "win_share": estimate, "even_share": even, "verdict": said})
    return Finding(
        "search-ladder",
        "Does thinking longer help?",
        [
            f"With {full} playouts a decision, search wins {show(estimate, SHARE)} against tuned: {said}.",
            "Its playouts assume that the others play as tuned does, so tuned is the opponent that it predicts best.",
        ],
        {"ladder": table(rows)},
        "Search meets tuned on the same deals from every seat. Verdicts are corrected for the number of budgets.",
        question,
        estimate,
        {"players": ["search", "tuned"]},
    )
