"""The words of the studies, on made-up results. No game is played."""

from dataclasses import replace

import pytest
from support import question

from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.units import FINE_NUMBER, WIN_SHARE, rounded
from dominolab.analyses.stats.verdicts import Judged
from dominolab.analyses.studies.blank_opening import BlankStudy, Opening, OpeningGain
from dominolab.analyses.studies.branching import Gain
from dominolab.analyses.studies.checks import Checked, Holds
from dominolab.analyses.studies.chip_value import OF_FACE_VALUE, ChipParts, ChipStudy
from dominolab.analyses.studies.first_player import SeatShares, SeatStudy, least_fair
from dominolab.analyses.studies.habits import HabitStudy
from dominolab.analyses.studies.habits.differences import Differences
from dominolab.analyses.studies.habits.lessons import Lessons
from dominolab.analyses.studies.handicap import HandicapStudy, Trial
from dominolab.reports.words.basics import on_teams
from dominolab.reports.words.studies import blank_opening, chip_value, first_player, habits, handicap
from dominolab.reports.words.studies.common import gains_or_loses_points
from dominolab.strategies.search.decision_kinds import DecisionKind

DEALS = 5000


def about(mean, reach=0.01):
    return Estimate(mean, mean - reach, mean + reach)


def wins(mean, reach=0.01, neutral=0.0):
    return Judged(about(mean, reach), DEALS, neutral=neutral)


def table(*shares, reach=0.01):
    asked = question("euronimoes", ["expert"] * len(shares), DEALS)
    return SeatShares(asked, [wins(share, reach, 1 / len(shares)) for share in shares], [about(0)] * len(shares))


def blanks(main, by_level=None, by_reading=None, is_replaced=False):
    openings = {Opening.ANY_BLANK: OpeningGain(Gain(main, about(2.0, 0.5)), about(0.9))}
    checked = Checked(main, by_level or {}, by_reading or {})
    return blank_opening.describe(BlankStudy(question("trominii", games=DEALS), is_replaced, openings, {}, checked))


def said(finding):
    return " ".join(finding.sentences)


@pytest.mark.parametrize(
    ("figure", "verdict", "clause"),
    [
        (wins(0.019), "hardly matters", "a blank hardly matters: it gains 1.9 wins in 100"),
        (wins(0.03), "helps a little", "a blank helps a little: it gains 3.0 wins in 100"),
        (wins(-0.05), "hurts", "a blank hurts: it loses 5.0 wins in 100"),
        (wins(-0.08), "hurts a lot", "a blank hurts a lot: it loses 8.0 wins in 100"),
        (wins(0.03, 0.04), "not known yet", "it is not known yet whether opening with a blank helps"),
    ],
)
def test_a_card_its_sentence_its_table_and_the_json_give_one_verdict(figure, verdict, clause):
    found = blanks(figure)
    assert clause in found.sentences[0] and found.card.figure.lstrip("+−") in found.sentences[0]
    assert found.card.verdict.lower().endswith(verdict)
    assert found.details["verdict"] == found.tables["openings"]["verdict"][0] == verdict
    assert found.headline == figure.estimate
    assert found.details["is_known"] == (verdict != "not known yet") == ("use --games" not in said(found))


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (wins(0.07), Holds.YES),
        (wins(0.05, 0.1), Holds.UNKNOWN),
        (wins(0.03), Holds.IN_DIRECTION),
        (wins(0.0), Holds.NO),
        (wins(-0.03), Holds.NO),
        (wins(-0.02, 0.03), Holds.NO),
    ],
)
def test_an_answer_fails_only_where_a_person_would_decide_otherwise(other, expected):
    assert Checked(wins(0.08)).holds(other) == expected


def test_results_on_either_side_of_a_threshold_do_not_disagree():
    found = blanks(wins(0.021), {"greedy": wins(0.019)})
    assert [tuple(check) for check in found.card.checks] == [(True, "Much the same for casual players")]


def test_only_casual_players_give_cause_to_hedge():
    firm = blanks(wins(0.08), {"random": wins(-0.08), "greedy": wins(0.08), "tuned": wins(-0.08)})
    assert firm.details["skill"] == "holds for casual players" and "tuned" not in said(firm)
    hedged = blanks(wins(0.08), {"greedy": wins(-0.08)})
    assert (
        "Among casual players (greedy), opening with a blank loses 8.0 wins in 100 (hurts a lot)." in hedged.sentences
    )
    assert [check.holds for check in hedged.card.checks] == [False]


def test_an_open_answer_is_not_said_to_hold():
    found = blanks(wins(0.01, 0.05), {"greedy": wins(0.01)}, {"the pieces go up to 4": wins(0.01)})
    assert not found.card.checks and found.details["skill"] == found.details["readings"] == "not known yet"


def test_a_replaced_opening_is_told_in_words():
    found = blanks(wins(0.03), is_replaced=True)
    assert "may open with any piece" in said(found) and found.card.note == "If any piece may open the game"


