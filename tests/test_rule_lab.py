import re
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from support import EXAMPLES, GAME_NAMES, invoke, json_of, question, refusal

import dominolab
from dominolab.analyses.rule_lab import skill
from dominolab.analyses.stats.estimates import Estimate, Mean
from dominolab.analyses.stats.units import SHARE, rounded
from dominolab.analyses.training import weights
from dominolab.reports.words.rule_lab.labels import metric_labels
from dominolab.sim.inputs.settings import show_settings

GREEDY, TUNED = "greedy,greedy", "tuned,tuned"
FIXED_CHIPS = {"market_prices": [0, 0], "pile_chips": 0, "max_chips": 20, "starter": "lot"}


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_variant_equal_to_the_base_shows_exactly_no_change(game):
    found = dominolab.compare(game, games=100)
    assert set(found.details["changes"].values()) == {(0, 0, 0)}
    assert set(found.details["verdicts"].values()) == {"no change"}


def test_a_known_change_is_measured_exactly():
    result = json_of("compare", "euronimoes", "--set", "tie_break=shared", "--players", GREEDY, "--games", 3000)
    ties = dominolab.simulate("euronimoes", games=3000)["tie"].mean()
    assert result["changes"]["first_seat_win_share"]["mean"] == pytest.approx(ties / 2)
    assert (result["verdicts"]["first_seat_win_share"], result["verdicts"]["length"]) == ("rises", "no change")
    assert result["sentences"][0].startswith("With two greedy players: Changing tie_break")
    assert not result["retrained"]


def test_the_base_can_be_other_rules_and_the_market_another_size():
    found = dominolab.compare("all-fives", base="block", settings={"hand_size": 5}, players=GREEDY, games=2000)
    assert "Changing hand_size from 7 to 5 gives" in found.sentences[0]
    assert found.details["verdicts"]["length"] == "falls"
    found = dominolab.compare("euronimoes", settings={"market_prices": "0,1"}, players=GREEDY, games=100)
    rows = found.tables["changes"]
    assert list(rows[rows["verdict"] == "not comparable"]["metric"]) == ["slot_2", "slot_3", "slot_4"]
    labels = rows.set_index("metric")["label"]  # a price that changes is in no label
    assert (labels["slot_0"], labels["slot_2"]) == ("Takes from the 1st slot", "Takes from the 3rd slot (price 1)")


def test_tuned_is_fitted_to_the_variant_if_asked():
    options = {"settings": {"multiple": 0, "rounding": 1}, "players": TUNED, "games": 5000}
    habit, fitted = (dominolab.compare("all-fives", retrain=retrain, **options) for retrain in (None, True))
    depths = [found.tables["changes"].set_index("metric")["variant"]["skill_depth"] for found in (habit, fitted)]
    assert depths[1] > depths[0] + 0.01
    assert (habit.details["adapted"], fitted.details["adapted"]) == (False, True)
    assert habit.sentences[-1].startswith("Tuned keeps") and "plays better for it" in fitted.sentences[-1]


def test_a_fit_that_is_not_clearly_better_is_dropped(lab, monkeypatch):
    unclear = Estimate(0.505, 0.495, 0.515)
    monkeypatch.setattr(weights, "train", lambda *_: weights.Training({"points": 1.0}, True, unclear, unclear, 2000))
    asked = question("euronimoes", TUNED, bomb_points=10)
    fitted, is_kept = weights.with_tuned_refitted(lab, asked)
    assert not is_kept and fitted.players[0].weights == weights.shipped_weights(asked.game, 2)


def test_a_stored_fit_is_not_used_for_another_start_or_trainer(monkeypatch):
    def fits():
        dominolab.compare("all-fives", settings={"hand_size": 6}, players=TUNED, games=30, retrain=True, out="kept")
        return len(list(Path("kept/fitted").iterdir()))

    assert (fits(), fits()) == (2, 2)
    monkeypatch.setattr(weights, "FIT_VERSION", 99)
    assert fits() == 4
    monkeypatch.setattr(weights, "shipped_weights", lambda *_: {"points": 1.0})
    assert fits() == 6


def test_the_rating_for_skill_has_no_ceiling():
    ratings = [skill.rating(Mean(share, np.zeros(2)), 0.5, 10**6).value for share in (0.5, 0.9, 0.99, 0.999)]
    assert ratings == pytest.approx([0, 382, 798, 1200], abs=1)


def test_a_rule_that_nobody_can_react_to_leaves_the_reward_for_skill_as_it_is():
    found = dominolab.compare("all-fives", settings={"start_points": [50, 50]}, players=TUNED, games=500)
    assert found.details["verdicts"]["skill_rating"] == "no change"


