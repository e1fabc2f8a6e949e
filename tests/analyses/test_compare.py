import re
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


def test_a_change_that_only_shifts_the_scores_is_not_called_nothing_at_all():
    found = dominolab.compare("all-fives", settings={"start_points": 5}, players=GREEDY, games=100)
    assert "makes no difference that players would notice" in found.sentences[0]