def test_the_seat_card_covers_every_table_and_its_figure_is_in_the_answer():
    tables = [table(0.497, 0.503), table(0.37, 0.39, 0.24), table(0.22, 0.28, 0.28, 0.22)]
    found = first_player.describe(SeatStudy(tables[0], tables, {}, {}))
    assert found.card.verdict == "About fair for two; very unfair for three; slightly unfair for four"
    assert (found.card.figure, found.headline.mean) == ("24.0%", 0.497)
    assert found.sentences[0].endswith(
        "the third player has a large disadvantage: it wins 24.0% of games, where 33.3% is fair."
    )


def test_another_table_is_the_least_fair_only_if_that_is_clear():
    own = table(0.43, 0.57)
    clear, noisy = (table(0.22, 0.39, 0.39, reach=reach) for reach in (0.01, 0.05))
    assert least_fair(own, [own, clear]) is clear and least_fair(own, [own, noisy]) is own


@pytest.mark.parametrize(
    ("after", "verdict"),
    [
        (table(0.505, 0.495), "evens the seats"),
        (table(0.47, 0.53), "nearly evens the seats"),
        (table(0.43, 0.57), "still leaves the seats uneven"),
        (table(0.5, 0.5, reach=0.05), "may even the seats"),
    ],
)
def test_a_handicap_is_judged_by_its_fresh_deals(after, verdict):
    found = handicap.describe(HandicapStudy(table(0.4, 0.6), False, Trial((0, 3), after)))
    assert found.card.verdict == f"Starting on 0 and 3 points {verdict}" and verdict in found.sentences[0]
    assert "--set start_points=0,3" in said(found) and "The lowest score wins" in said(found)


def test_a_chips_parts_are_written_alike_on_its_card_and_in_its_sentences():
    worth = Judged(about(0.334, 0.1), DEALS, OF_FACE_VALUE, 1)
    parts = ChipParts(Estimate(1, 1, 1), about(-0.937, 0.005), about(0.271, 0.1))
    found = chip_value.describe(
        ChipStudy(question("euronimoes"), Checked(worth), wins(0.03), parts, about(0.06), [], {})
    )
    assert "takes 0.94 points off its face value. Being free to spend it gains 0.27 points." in said(found)
    assert [rounded(value, FINE_NUMBER) for _, value in found.card.picture.bars] == ["1.00", "−0.94", "0.27"]
    assert found.card.figure == "0.33" and found.details["verdict"] == "much less than its face value"


def test_a_chip_study_of_few_deals_does_not_state_noise_as_fact():
    worth = Judged(about(-0.43, 0.6), 500, OF_FACE_VALUE, 1)
    parts = ChipParts(Estimate(1, 1, 1), about(-0.91, 0.03), about(-0.52, 0.6))
    change = Judged(about(-0.022, 0.05), 500)
    found = chip_value.describe(ChipStudy(question("euronimoes"), Checked(worth), change, parts, about(0.09), [], {}))
    assert "is worth −0.43 points, give or take 0.60, which is much less" in found.sentences[0]
    assert "one more chip makes no clear difference" in said(found) and "loses" not in said(found)


@pytest.mark.parametrize(("mean", "start"), [(0.5, "gains 0.5"), (-0.5, "loses 0.5"), (0.1, "neither clearly gains")])
def test_points_are_said_to_be_gained_only_if_their_whole_range_is(mean, start):
    assert gains_or_loses_points(about(mean, 0.2)).startswith(start)


def test_a_lesson_that_backfires_against_the_strong_player_is_flagged():
    gains = {kind: Gain(wins(0.08), about(5)) for kind in (DecisionKind.LAYS_INSTEAD, DecisionKind.LAYS_OTHERWISE)}
    lessons = Lessons(
        gains,
        {DecisionKind.LAYS_INSTEAD: wins(-0.12), DecisionKind.LAYS_OTHERWISE: wins(0.03)},
        DecisionKind.LAYS_OTHERWISE,
        500,
    )
    study = HabitStudy(question("all-fives", "expert,expert"), lessons, Differences({}, [], {}, None, 0, 0), None)
    first, warning = habits.describe(study).sentences
    assert "drawing" not in first and "drawing" in warning and warning.endswith("it loses 12.0 wins in 100.")
    assert not habits.describe(replace(study, lessons=Lessons({}, {}, None, 500))).details["is_known"]


def test_what_is_nearly_certain_is_not_rounded_to_always():
    assert [rounded(share, WIN_SHARE) for share in (0.9998, 1, 0.5)] == ["over 99.9%", "100.0%", "50.0%"]


def test_teams_of_three_have_the_wins_of_all_their_seats():
    assert on_teams([0.2, 0.4 / 3] * 3, 2).startswith(
        "As teams, seats 0, 2 and 4 win 60.0% and seats 1, 3 and 5 win 40.0%"
    )
