"""Which handicap in points would even the seats at the least fair table?"""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.rescoring import Points, evening_points, parts_of, rescorer, unevenness
from dominolab.analyses.studies.first_player import OTHER_TABLE_SHARE, SeatShares, every_table, least_fair, seat_shares
from dominolab.analyses.studies.plan import StudyPlan
from dominolab.sim.core.results import Results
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


def _handicap(lab: Lab, question: Question) -> tuple[int, ...] | None:
    """The starting points by seat that would share the wins most evenly. None if the present ones do."""
    setup = question.setup()
    sides = setup.sides
    direction = question.game.direction
    deals = min(max(question.deals, min(2 * question.deals, ENOUGH_TO_SEARCH)), MAX_DEALS_SEARCHED)
    present = np.array(setup.resolved.by_seat("start_points", setup.seats)[:sides])

    def played(rules: Question) -> Results:
        return lab.per_game([rules.setup()], question.seed, deals)[0]

    def with_more(points: Points) -> tuple[int, ...]:
        totals = present + points
        return _within_the_rules(question, (totals - totals.min()).tolist() * (setup.seats // sides))

    results = played(question)
    change = np.array(evening_points(results, sides, direction))
    if question.is_match and change.any():
        tried = with_more(change)
        nothing = np.zeros(sides, np.int64)
        before = rescorer(results, sides, direction)(nothing)
        after = rescorer(played(question.changed({"start_points": tried})), sides, direction)(nothing)
        change = np.array(tried[:sides]) - present
        change -= change.min()
        if change.any():
            change, _ = min(parts_of(change, results), key=lambda part: unevenness(before + part[1] * (after - before)))
    return with_more(change) if change.any() else None


def _trial(lab: Lab, plan: StudyPlan, before: SeatShares) -> Trial | None:
    start_points = _handicap(lab, before.question)
    if start_points is None:
        return None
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
