"""What `train` says of new weights, and `learn` of a new network."""

from dominolab.analyses.question import Question
from dominolab.analyses.stats.units import NUMBER, SHARE, rounded, show
from dominolab.analyses.training.network import CURVE_GAMES, Learning, rival_of, trial_deals
from dominolab.analyses.training.weights import POPULATION, Training, record_of
from dominolab.reports.content import Column, Curves, Row, Table
from dominolab.reports.finding import Finding


def describe_weights(question: Question, training: Training, from_scratch: bool) -> Finding:
    start = "plain points" if from_scratch else "the shipped weights"
    greedy = f"{show(training.against_greedy, SHARE)} against greedy"
    if training.improved:
        sentence = (
            f"On fresh deals the new weights win {greedy}, and {show(training.against_start, SHARE)} against {start}."
        )
    else:
        sentence = f"The fit did not beat {start} on fresh deals, so those are kept. They win {greedy}."
    rows: list[Row] = [{"feature": name, "weight": weight} for name, weight in training.weights.items()]
    return Finding(
        "train",
        "Which weights play best?",
        [sentence],
        [Table("weights", "Weights", rows, [Column("feature", "Feature"), Column("weight", "Weight", NUMBER)])],
        f"CMA-ES with about {question.deals:,} games. The {POPULATION} candidates of a generation play the same deals "
        f"from every seat. The result is measured on {training.confirming_deals:,} deals that neither the fit nor the "
        "choice between old and new weights has seen.",
        question,
        training.against_greedy,
        {
            "weights": training.weights,
            "improved": training.improved,
            "against_start": training.against_start,
            "training": record_of(question, from_scratch),
        },
    )


def describe_network(question: Question, learning: Learning, start: str | None) -> Finding:
    """`start` names the network that it started from, unless it learned from scratch."""
    deals = learning.confirming_deals
    is_alone = question.setup().sides == 1
    against = "of its games" if is_alone else f"against {rival_of(question.game)}"
    against_rival = learning.against_rival.share(deals)
    against_start = None if is_alone or not learning.against_start else learning.against_start.share(deals)
    wins = f"{show(against_rival, SHARE)} {against}"
    even = "" if is_alone else f" An equal player would win {rounded(question.fair_share, SHARE)}."
    other = start or "the shipped network"
    if not learning.improved:
        sentences = [
            f"After {question.deals:,} games of practice it did not beat {other} on fresh deals, so that one is kept. "
            f"It wins {wins}.{even}"
        ]
    elif against_start and learning.against_start:
        verdict = {1: "is stronger than", 0: "is not clearly different from", -1: "is weaker than"}
        sentences = [
            f"On fresh deals the new network wins {wins}, and {show(against_start, SHARE)} against {other}.{even}",
            f"So under these rules it {verdict[(learning.against_start - question.fair_share).sign()]} {other}.",
        ]
    else:
        sentences = [f"On fresh deals the new network wins {wins}.{even}"]
    rows: list[Row] = [{"games": games, "win_share": share} for games, share in learning.curve]
    columns = [
        Column("games", "Games of practice"),
        Column("win_share", "Wins" if is_alone else f"Wins {against}", SHARE),
    ]
    chart = Curves(
        f"Wins {against} as it learns; the dashed line is even", "win_share", "games", line=question.fair_share
    )
    if is_alone:
        chart = Curves("Wins as it learns", "win_share", "games")
    return Finding(
        "learn",
        "How well has it learned?",
        sentences,
        [Table("curve", "The learning curve", rows, columns, [chart])],
        f"The network plays {question.deals:,} games against itself, and learns to foretell how they end. Each point "
        f"of the curve plays the same {trial_deals(question, CURVE_GAMES):,} deals from every seat. The result is "
        f"measured on {deals:,} deals that neither the practice nor the choice between the old and the new network "
        "has seen.",
        question,
        against_rival,
        {"improved": learning.improved, "against_start": against_start, "from_scratch": start is None},
    )
