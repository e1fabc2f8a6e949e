"""Which of the three main answers rest on our readings of the published rules?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.studies import blank_opening, chip_value, first_player
from dominolab.analyses.studies.checks import Checked
from dominolab.analyses.studies.plan import StudyPlan

SHARE = 1 / 4  # of the deals


@dataclass(frozen=True)
class ReadingsStudy:
    question: Question
    seats: Sequence[tuple[first_player.SeatShares, Mapping[int, Checked]]]  # each table, with its checks by side
    blanks: Checked | None
    chips: Checked | None


def why_not(question: Question) -> str | None:
    if not question.game.readings:
        return f"{question.game.title} has no other readings of its rules."
    return None


def measure(lab: Lab, plan: StudyPlan) -> ReadingsStudy:
    """The seats are tried at every table, if the players are alike."""
    question = plan.question
    plan = replace(plan, are_players_named=True, insists_on_readings=True)  # so that no weaker player is tried
    seats = []
    for count in question.game.seat_counts(question.rules) if question.are_alike else [len(question.players)]:
        (table,) = first_player.every_table(lab, plan.at_table(count).starting_at(SHARE))
        seats.append((table, first_player.check_table(lab, plan, table)))
    blanks = None if blank_opening.why_not(question) else blank_opening.measure(lab, plan.starting_at(SHARE)).checked
    chips = None if chip_value.why_not(question) else chip_value.measure(lab, plan.starting_at(SHARE)).worth
    return ReadingsStudy(question, seats, blanks, chips)