def test_wins_that_move_to_another_seat_are_told_though_the_gap_stays():
    Path("behind.toml").write_text("start_points = [0, 5]")
    options = {"players": GREEDY, "games": 4000, "base": "behind.toml"}
    found = dominolab.compare("all-fives", settings={"start_points": [5, 0]}, **options)
    assert found.details["verdicts"]["seat_gap"] == "no clear difference"
    assert "more wins for the first player (57%, was 44%)" in found.sentences[0]
    assert "fairness" not in found.sentences[1]


def test_compare_plays_to_a_precision_and_says_what_would_settle_an_open_verdict():
    options = {"settings": {"hand_size": 6}, "players": GREEDY}
    precise = dominolab.compare("all-fives", precision="1%", **options)
    _, low, high = precise.headline
    assert 0.008 < (high - low) / 2 <= 0.01
    rough = dominolab.compare("all-fives", games=200, **options)
    games = int(re.search(r"use --games (\d+)", rough.sentences[1])[1])
    assert "Not known" not in dominolab.compare("all-fives", games=games, **options).sentences[1]
    assert "not both" in refusal("compare", "all-fives", "--precision", "1%", "--games", 100)


def test_a_change_within_a_preset_points_to_base():
    options = {"settings": {"spinner": False}, "players": GREEDY, "games": 40}
    mixed, meant = (dominolab.compare("all-fives", **{name: "classic"}, **options) for name in ("rules", "base"))
    assert "a match against a single hand" in mixed.sentences[1] and "--base classic" in mixed.sentences[1]
    assert "--base" not in " ".join(meant.sentences)


def test_a_gap_in_points_is_judged_against_the_spread_of_scores():
    Path("ahead.toml").write_text("start_points = [20, 0]")

    def verdict(head_start):
        settings = {"start_points": [head_start, 0]}
        found = dominolab.compare("all-fives", base="ahead.toml", settings=settings, players=GREEDY, games=200)
        return found.tables["changes"].set_index("metric")["effect"]["lead_gap"]

    assert (verdict(21), verdict(23)) == ("too small to matter", "a little higher")


def test_skill_names_the_level_share_at_a_larger_table():
    assert "33% is level" in metric_labels([question("all-fives", ["greedy"] * 3)])["skill_depth"].text


def test_a_sweep_says_what_to_choose_and_keeps_the_present_rules_as_its_own():
    Path("unfair.toml").write_text("start_points = [40, 0]")
    vary, options = {"start_points": "80,0/40,0/0,0"}, {"players": GREEDY, "games": 2000}
    found = dominolab.sweep("all-fives", vary, rules="unfair.toml", **options)
    assert "Choose start_points=0,0. Against the present rules, on fresh deals, it gives fairer" in found.sentences[0]
    assert found.details["choice"] == found.details["fairest"] == {"start_points": (0, 0)}
    assert found.question.rules.by_seat("start_points", 2)[0] == 40
    assert "Keep the present rules (start_points=0,0)" in dominolab.sweep("all-fives", vary, **options).sentences[0]


def test_a_goal_on_every_slot_says_so_and_names_the_worst():
    goals = {"space": {"max_chips": [5]}, "goals": {"slot_*": ">= 20%"}}
    found = dominolab.tune("euronimoes", goals, players=TUNED, games=200)
    assert found.tables["best"]["wording"][0] == "Takes from each slot: at least 20%"
    assert "at worst (takes from the 5th slot (price 3))" in found.sentences[2]


def test_a_sweep_gives_a_tidy_table_that_agrees_with_plain_runs():
    arguments = ("--vary", "start_chips=0..2", "--vary", "market_prices=-1,0,1/0,0,1,1,2", "--players", GREEDY)
    rows = json_of("sweep", "euronimoes", *arguments, "--games", 200)["tables"]["sweep"]
    shares = {
        (row["start_chips"], row["market_prices"]): row["value"]
        for row in rows
        if row["metric"] == "first_seat_win_share"
    }
    run = dominolab.simulate("euronimoes", games=200, settings={"start_chips": 1, "market_prices": "-1,0,1"})
    assert len(shares) == 6
    assert shares[1, "-1,0,1"] == pytest.approx(run["win_share_0"].mean())


def test_a_grid_too_large_is_refused_with_its_estimated_time():
    message = refusal("sweep", "all-fives", "--vary", "target=0..1000", "--vary", "rounding=1..10")
    assert "10,010 variants, and its estimated time is" in message
    assert "days" in refusal("sweep", "euronimoes", "--vary", "bomb_points=0..20", "--games", "5e9")
    Path("huge.toml").write_text('[space]\nmarket_prices = {length=8, from=-9, to=9}\n[goals]\nties = "<= 1%"')
    assert "16,983,563,041 variants" in refusal("tune", "euronimoes", "--goals", "huge.toml")


