"""Which answers rest on our readings of the rules?"""

from dominolab.analyses.studies.checks import Holds
from dominolab.analyses.studies.readings import ReadingsStudy
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import listing, strategies_of
from dominolab.reports.words.studies import blank_opening, chip_value, first_player
from dominolab.reports.words.studies.checks import NOT_CHECKED, by_reading, on_readings, reading_table, worst
from dominolab.reports.words.verdicts import NOT_KNOWN


def describe(study: ReadingsStudy) -> Finding:
    question = study.question
    topics = {
        "the seats": [subject for table, checks in study.seats for subject in first_player.subjects(table, checks)],
        "blank openings": [blank_opening.subject(study.blanks)] if study.blanks else [],
        "a chip's worth": [chip_value.subject(study.chips)] if study.chips else [],
    }
    results = {topic: worst(by_reading(subjects)) for topic, subjects in topics.items()}
    changed = [topic for topic, holds in results.items() if holds == Holds.NO]
    still_open = [topic for topic, holds in results.items() if holds == Holds.UNKNOWN]
    firm = [topic for topic, holds in results.items() if holds is not None and holds < Holds.UNKNOWN]
    clauses = {
        "another reading changes an answer": changed and f"another reading changes the answer on {listing(changed)}",
        NOT_KNOWN: still_open and f"it is {NOT_KNOWN} whether a reading changes the answer on {listing(still_open)}",
        "no reading changes an answer": firm
        and f"no reading that we tried changes the answer on {listing(firm, 'or')}",
    }
    said = {verdict: clause for verdict, clause in clauses.items() if clause}
    if said:
        answer = f"With {strategies_of(question)} players, {'; '.join(said.values())}."
    else:
        answer = "With these rules and players, no answer can be tried under another reading."
    verdict = next(iter(said), NOT_CHECKED)
    subjects = [subject for each in topics.values() for subject in each]
    trials = by_reading(subjects)
    moved = [subject.label for subject, _, figure in trials if subject.checked.holds(figure) == Holds.NO]
    return Finding(
        "readings",
        "Which answers rest on our readings of the rules?",
        [answer, *on_readings(trials)],
        [reading_table(subjects, question)],
        "The seats at every table, the blank opening and a chip's worth are measured again under each other reading. "
        "An answer changes only if its verdict does, and the difference is clear and large enough to matter.",
        question,
        details={
            "verdict": verdict,
            "is_known": verdict not in (NOT_KNOWN, NOT_CHECKED),
            "changed": list(dict.fromkeys(moved)),
            "skill": NOT_CHECKED,
            "readings": verdict,
        },
    )
