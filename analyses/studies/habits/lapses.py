"""Which kinds of decision cost greedy most: the strong player copies it in one kind at a time."""

from dominolab.analyses.cast import part
from dominolab.analyses.coaching.games import coaching_of
from dominolab.analyses.findings import CHANGE, SHARE_CHANGE, Bars, Column, Row, Table
from dominolab.analyses.findings.words import listing, small, wins_in_100
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Mean, average
from dominolab.analyses.stats.outcomes import challenger_share
from dominolab.analyses.stats.verdicts import Measurement, Words, share_scale
from dominolab.analyses.studies.habits.section import WEAK, Section
from dominolab.strategies.search.lapses import Lapse, Lapsing

DEALS = 1 / 8  # of the study's, for each kind and side
COSTS = Words("costs next to nothing", "costs {}", "gains {}")


def _cost(lab: Lab, question: Question, lapse: Lapse) -> tuple[Mean, Mean]:
    """In wins and in points. Without a lapse the sides would play one and the same game, and come out even."""
    strong, weak = question.players[0], question.player(WEAK)
    name = f"{strong.name}, lapsing"
    lapsing = Lapsing(name=name, game_name=strong.game_name, noise=strong.noise, strong=strong, weak=weak, lapse=lapse)
    outcomes = lab.play(question.challenges(lapsing, strong), question.seed, question.deals)
    lead = average(outcome.lead(side) for side, outcome in enumerate(outcomes))
    return -(challenger_share(outcomes) - 1 / len(outcomes)), -lead


def section(lab: Lab, whole: Question) -> Section:
    question, strong = part(whole, DEALS), whole.players[0].name
    kinds, scale = coaching_of(question.game).lapses, share_scale(question.setup().sides)
    costs = {label.format(strong): _cost(lab, question, lapse) for lapse, label in kinds.items()}
    arising = sorted((label for label in costs if any(costs[label][1].estimate())), key=lambda k: -costs[k][0].value)
    wins = {label: Measurement(costs[label][0], question.deals, scale, comparisons=len(arising)) for label in arising}
    rows: list[Row] = [
        {
            "decision": label,
            "wins_lost": wins[label].estimate,
            "points_lost": costs[label][1].estimate(),
            "verdict": COSTS(wins[label].verdict),
        }
        for label in arising
    ]
    columns = [
        Column("decision", f"What {WEAK} does"),
        Column("wins_lost", "Wins lost", SHARE_CHANGE),
        Column("points_lost", "Points lost", CHANGE),
        Column("verdict", "Verdict"),
    ]
    chart = Bars(f"Wins lost by copying {WEAK} in one kind of decision", "wins_lost", "decision")
    return Section(
        [_sentence(strong, wins)],
        [Table("costs", f"What each kind of decision costs {WEAK}", rows, columns, [chart])],
        f"For the costs, one side plays as {strong} does, but makes {WEAK}'s move in one kind of decision. It meets "
        f"{strong} from every seat on {question.deals:,} deals. The costs overlap, so they do not add up.",
    )


def _sentence(strong: str, wins: dict[str, Measurement]) -> str:
    costly = [label for label, cost in wins.items() if cost.verdict.direction > 0]
    if not costly:
        return f"No kind of decision clearly costs {WEAK} wins against {strong} at this size."
    first, *rest = costly
    if rest and not (wins[first].mean - wins[rest[0]].mean).sign(len(costly) - 1):
        both = listing(f"{small(label)} ({wins_in_100(wins[label].value)})" for label in costly[:2])
        return f"Against {strong}, two things cost {WEAK} most, and are too close to rank: {both}."
    cost = f"that alone loses {wins_in_100(wins[first].value)}"
    return f"Against {strong}, what costs {WEAK} most is {small(first)}: {cost}."
