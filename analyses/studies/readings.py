"""Which findings rest on our readings of the published rules?"""

from collections.abc import Sequence
from dataclasses import replace

from dominolab.analyses.findings import Column, Dots, Finding, Holds, Row, Table
from dominolab.analyses.findings.words import listing, who
from dominolab.analyses.question import Question
from dominolab.analyses.studies.checks import Retrial, clearest_changes, reading_examples, readings_table, worst

MAX_CHARTS = 6


def _who_played(by_study: dict[str, Sequence[Retrial]]) -> str:
    topics: dict[str, list[str]] = {}
    for topic, retrials in by_study.items():
        topics.setdefault(retrials[0].played_by, []).append(topic)
    if len(topics) == 1:
        return f"All these were played by {listing(topics)}."
    return (
        f"The figures come from {'; and from '.join(f'{name} for {listing(each)}' for name, each in topics.items())}."
    )


def _changes_table(changed: Sequence[Retrial]) -> Table:
    rows: list[Row] = [
        {
            "measure": each.headline.label,
            "reading": each.change,
            "unit": each.headline.unit,
            "ours": each.main.estimate,
            "our_verdict": each.headline.words(each.main.verdict),
            "value": each.measured.estimate,
            "verdict": each.headline.words(each.measured.verdict),
            "played_by": each.played_by,
        }
        for each in changed
    ]
    columns = [
        Column("measure", "Figure"),
        Column("ours", "Our reading", unit_from="unit"),
        Column("our_verdict", "Verdict"),
        Column("reading", "But if"),
        Column("value", "Then", unit_from="unit"),
        Column("verdict", "Verdict then"),
        Column("played_by", "Played by"),
    ]
    return Table("changes", "What another reading changes", rows, columns)


def summary(question: Question, by_study: dict[str, Sequence[Retrial]]) -> Finding:
    """`by_study` goes by what each study is about."""
    tried = {topic: retrials for topic, retrials in by_study.items() if retrials}
    everything = [retrial for retrials in tried.values() for retrial in retrials]
    topics = {status: [topic for topic in tried if worst(tried[topic]) == status] for status in Holds}
    openings = {
        Holds.NO: "Another reading changes the verdict on",
        Holds.IN_DIRECTION: "Another reading changes only the size of the answer on",
        Holds.YES: "No reading changes the answer on",
        Holds.UNKNOWN: "There are too few deals to tell for",
    }
    sentences = [f"{opening} {listing(topics[status])}." for status, opening in openings.items() if topics[status]]
    sentences += [example for retrials in tried.values() for example in reading_examples(retrials, question)]
    readings = listing(dict.fromkeys(retrial.change for retrial in everything), "or")
    if everything:
        sentences.append(f"The published rules could also mean that {readings}. {_who_played(tried)}")
    table = readings_table("readings", everything)
    changed = [each for each in everything if each.holds > Holds.UNKNOWN and not each.headline.is_minor]
    moved = [each for retrials in tried.values() for each in clearest_changes(retrials)]
    charts = [
        Dots(label, "value", "reading", "neutral", where={"measure": label})
        for label in list(dict.fromkeys(each.headline.label for each in moved))[:MAX_CHARTS]
    ]
    return Finding(
        "readings",
        "Which findings rest on our readings of the rules?",
        sentences or [f"With {who(question)}, no other reading changes these rules."],
        [_changes_table(changed), replace(table, charts=charts)],
        "Where the published rules are silent or unclear, we chose a reading. Here each study's main figures are "
        "measured again on the same deals under every other reading that can be defended. An answer changes only if "
        "the difference is clear, and large enough to matter.",
        question,
        details={"changed": list(dict.fromkeys(each.headline.label for each in changed))},
    )
