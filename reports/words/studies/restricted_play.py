"""Does each mechanism matter?"""

from dominolab.analyses.stats.estimates import NO_ESTIMATE
from dominolab.analyses.stats.units import WIN_CHANGE, usage_unit
from dominolab.analyses.studies.checks import Checked
from dominolab.analyses.studies.restricted_play import MechanismStudy
from dominolab.reports.content import Bars, Card, Column, Row, Table
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import capital, listing, who
from dominolab.reports.words.studies.checks import Subject, with_checks
from dominolab.reports.words.studies.common import (
    GAIN_COLUMNS,
    gain_cells,
    helps,
    signed_wins,
    verdict_keys,
    without_verdict,
)
from dominolab.reports.words.verdicts import HELPS, gains_or_loses, what_would_settle
from dominolab.sim.core.game import Ban, Game

NAME, TITLE = "restricted-play", "Does each mechanism matter?"


def _freedom(ban: Ban) -> str:
    return f"being free to {ban.label}"


def _subject(ban: Ban, checked: Checked) -> Subject:
    label = f"Wins gained by {_freedom(ban)}"
    return Subject(label, checked, WIN_CHANGE, HELPS, lambda it: f"{_freedom(ban)} {gains_or_loses(it.value)}")


def describe(study: MechanismStudy) -> Finding:
    question = study.question
    method = (
        f"{question.deals:,} deals. Each seat in turn may use a mechanism only when it has no other move. It keeps its "
        "usual strategy, so a player who was used to the ban might lose less."
    )
    absent = [ban.label for ban in question.game.bans if ban not in study.mechanisms]
    on_absent = [_on_absent(question.game, absent)] if absent else []
    if not study.mechanisms:
        details = without_verdict("not in these rules")
        return with_checks(Finding(NAME, TITLE, on_absent, [], method, question, NO_ESTIMATE, details), [])
    wins = {ban: mechanism.gain.wins for ban, mechanism in study.mechanisms.items()}
    first, *rest = ranked = sorted(wins, key=lambda ban: -wins[ban].value)
    sentences = [
        f"With {who(question)}, {helps(_freedom(first), wins[first])}.",
        *(f"{capital(helps(_freedom(ban), wins[ban]))}." for ban in rest),
        *on_absent,
        *what_would_settle(wins.values()),
    ]
    card = Card(
        TITLE,
        capital(_summary(study)),
        signed_wins(wins[first]),
        f"wins in 100 for {_freedom(first)}",
        wins[first].verdict.size,
        note="A player who was used to the ban might lose less",
    )
    details = verdict_keys(HELPS, wins[first])
    tables = [_table(study, ranked)]
    finding = Finding(NAME, TITLE, sentences, tables, method, question, wins[first].estimate, details, card=card)
    return with_checks(finding, [_subject(ban, study.checks[ban]) for ban in ranked])


def _on_absent(game: Game, labels: list[str]) -> str:
    """The mechanisms of a game in one file are its kinds of move, and those are barred only where another is legal."""
    if game.is_in_one_file:
        return f"A player never has another kind of move in place of {listing((f'“{each}”' for each in labels), 'or')}."
    return f"These rules never let a player {listing(labels, 'or')}."


def _summary(study: MechanismStudy) -> str:
    labels: dict[str, list[str]] = {}
    for ban, mechanism in sorted(study.mechanisms.items(), key=lambda item: -item[1].gain.wins.value):
        wins = mechanism.gain.wins
        verdict = HELPS(wins.verdict) if wins.is_known else f"has an effect that is {HELPS(wins.verdict)}"
        labels.setdefault(verdict, []).append(ban.label)
    return "; ".join(f"being free to {listing(each, 'or')} {verdict}" for verdict, each in labels.items())


def _table(study: MechanismStudy, ranked: list[Ban]) -> Table:
    rows: list[Row] = []
    for ban in ranked:
        gain, usage, used = study.mechanisms[ban]
        rows.append({"mechanism": ban.label} | gain_cells(gain) | {"unit": usage_unit(usage), "used": used})
    columns = [
        Column("mechanism", "Being free to"),
        *GAIN_COLUMNS,
        Column("used", "How often it is used", unit_from="unit"),
    ]
    chart = Bars("Wins gained in 100 by being free to", "wins", "mechanism")
    return Table("restrictions", "What each mechanism is worth", rows, columns, [chart])
