"""Which handicap in points would even the seats at the least fair table?"""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.rescoring import evening_points
from dominolab.analyses.studies.first_player import OTHER_TABLE_SHARE, SeatShares, every_table, least_fair, seat_shares
from dominolab.analyses.studies.plan import StudyPlan
from dominolab.sim.errors import InputError

ENOUGH_TO_SEARCH = 10_000  # deals. A smaller table is doubled, since the search follows its noise
MAX_DEALS_SEARCHED = 100_000


@dataclass(frozen=True)
class Trial:
    start_points: tuple[int, ...]  # by seat, with any handicap that the rules had
    shares: SeatShares  # on fresh deals


@dataclass(frozen=True)
class HandicapStudy:
    before: SeatShares
    are_all_fair: bool  # at every table
    trial: Trial | None  # None if the seats are not known to be unfair, or if no handicap seems to help


def why_not(question: Question) -> str | None:
    if not question.game.best_score_wins:
        return f"{question.game.title} has its own rule for who wins, so points cannot be counted on to even the seats."
    if not question.are_alike:
        return "A handicap evens the seats between equals. Name the same strategy for every seat."
    return None


def _trial(lab: Lab, plan: StudyPlan, before: SeatShares) -> Trial | None:
    question, sides = before.question, len(before.wins)
    searched = max(question.deals, min(2 * question.deals, ENOUGH_TO_SEARCH))
    (results,) = lab.per_game([question.setup()], question.seed, min(searched, MAX_DEALS_SEARCHED))
    added = evening_points(results, sides, question.game.direction)
    if not any(added):
        return None
    present = question.setup().resolved.by_seat("start_points", before.seats)
    totals = [had + added[seat % sides] for seat, had in enumerate(present)]
    start_points = _within_the_rules(question, [points - min(totals) for points in totals])
    fresh = plan.at_table(before.seats).starting_at(OTHER_TABLE_SHARE)
    handicapped = fresh.question.changed({"start_points": start_points}).reseeded("handicap")
    return Trial(start_points, fresh.asking(handicapped).run(partial(seat_shares, lab), lambda table: table.wins))


def _within_the_rules(question: Question, wanted: list[int]) -> tuple[int, ...]:
    """The handicap, capped if it is more than the rules allow, as where it would reach the target of a match."""
    for cap in range(max(wanted), 0, -1):
        capped = tuple(min(points, cap) for points in wanted)
        with suppress(InputError):
            question.changed({"start_points": capped}).setup()
            return capped
    return (0,) * len(wanted)


def measure(lab: Lab, plan: StudyPlan) -> HandicapStudy:
    tables = every_table(lab, plan)
    before = least_fair(tables[0], tables)
    if before.furthest.verdict.direction:
        return HandicapStudy(before, False, _trial(lab, plan, before))
    still_open = [table for table in tables if not table.furthest.is_known]
    return HandicapStudy(still_open[0] if still_open else before, not still_open, None)
