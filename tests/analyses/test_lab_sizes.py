"""`compare`, `sweep` and `tune` at several sizes of table, and handicaps that are found from the scores."""

from dataclasses import replace
from pathlib import Path

import pytest
from support import invoke, json_of, refusal
from toy_game import HIGHER

import dominolab
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.compare import compare
from dominolab.analyses.rule_lab.profiles import Measuring
from dominolab.analyses.rule_lab.shifts import seat_shift
from dominolab.register import GAMES
from dominolab.reports.words.rule_lab.accounts import comparison_account
from dominolab.reports.words.rule_lab.compare import comparison_finding

pytestmark = pytest.mark.usefixtures("made_up", "without_charts")
GREEDY = {"players": "greedy", "games": 6000}
FAIR = {"seat_gap": "<= 5%"}


def first_seat_gains(points):
    """`points` is a function of the hand size and the number of seats."""
    return lambda rules, seats: [points(rules.hand_size, seats)] + [0] * (seats - 1)


def test_a_small_figure_that_clearly_grows_is_not_called_about_the_same(made_up):
    made_up.edge = first_seat_gains(lambda hand, seats: 0.5 * (hand == 4))
    found = dominolab.compare("euronimoes", settings={"hand_size": 4}, players="greedy", seats=2, games=200_000)
    assert 0.02 < found.details["changes"]["seat_gap"].mean < 0.04
    assert "Changed, but too little to matter: fairness. About the same: " in found.sentences[1]


def test_a_comparison_says_from_what_size_a_change_in_the_gap_matters():
    for sizes in ("2", "2,3"):
        printed = invoke("compare", "euronimoes", "--set", "hand_size=4", "--players", "greedy", "--seats", sizes)
        assert "gap in wins matters from 4 in 100, and is large from 10" in " ".join(printed.stdout.split())


def test_a_comparison_with_no_change_says_so_before_it_plays():
    arguments = ("compare", "euronimoes", "--players", "greedy,greedy", "--games", 100)
    assert "same as the base rules" in invoke(*arguments).stderr
    assert "same as the base rules" not in invoke(*arguments, "--set", "hand_size=4").stderr


def test_each_size_of_a_comparison_is_that_size_alone(made_up):
    made_up.edge = first_seat_gains(lambda hand, seats: 4 * (hand == 4 and seats == 3))
    asked = ("compare", "all-fives", "--set", "hand_size=4", "--games", 4000)
    every = json_of(*asked, "--players", "greedy", "--seats", "4,2,3")
    assert list(every["by_seats"]) == ["2", "3", "4"]
    alone = json_of(*asked, "--players", "greedy,greedy,greedy")
    assert every["by_seats"]["3"]["changes"] == alone["changes"] and "by_seats" not in alone
    assert every["sentences"][0].endswith("Changing hand_size to 4 gives less fair seats with three players.")
    assert every["sentences"][1].startswith("With two players, it changes nothing at all")


def test_a_size_with_settings_of_its_own_is_played_without_being_asked_for():
    Path("house.toml").write_text("[seats.4]\nstart_points = [9, 0, 0, 0]")
    found, resumed = (dominolab.compare("all-fives", rules="house.toml", games=500, out="kept") for _ in range(2))
    assert list(found.details["by_seats"]) == list(resumed.details["by_seats"]) == ["2", "4"]
    assert "from 0 to 9,0,0,0 (with four players) gives less fair seats" in found.sentences[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--seats 2,5", "takes 2 to 4 players, not 5"),
        ("--seats two", "as in 2,3,4"),
        ("--seats 2..4 --players greedy,random", "name one strategy"),
        ("--seats 2,3 --set start_points=1,0", "With 3 players: start_points lists 2 seats"),
    ],
)
def test_sizes_that_cannot_be_played_are_refused(options, cause, made_up):
    assert cause in refusal("compare", "all-fives", *options.split())
    assert not made_up.played


