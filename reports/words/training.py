"""What `train` says of new weights, and `learn` of a new network."""

from dominolab.analyses.question import Question
from dominolab.analyses.stats.units import NUMBER, SHARE, rounded, show
from dominolab.analyses.training.network import CURVE_GAMES, Learning, trial_deals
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
    fair, deals, other = question.fair_share, learning.confirming_deals, start or "the shipped network"
    against_tuned, against_start = learning.against_tuned.share(deals), learning.against_start.share(deals)
    tuned, even = f"{show(against_tuned, SHARE)} against tuned", f"An equal player would win {rounded(fair, SHARE)}."
    if learning.improved:
        verdict = {1: "is stronger than", 0: "is not clearly different from", -1: "is weaker than"}
        sentences = [
            f"On fresh deals the new network wins {tuned}, and {show(against_start, SHARE)} against {other}. {even}",
            f"So under these rules it {verdict[(learning.against_start - fair).sign()]} {other}.",
        ]
    else:
        sentences = [
            f"After {question.deals:,} games of practice it did not beat {other} on fresh deals, so that one is kept. "
            f"It wins {tuned}. {even}"
        ]
    rows: list[Row] = [{"games": games, "win_share": share} for games, share in learning.curve]
    columns = [Column("games", "Games of practice"), Column("win_share", "Wins against tuned", SHARE)]
    chart = Curves("Wins against tuned as it learns; the dashed line is even", "win_share", "games", line=fair)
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
        against_tuned,
        {"improved": learning.improved, "against_start": against_start, "from_scratch": start is None},
    )
