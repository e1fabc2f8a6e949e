"""How do strong players play? Where they differ from greedy, what costs greedy most, and a crib card."""

from dominolab.analyses.cast import Cast
from dominolab.analyses.findings import Finding
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.studies.habits.section import WEAK
from dominolab.analyses.studies.headlines import Answer
from dominolab.sim.errors import InputError


def applies(question: Question) -> bool:
    return any(player.name != WEAK for player in question.players)


def study(lab: Lab, cast: Cast) -> Answer:
    from dominolab.analyses.studies.habits import crib, differences, lapses  # late, since they load Numba

    if not applies(cast.lead):
        raise InputError(f"This study compares a player with {WEAK}. Name another in --players, or leave that out.")
    question = cast.lead.all_playing(next(player for player in cast.lead.players if player.name != WEAK))
    card = crib.measure(lab, question)
    sections = [differences.section(lab, question), lapses.section(lab, question), crib.section(card)]
    finding = Finding(
        "habits",
        "How do strong players play?",
        [sentence for section in sections for sentence in section.sentences],
        [table for section in sections for table in section.tables],
        " ".join(section.method for section in sections),
        question,
        card.own.estimate,
        {"crib": list(card.rules), "crib_share_of_edge": card.share_of_edge},
        cards=[crib.scorecard(card, question)],
    )
    return Answer(finding, ())
