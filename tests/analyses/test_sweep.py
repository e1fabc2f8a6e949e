import re
from pathlib import Path

import pytest
from support import json_of, refusal

import dominolab
from dominolab.sim.inputs.settings import show_settings

GREEDY, TUNED = "greedy,greedy", "tuned,tuned"
FIXED_CHIPS = {"market_prices": [0, 0], "pile_chips": 0, "max_chips": 20, "starter": "lot"}


def test_a_sweep_says_what_to_choose_and_keeps_the_present_rules_as_its_own():
    Path("unfair.toml").write_text("start_points = [40, 0]")
    vary, options = {"start_points": "80,0/40,0/0,0"}, {"players": GREEDY, "games": 2000}
    found = dominolab.sweep("all-fives", vary, rules="unfair.toml", **options)
    assert "Choose start_points=0,0. Against the present rules, on fresh deals, it gives fairer" in found.sentences[0]
    assert found.details["choice"] == found.details["fairest"] == {"start_points": (0, 0)}
    assert found.question.rules.by_seat("start_points", 2)[0] == 40
    assert "Keep the present rules (start_points=0,0)" in dominolab.sweep("all-fives", vary, **options).sentences[0]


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


def test_a_sweep_with_a_contradiction_is_refused_whole():
    assert "max_chips" in refusal("sweep", "euronimoes", "--vary", "start_chips=2/5")
    assert "one or two settings" in refusal("sweep", "euronimoes")


def test_a_sweep_names_what_varies_even_if_a_variant_cannot_measure_it():
    found = dominolab.sweep("all-fives", {"multiple": "0/1/10"}, players=GREEDY, games=500)
    assert any(sentence.startswith("Half-time leaders who lose: from") for sentence in found.sentences)
    ranges = [re.findall(r"at multiple=(\d+)", sentence) for sentence in found.sentences]
    assert all(ends == sorted(ends, key=int) for ends in ranges)
    still = dominolab.sweep("all-fives", {"spinner": "true/false"}, players=GREEDY, games=10)
    assert "too few deals" in still.sentences[0]


@pytest.mark.slow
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


def test_a_sweep_of_endless_games_is_refused_before_one_ends():
    slow = ("--players", "search:budget=100000,greedy", "--set", "target=1000")
    assert "estimated time" in refusal("sweep", "all-fives", "--vary", "hand_size=5..7", *slow, "--jobs", 2)


def test_tuned_screens_only_a_large_sweep_and_supplies_none_of_its_sentences():
    def swept(count):
        return dominolab.sweep("all-fives", {"start_points": [[20 * n, 0] for n in range(count)]}, games=60)

    assert set(swept(3).tables["sweep"]["played_by"]) == {"two expert players"}
    large = swept(12)
    judged = large.tables["variants"]
    assert set(judged["played_by"]) == {"two expert players"} and len(large.tables["screening"]) == 12
    named = set(re.findall(r"start_points=\d+,0", " ".join(large.sentences)))
    assert len(named) > 1 and named <= set(judged["variant"]) and len(judged) < 12


def test_one_extreme_variant_does_not_settle_the_choice_among_the_others():
    found = dominolab.sweep("all-fives", {"start_points": "0,0/1,0/99,0"}, players=GREEDY, games=100)
    assert "would settle it" in found.sentences[1]
