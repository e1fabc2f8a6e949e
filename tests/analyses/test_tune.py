import tracemalloc
from pathlib import Path

import pytest
from support import json_of, refusal

import dominolab

GREEDY, TUNED = "greedy,greedy", "tuned,tuned"
FIXED_CHIPS = {"market_prices": [0, 0], "pile_chips": 0, "max_chips": 20, "starter": "lot"}


def test_a_goal_on_every_slot_says_so_and_names_the_worst():
    goals = {"space": {"max_chips": [5]}, "goals": {"slot_*": ">= 20%"}}
    found = dominolab.tune("euronimoes", goals, players=TUNED, games=200)
    assert found.tables["best"]["wording"][0] == "Takes from each slot: at least 20%"
    assert "at worst (takes from the 5th slot (price 3))" in found.sentences[2]


def test_a_grid_too_large_is_refused_with_its_estimated_time():
    message = refusal("sweep", "all-fives", "--vary", "target=0..1000", "--vary", "rounding=1..10")
    assert "10,010 variants, and its estimated time is" in message
    assert "days" in refusal("sweep", "euronimoes", "--vary", "bomb_points=0..20", "--games", "5e9")
    Path("huge.toml").write_text('[space]\nmarket_prices = {length=8, from=-9, to=9}\n[goals]\nties = "<= 1%"')
    assert "16,983,563,041 variants" in refusal("tune", "euronimoes", "--goals", "huge.toml")


def test_a_planted_best_setting_is_found_and_its_rule_file_loads():
    # Chips are only points here, worth 5 each, so only equal chips bring the seats within half a chip.
    goals = {"space": {"start_chips": [[chips, 7] for chips in range(21)]}, "goals": {"lead_gap": "<= 2.5"}}
    settings = FIXED_CHIPS | {"chip_points": 5}
    found = dominolab.tune("euronimoes", goals, players=GREEDY, games=2000, settings=settings, out="lab")
    assert found.details["met"] and found.details["best"] == {"start_chips": (7, 7)}
    assert found.tables["candidates"]["deals"].nunique() > 1
    rules = json_of("rules", "euronimoes", "--rules", "lab/best.toml")["rules"]
    assert (rules["start_chips"], rules["chip_points"]) == ([7, 7], 5)


def test_the_smallest_change_that_meets_the_goals_wins():
    goals = {"space": {"hand_size": {"from": 1, "to": 14}}, "goals": {"length": "<= base - 1.5"}}
    found = dominolab.tune("all-fives", goals, rules="block", players="random,random", games=3000)
    lengths = {
        size: dominolab.simulate("all-fives", rules="block", players="random,random", settings={"hand_size": size})[
            "turns"
        ].mean()
        for size in (6, 7)
    }
    assert lengths[7] - lengths[6] > 1.5
    assert found.details["best"] == {"hand_size": 6}


def test_tune_says_so_when_nothing_meets_the_goals():
    Path("goals.toml").write_text('[Space]\nHand-Size = 2/3/20\n[Goals]\nskill_depth = at least 99 %\nties = "<= 50%"')
    result = json_of("tune", "all-fives", "--goals", "goals.toml", "--players", TUNED, "--games", 500)
    assert not result["met"]
    assert result["sentences"][0].startswith("With two tuned players: Nothing meets the goals")
    assert "Left out because their settings contradict each other: 1." in result["sentences"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[goals]\nties = "<= 1%"', "[space] section with at least one line: the settings to search, as in"),
        ('[space]\nhand_size = [2]\n[goals]\nseat_gapp = "<= 1%"', "Did you mean 'seat_gap'"),
        ('[space]\nhand_size = [2]\n[goals]\nseat_gap = "<= 1"', "percentage"),
        ('[space]\nhand_size = [2]\n[goals]\nlength = "<= 1%"', "not a share"),
        ("[space]\nhand_size = [2]\n[goals]\nties = 0.1", "should read like"),
        ('[space]\nhand_size = {from = 1, to = 99}\n[goals]\nties = "<= 1%"', "from 1 to 6"),
    ],
)
def test_bad_goal_files_are_refused(text, cause):
    Path("goals.toml").write_text(text)
    assert cause in refusal("tune", "euronimoes", "--goals", "goals.toml")