def test_a_sweep_passes_over_a_variant_that_is_best_at_one_size_and_worse_at_another(made_up):
    edges = {2: {1: 0, 2: 3, 3: 6, 4: 6}, 3: {1: 9, 2: 3, 3: 6, 4: 6}}
    made_up.edge = first_seat_gains(lambda hand, seats: edges[seats][hand])
    vary = {"hand_size": [1, 2, 3]}
    assert dominolab.sweep("euronimoes", vary, seats=2, **GREEDY).details["choice"] == {"hand_size": 1}
    found = dominolab.sweep("euronimoes", vary, seats=[2, 3], **GREEDY)
    assert found.details["choice"] == {"hand_size": 2}
    assert "Choose hand_size=2. On fresh deals it beats the present rules with two and three" in found.sentences[0]
    assert found.details["by_seats"] == {"2": {"fairest": {"hand_size": 1}}, "3": {"fairest": {"hand_size": 2}}}
    assert set(found.tables["sweep"]["seats"]) == {2, 3}
    kept = dominolab.sweep("euronimoes", {"hand_size": [1, 4]}, seats=[2, 3], **GREEDY)
    assert kept.details["choice"] == {"hand_size": 3}


def test_a_sweep_marks_each_sizes_own_present_value():
    found = dominolab.sweep("all-fives", {"hand_size": [5, 6]}, seats="2-3", players="greedy", games=100)
    marked = [found.tables[f"variants_{seats}"].query("mark == 'now'")["variant"].item() for seats in (2, 3)]
    assert marked == ["hand_size=7", "hand_size=5"] and len(found.tables["variants_3"]) == 2


@pytest.mark.parametrize("game", ["euronimoes", "trominii"])
def test_planted_handicaps_are_found_at_every_size_and_saved(game, made_up):
    edges = {2: [0, 0], 3: [6, 0, 3], 4: [0, 12, 12, 4]}
    made_up.edge = lambda rules, seats: edges[seats]
    goals = {"space": {"start_points": "auto"}, "goals": FAIR}
    found = dominolab.tune(game, goals, seats="2,3,4", players="greedy", games=20_000, out="lab")
    assert found.details["met"] and "seats.2.start_points" not in found.details["best"]
    rules = GAMES[game].load_rules("lab/best.toml")
    for seats, edge in edges.items():
        totals = [sum(pair) for pair in zip(edge, rules.at_size(seats).by_seat("start_points", seats), strict=True)]
        assert max(totals) - min(totals) <= 1
    assert len(set(made_up.played)) <= 8, "each list was played"


def test_a_range_of_handicaps_does_not_multiply_the_variants_and_is_kept_to(made_up):
    made_up.edge = lambda rules, seats: [8, 0, 0, 8]
    Path("goals.toml").write_text(
        '[space]\nhand_size = [3, 4]\nstart_points = {length = "players", from = 0, to = 3}\n[goals]\nseat_gap <= 5%'
    )
    result = invoke("tune", "all-fives", "--goals", "goals.toml", "--players", "greedy", "--seats", 4, "--games", 4000)
    assert "Trying 2 variants. The estimated time is under a minute." in result.stderr
    assert "Nothing meets the goals" in result.stdout and "start_points=0,3,3,0" in result.stdout


def test_a_handicap_follows_the_goal_and_not_only_fairness():
    goals = {"space": {"start_points": "auto"}, "goals": {"win_share_1": [">= 65%", "<= 75%"]}}
    found = dominolab.tune("all-fives", goals, seats=2, **GREEDY)
    assert found.details["met"] and found.details["best"]["start_points"] in [(0, 7), (0, 8)]


def test_listed_handicaps_that_only_add_the_same_for_everyone_count_once():
    space = {"start_points": [[1, 2, 2, 1], [0, 1, 1, 0], [2, 3, 3, 2], [0, 2, 2, 0]]}

    def tried(goals, **options):
        found = dominolab.tune("all-fives", {"space": space, "goals": goals}, seats=4, players="greedy", **options)
        return set(found.tables["finalists"]["rules"])

    assert tried(FAIR, games=50) == {"start_points=0,1,1,0", "start_points=0,2,2,0"}
    assert len(tried({"score_0": ">= 1"}, games=50)) == len(tried(FAIR, games=50, rules="classic")) == 4


def test_settings_for_single_sizes_are_searched_side_by_side(made_up):
    wanted = {2: (3, 0), 3: (0, 2, 1)}
    made_up.edge = lambda rules, seats: [
        6 * (chips - want) for chips, want in zip(rules.by_seat("start_chips", seats), wanted[seats], strict=True)
    ]
    space = {"start_chips": {"length": "players", "from": 0, "to": 3}}
    found = dominolab.tune("euronimoes", {"space": space, "goals": FAIR}, seats=[2, 3], **GREEDY)
    assert found.details["best"] == {"seats.2.start_chips": (3, 0), "seats.3.start_chips": (1, 3, 2)}
    assert "Variants tried: 64." in found.sentences


