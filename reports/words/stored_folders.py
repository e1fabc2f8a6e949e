"""What does a stored folder hold?"""

from collections.abc import Sequence
from pathlib import Path

from dominolab.analyses.question import Question
from dominolab.analyses.stats.units import CHANGE_OF, NUMBER, SHARE
from dominolab.analyses.stored_folders import RunSummary
from dominolab.reports.content import Column, Dots, Row, Table
from dominolab.reports.finding import Finding
from dominolab.reports.log.experiment import Experiment
from dominolab.reports.words.basics import capital, counted
from dominolab.reports.words.rule_lab.compare import BEFORE_AND_AFTER
from dominolab.sim.core.spelling import ORDINALS


def describe_runs(
    command: str, runs: Sequence[RunSummary], experiment: Experiment | None, page: Path | None
) -> Finding:
    """`experiment` is the folder's latest, and `page` the one that its command wrote, where those exist."""
    question = runs[0].question
    games = sum(each.question.deals for each in runs)
    sentences = [f"This folder holds {games:,} games that “{command}” played, in {counted(len(runs), 'run')}."]
    if experiment:
        sentences = [*experiment.sentences, *sentences]
    if page:
        sentences.append(f"Its own page, with all its charts, is {page}.")
    others = {each.question.game for each in runs} - {question.game}
    sentences += sorted(f"{game.title}: {game.caveat}" for game in others if game.caveat)
    return Finding(
        "stored",
        experiment.name if experiment else "What does this folder hold?",
        sentences,
        [*([figures_table(experiment)] if experiment else []), _runs_table(runs, shows_games=bool(others))],
        "Nothing was played. A run is one set of rules and players on the deals of one seed, and its rules are the "
        "settings in which the runs differ. A shared win is split equally.",
        question,
    )


def describe_experiment(experiment: Experiment, question: Question) -> Finding:
    method = f"As it was kept on {experiment.made:%Y-%m-%d}, from: {experiment.command}"
    return Finding(
        experiment.kind, experiment.name, experiment.sentences, [figures_table(experiment)], method, question
    )


def figures_table(experiment: Experiment) -> Table:
    rows: list[Row] = [
        {"seats": len(size.players), "metric": each.key, "label": each.label, "unit": each.unit}
        | {"base": each.before, "variant": each.after, "change": each.change, "effect": each.verdict}
        | {"change_unit": CHANGE_OF.get(each.unit, NUMBER)}
        for size in experiment.account.sizes
        for each in size.figures
    ]
    columns = [Column("label", "Figure"), Column("seats", "Players"), *BEFORE_AND_AFTER]
    return Table("changes", "Every figure, before and after", rows, columns)


def _runs_table(runs: Sequence[RunSummary], shows_games: bool) -> Table:
    rows: list[Row] = []
    for each in runs:
        run = each.run
        parts = [each.question.game.title if shows_games else "", run.players, run.rules, run.intervention]
        row = run.columns() | {"seed": str(each.question.seed), "deals": each.question.deals}
        row["seats"] = len(each.question.players)
        row["label"] = "; ".join(filter(None, parts))
        row["is_plain"] = not run.intervention and len(set(run.players.split(","))) == 1
        row |= {f"side_share_{side}": wins for side, wins in enumerate(each.wins)}
        rows.append(row | {f"score_{side}": score for side, score in enumerate(each.scores)})
    seats = [capital(ordinal) for ordinal in ORDINALS[: max(len(each.wins) for each in runs)]]
    columns = [
        Column("label", "Players and rules"),
        Column("deals", "Deals"),
        *(Column(f"side_share_{side}", f"{seat} seat's wins", SHARE) for side, seat in enumerate(seats)),
        *(Column(f"score_{side}", f"{seat} seat's score", NUMBER) for side, seat in enumerate(seats)),
    ]
    caption = "The first seat's wins between {} equal players"
    chart = Dots(caption, "side_share_0", "label", split="seats", where={"is_plain": True})
    return Table("runs", "Every run", rows, columns, [chart], breaks=["score_0"] if len(seats) > 2 else ())