def test_a_sweep_with_a_contradiction_is_refused_whole():
    assert "max_chips" in refusal("sweep", "euronimoes", "--vary", "start_chips=2/5")
    assert "one or two settings" in refusal("sweep", "euronimoes")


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
        ('[goals]\nties = "<= 1%"', "[space]"),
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


def test_a_sweep_names_what_varies_even_if_a_variant_cannot_measure_it():
    found = dominolab.sweep("all-fives", {"multiple": "0/1/10"}, players=GREEDY, games=500)
    assert any(sentence.startswith("Half-time leaders who lose: from") for sentence in found.sentences)
    ranges = [re.findall(r"at multiple=(\d+)", sentence) for sentence in found.sentences]
    assert all(ends == sorted(ends, key=int) for ends in ranges)
    still = dominolab.sweep("all-fives", {"spinner": "true/false"}, players=GREEDY, games=10)
    assert "too few deals" in still.sentences[0]


def test_metrics_that_teams_redefine_or_that_cannot_be_measured_get_no_verdict():
    teams = dominolab.compare("all-fives", settings={"teams": True}, players=["greedy"] * 4, games=200)
    assert "skill_depth" not in teams.details["changes"] and "length" in teams.details["changes"]
    alone = dominolab.simulate("all-fives", players=["greedy"] * 4, games=200)
    wins, score = ((alone[f"{name}_0"] + alone[f"{name}_2"]).mean() for name in ("win_share", "score"))
    seats = teams.tables["seats"]
    assert list(seats["side"]) == ["first and third players", "second and fourth players"]
    assert (seats["base_share"][0], seats["base_score"][0]) == pytest.approx((wins, score))
    assert (seats["base_share"].sum(), seats["variant_share"].sum()) == pytest.approx((1, 1))
    as_team = seats["variant_share"][0]
    assert f"together won {rounded(wins, SHARE)}; as a team they win {rounded(as_team, SHARE)}" in teams.sentences[0]
    assert "spread" not in " ".join(teams.sentences)
    plain = invoke("simulate", "all-fives", "--set", "teams=true", "--games", 200).stdout
    assert f"seats 0 and 2 win {rounded(as_team, SHARE, 1)}" in plain
    scoreless = dominolab.compare("all-fives", settings={"multiple": 0}, players=GREEDY, games=200)
    assert scoreless.details["verdicts"]["comebacks"] == "not measurable"


def test_a_rare_event_that_was_never_seen_does_not_meet_a_strict_goal():
    goals = {"space": {"rack_size": [8]}, "goals": {"jammed": "<= 0.01%"}}
    found = dominolab.tune("trominii", goals, players=GREEDY, games=50)
    assert (found.tables["best"]["value"][0], found.details["verdict"]) == (0, "too close to call")


def test_values_that_were_probably_meant_otherwise_are_refused():
    assert "slashes" in refusal("sweep", "euronimoes", "--vary", "bomb_points=3,5,10")
    assert "both set and varied" in refusal("sweep", "euronimoes", "--vary", "sets=1/2", "--set", "sets=2")
    with pytest.raises(dominolab.InputError, match="itself a list"):
        dominolab.tune("euronimoes", {"space": {"market_prices": [0, 1, 2]}, "goals": {"ties": "<= 5%"}})


def test_compare_leads_with_what_got_worse_and_shows_every_seat():
    options = {"players": ["greedy"] * 3, "games": 4000}
    found = dominolab.compare("all-fives", settings={"start_points": [15, 0, 0]}, **options)
    before, after = (dominolab.simulate("all-fives", settings={"start_points": [n, 0, 0]}, **options) for n in (0, 15))
    moved = f"from {before['win_share_0'].mean():.0%} to {after['win_share_0'].mean():.0%}"
    assert f"gives less fair seats (the best seat's wins go {moved})" in found.sentences[0]
    assert "Worse: less fair seats" in found.sentences[1]
    seats = found.tables["seats"]
    assert list(seats["score_change"]) == [15, 0, 0]
    assert list(seats["variant_share"]) == pytest.approx([after[f"win_share_{seat}"].mean() for seat in range(3)])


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


def test_a_long_sweep_still_shows_the_present_rules_and_the_choice():
    Path("unfair.toml").write_text("start_points = [-40, 0]")
    vary = {"start_points": [[-points, 0] for points in range(90, -5, -1)]}
    found = dominolab.sweep("all-fives", vary, players=GREEDY, games=300, rules="unfair.toml", out="sweep.html")
    marked = found.tables["variants"].query("mark != ''").set_index("mark")["variant"]
    by_tag = {tag: rules for mark, rules in marked.items() for tag in mark.split(" and ")}
    assert by_tag == {"now": "start_points=-40,0", "choose this": show_settings(found.details["choice"])}
    assert len(found.tables["variants"]) == 95
    page = found.page.read_text()
    assert all(f"{rules} <mark>{mark}</mark>" in page for mark, rules in marked.items())
    assert "more rows are in the CSV file" in page