def test_a_goal_for_one_size_replaces_the_general_one_there(made_up):
    made_up.edge = first_seat_gains(lambda hand, seats: 3 * (seats == 3))
    Path("goals.toml").write_text(
        '[space]\nhand_size = [4]\n[goals]\nseat_gap = "<= 5%"\nwin_share_2 = ">= 9%"\n[goals.seats.3]\nseat_gap <= 30%'
    )
    found = dominolab.tune("all-fives", "goals.toml", seats="2,3", **GREEDY)
    assert found.details["met"]
    goals = found.tables["best"]
    assert set(zip(goals["goal"], goals["seats"], strict=True)) == {
        ("seat_gap <= 5%", 2),
        ("seat_gap <= 30%", 3),
        ("win_share_2 >= 9%", 3),
    }
    assert "lines for 3 players" in refusal("tune", "all-fives", "--goals", "goals.toml", "--seats", 2)


def test_tuning_one_size_keeps_the_handicaps_of_the_others(made_up):
    made_up.edge = first_seat_gains(lambda hand, seats: 5)
    Path("house.toml").write_text("[seats.4]\nstart_points = [0, 5, 5, 5]")
    goals = {"space": {"start_points": "auto"}, "goals": FAIR}
    dominolab.tune("all-fives", goals, rules="house.toml", seats=2, out="lab", **GREEDY)
    rules = GAMES["all-fives"].load_rules("lab/best.toml")
    assert (rules.only_at(2), rules.only_at(4)) == ({"start_points": (0, 5)}, {"start_points": (0, 5, 5, 5)})


def test_a_game_with_no_goals_or_tuned_gets_fair_seats_and_may_be_played_alone(made_up):
    made_up.edge = lambda rules, seats: [4 + rules.bar] + [0] * (seats - 1)
    game = replace(HIGHER, seats=range(1, 4))
    assert dominolab.tune(game, seats=2, games=20_000).details["best"] == {"start_points": (0, 4)}
    alone = dominolab.compare(game, settings={"bar": 3}, games=500, name="Solo")
    assert "gives higher scores" in alone.sentences[0] and "seat_gap" not in alone.details["changes"]
    every = dominolab.compare(game, settings={"bar": 3}, seats="all", games=2000).sentences[0]
    assert "less fair seats with two and three players" in every and "higher scores with one player" in every
    assert "no opponents" in dominolab.sweep(game, {"bar": [1, 2]}, games=100, name="Bars").sentences[0]
    assert len(dominolab.log()["experiments"]) == 2


def test_with_no_opponent_a_change_in_wins_is_no_shift_between_seats(made_up, monkeypatch):
    def results(task, usual=made_up.results):
        played = usual(task)
        played["win_share_0"][played["score_0"] < task.setup.resolved.bar] = 0
        return played

    monkeypatch.setattr(made_up, "results", results)
    monkeypatch.setattr("dominolab.api.questions.seat_shift", seat_shift)
    found = dominolab.compare(replace(HIGHER, seats=range(1, 2)), settings={"bar": 9}, games=2000)
    assert found.tables["seats"]["share_change_high"].item() < 0 and found.details["moved_with_seats"] is None
    assert found.sentences[0].startswith("With one greedy player: ")


def test_the_two_sides_of_a_comparison_may_be_different_games(lab):
    base, variant = (
        Question.of(game, "greedy,greedy", "standard", {}, 100, 0) for game in (HIGHER, replace(HIGHER, title="Lower"))
    )
    found = [compare(lab, base, variant, Measuring())]
    assert f"Playing Lower in place of {HIGHER.title}" in comparison_finding(found, [None], None).sentences[0]
    assert comparison_account(found, [None]).changes[0].value == "Lower"


def test_a_goal_set_from_the_present_rules_is_drawn_as_the_change_from_them():
    goals = {"space": {"start_points": [[5, 0], [9, 0]]}, "goals": {"score_0": ">= base + 7"}}
    found = dominolab.tune("all-fives", goals, seats=2, **GREEDY)
    (chart,) = next(table for table in found.declared if table.name == "variants").charts
    assert list(found.tables["variants"][chart.across]) == [9, 5, 0] and chart.line_across == 7


def test_a_search_that_resumes_is_still_screened_by_tuned():
    goals = {"space": {"start_points": [[points, 0] for points in range(9)]}, "goals": FAIR}
    first, again = (dominolab.tune("all-fives", goals, games=100, out="kept") for _ in range(2))
    assert "Tuned screened them" in " ".join(again.sentences) and again.sentences == first.sentences