def test_a_rare_event_that_was_never_seen_does_not_meet_a_strict_goal():
    goals = {"space": {"rack_size": [8]}, "goals": {"jammed": "<= 0.01%"}}
    found = dominolab.tune("trominii", goals, players=GREEDY, games=50)
    assert (found.tables["best"]["value"][0], found.details["verdict"]) == (0, "too close to call")


def test_values_that_were_probably_meant_otherwise_are_refused():
    assert "slashes" in refusal("sweep", "euronimoes", "--vary", "bomb_points=3,5,10")
    assert "both set and varied" in refusal("sweep", "euronimoes", "--vary", "sets=1/2", "--set", "sets=2")
    with pytest.raises(dominolab.InputError, match="itself a list"):
        dominolab.tune("euronimoes", {"space": {"market_prices": [0, 1, 2]}, "goals": {"ties": "<= 5%"}})


def test_a_goal_may_name_any_column_of_the_table_of_games():
    options = {"players": GREEDY, "games": 2000}
    wishes = {"score_1": ">= base + 9.5", "win_share_*": ">= 10%", "draws_per_game": ">= 1", "draws": "<= 90%"}
    found = dominolab.tune("all-fives", {"space": {"start_points": "0,5/0,10/0,15"}, "goals": wishes}, **options)
    assert found.details["met"] and found.details["best"] == {"start_points": (0, 10)}
    run = dominolab.simulate("all-fives", settings=found.details["best"], **options)
    expected = [
        run["score_1"].mean(),
        run["win_share_0"].mean(),
        run["draws"].mean(),
        run["draws"].sum() / run["turns"].sum(),
    ]
    assert list(found.tables["best"]["value"]) == pytest.approx(expected, rel=0.08)
    assert found.tables["best"]["wording"][0] == "The second seat's mean score: at least 9.5 higher than now"


@pytest.mark.parametrize("starts", [[0] * 20_000, range(9000)], ids=["repeated", "all different"])
def test_a_flood_of_ranges_is_refused_without_being_expanded(starts):
    goals = {"space": {"target": "/".join(f"{start}..9999" for start in starts)}, "goals": {"ties": "<= 5%"}}
    tracemalloc.start()
    try:
        with pytest.raises(dominolab.InputError, match=r"from 0 to 1000|the limit is 10,000"):
            dominolab.tune("all-fives", goals)
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()


def test_tuned_screens_and_maps_and_expert_judges():
    handicaps = [[points, 0] for points in range(0, 80, 10)]
    goals = {"space": {"start_points": handicaps}, "goals": {"score_0": ">= base + 35"}}
    found = dominolab.tune("all-fives", goals, games=60)
    assert found.tables["variants"]["played_by"].value_counts()["two expert players"] >= 6
    assert "two tuned players" in set(found.tables["variants"]["played_by"])
    assert "Tuned screened them. Expert judged the 6 finalists." in " ".join(found.sentences)


def test_tune_says_first_that_the_present_rules_meet_the_goals():
    goals = {"space": {"hand_size": [5, 6]}, "goals": {"ties": "<= 50%"}}
    found = dominolab.tune("all-fives", goals, players=GREEDY, games=200)
    assert "The present rules already meet every goal. Of the variants, hand_size=6 meets them" in found.sentences[0]


def test_a_handicap_for_a_match_allows_for_the_race_to_the_target():
    goals = {"space": {"start_points": "auto"}, "goals": {"seat_gap": "<= 4%"}}
    found = dominolab.tune("all-fives", goals, rules="classic", players=["greedy"] * 4, games=16_000)
    assert found.details["met"] and found.tables["best"]["present"][0] > 0.07