def test_a_range_that_runs_backwards_is_refused():
    assert "9..2 runs backwards" in refusal("sweep", "euronimoes", "--vary", "start_chips=0..3/9..2")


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


def test_a_sweep_of_endless_games_is_refused_before_one_ends():
    slow = ("--players", "search:budget=100000,greedy", "--set", "target=1000")
    assert "estimated time" in refusal("sweep", "all-fives", "--vary", "hand_size=5..7", *slow, "--jobs", 2)


def test_one_game_gets_the_same_verdicts_whether_its_rule_pays_as_it_goes_or_at_the_end():
    Path("mine.py").write_text(
        "from dominolab import rule\n"
        "@rule('euronimoes', 'points')\n"
        "def high_now(move, view):\n"
        "    made = sum(run.high - run.low for run in move.runs if not run.is_bomb)\n"
        "    return made - sum(run.high - run.low for run in move.runs_before if not run.is_bomb)\n"
    )
    as_it_goes, at_the_end = (
        dominolab.compare("euronimoes", custom=[rule], players="random,random", games=300).details["changes"]
        for rule in ("mine.py:high_now", f"{EXAMPLES}/custom/euronimoes.py:high_runs")
    )
    of_other_players = {"skill_rating", "skill_depth"}  # greedy stands in for random there, and sees only points
    assert as_it_goes.keys() == at_the_end.keys()
    assert all(as_it_goes[key] == at_the_end[key] for key in as_it_goes.keys() - of_other_players)


def test_figures_for_a_whole_match_say_so():
    threes = [f"{EXAMPLES}/custom/all_fives.py:threes"]
    found = dominolab.compare("all-fives", base="classic", custom=threes, players=GREEDY, games=100)
    assert "times in an average match." in " ".join(found.sentences)
    assert "Turns in a game (a whole match)" in set(found.tables["changes"]["label"])


def test_the_lab_says_how_often_a_custom_rule_took_effect():
    options = {"players": GREEDY, "games": 300, "custom": [f"{EXAMPLES}/custom/euronimoes.py:long_runs"]}

    def times(length):
        run = dominolab.simulate("euronimoes", settings={"long_runs.length": length}, **options)
        return run["rule_long_runs_effects"].mean()

    often = f"long_runs took effect {times(4):.1f} times in an average game."
    assert often in dominolab.compare("euronimoes", settings={"long_runs.length": 4}, **options).sentences
    idle = dominolab.compare("euronimoes", settings={"long_runs.length": 99}, **options)
    assert "long_runs never took effect in these games." in idle.sentences
    assert "Adding long_runs (length=99; points=2) changes nothing" in idle.sentences[0]
    swept = dominolab.sweep("euronimoes", {"long_runs.length": [4, 99]}, **options)
    assert often.replace("effect", "effect 0 to") in swept.sentences
    assert (
        " ".join(swept.sentences).count("took effect") == 1
        and list(swept.tables["variants"]["mark"])[2] == "as written"
    )
    assert list(swept.tables["variants"]["rule_long_runs"][:2]) == pytest.approx([times(4), 0])
    goals = {"space": {"long_runs.length": [4, 99]}, "goals": {"rule_long_runs": ">= 0.5"}}
    tuned = dominolab.tune("euronimoes", goals, **options)
    assert tuned.details["best"] == {"long_runs.length": 4} and "long_runs took effect" in " ".join(tuned.sentences)


def test_tuned_screens_and_maps_and_expert_judges():
    handicaps = [[points, 0] for points in range(0, 80, 10)]
    goals = {"space": {"start_points": handicaps}, "goals": {"score_0": ">= base + 35"}}
    found = dominolab.tune("all-fives", goals, games=60)
    assert found.tables["variants"]["played_by"].value_counts()["two expert players"] >= 6
    assert "two tuned players" in set(found.tables["variants"]["played_by"])
    assert "Tuned screened them. Expert judged the 6 finalists." in " ".join(found.sentences)


def test_tuned_screens_only_a_large_sweep_and_supplies_none_of_its_sentences():
    def swept(count):
        return dominolab.sweep("all-fives", {"start_points": [[20 * n, 0] for n in range(count)]}, games=60)

    assert set(swept(3).tables["sweep"]["played_by"]) == {"two expert players"}
    large = swept(12)
    judged = large.tables["variants"]
    assert set(judged["played_by"]) == {"two expert players"} and len(large.tables["screening"]) == 12
    named = set(re.findall(r"start_points=\d+,0", " ".join(large.sentences)))
    assert len(named) > 1 and named <= set(judged["variant"]) and len(judged) < 12
