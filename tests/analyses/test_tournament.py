import re

import numpy as np
import pytest
from support import covers, json_of, question, refusal

import dominolab
from dominolab.analyses.stats.outcomes import challenger_share


def test_each_pair_appears_once_in_the_order_given():
    result = json_of(
        "tournament", "all-fives", "--players", "random,tuned,greedy", "--games", 2000, "--out", "page.html"
    )
    pairs = [(matchup["a"], matchup["b"], matchup["win_share"]["mean"] > 0.5) for matchup in result["matchups"]]
    assert pairs == [("random", "tuned", False), ("random", "greedy", False), ("tuned", "greedy", True)]
    assert [row["strategy"] for row in result["ratings"]] == ["tuned", "greedy", "random"]
    assert result["sentences"][0].startswith("tuned is the strongest")


def test_a_tournament_says_where_the_winner_gains():
    found = dominolab.tournament("euronimoes", players="stacker,greedy", games=1000)
    by_source, by_stage = (found.tables[name]["points"] for name in ("edge_by_source", "edge_by_stage"))
    runs = [dominolab.simulate("euronimoes", players=it, games=1000) for it in ("stacker,greedy", "greedy,stacker")]
    lead = (runs[0]["score_1"] - runs[0]["score_0"] + runs[1]["score_0"] - runs[1]["score_1"]).mean() / 2
    assert by_source.sum() == pytest.approx(lead) == by_stage.sum()
    assert "gains most from stacking" in found.sentences[1] and "its play differs most in" in found.sentences[1]


def test_a_gain_that_is_larger_than_the_lead_comes_with_what_is_given_back():
    found = dominolab.tournament("all-fives", players="tuned,greedy", games=1000)
    points = found.tables["edge_by_source"].set_index("source")["points"]
    assert points.max() > points.sum() and f"gives back most on {points.idxmin()} (" in found.sentences[1]


def test_the_interval_is_over_deals_with_the_seats_rotated():
    options = {"games": 3000, "seed": 4}
    first = dominolab.simulate("trominii", players="greedy,blocker", **options)["win_share_0"]
    second = dominolab.simulate("trominii", players="blocker,greedy", **options)["win_share_1"]
    (matchup,) = dominolab.tournament("trominii", players="greedy,blocker", **options).details["matchups"]
    paired = (first + second) / 2
    mean, low, high = matchup["win_share"]
    assert mean == pytest.approx(paired.mean())
    assert (high - low) / 2 == pytest.approx(1.96 * paired.sem(), rel=0.01)
    assert matchup["pairing_gain"] == pytest.approx((first.var() + second.var()) / 4 / paired.var())


@pytest.mark.slow
def test_95_percent_intervals_cover_a_known_answer_about_95_times_in_100(lab):
    # Noise makes random use other random numbers, and no other choices: the true share is a half.
    asked = question("all-fives", "random,random:noise=0.5")
    setups, covered = asked.challenges(*asked.players), 0
    for seed in range(400):
        _, low, high = challenger_share(lab.play(setups, seed, 200)).share(200)
        covered += low <= 0.5 <= high
    assert 365 <= covered <= 393


@pytest.mark.parametrize(("seats", "settings", "even"), [(3, {}, 1 / 3), (4, {}, 1 / 4), (4, {"teams": True}, 1 / 2)])
def test_a_challenger_as_good_as_its_field_wins_an_even_share(seats, settings, even):
    found = dominolab.tournament("all-fives", players="random,random:noise=0.5", seats=seats, settings=settings)
    assert covers(found.details["matchups"][0]["win_share"], even)
    assert set(found.tables["matchups"]["verdict"]) == {"no clear difference"}
    assert "does not clearly beat" in found.sentences[0]


def test_with_three_sides_the_stronger_is_the_one_that_does_better_alone(made_up, monkeypatch):
    def results(task, usual=made_up.results):
        names = task.setup.names
        alone = [{"greedy": -2, "random": -8}[name] * (names.count(name) == 1) for name in names]
        made_up.edge = lambda rules, seats: alone
        return usual(task)

    monkeypatch.setattr(made_up, "results", results)
    monkeypatch.setattr("dominolab.analyses.lab.Lab.turns", lambda *arguments: ())
    found = dominolab.tournament("all-fives", players="random,greedy", seats=3, games=2000)
    assert re.fullmatch(
        r"greedy is the strongest of these: it clearly beats every other, and wins 2\d\.\d% against a field of random "
        r"\(33.3% is even\), where random wins 1\d\.\d% against a field of greedy\.",
        found.sentences[0],
    )
    assert list(found.tables["matchups"]["verdict"]) == ["greedy is stronger"] * 2


def test_precision_sizes_the_run():
    found = dominolab.tournament("all-fives", players="greedy,blocker,random", precision="0.5%")
    reach = np.array([(high - low) / 2 for _, low, high in (m["win_share"] for m in found.details["matchups"])])
    assert 0.0035 < reach.max() <= 0.005


def test_bad_tournaments_are_refused():
    assert "2 to 20 strategies" in refusal("tournament", "all-fives", "--players", "greedy")
    assert "not both" in refusal("tournament", "all-fives", "--precision", "1%", "--games", 5)
    assert "0.5%" in refusal("tournament", "all-fives", "--precision", "0.5")
    assert "2 to 4 players" in refusal("tournament", "all-fives", "--seats", 5)


@pytest.mark.slow
def test_training_improves_on_plain_points_and_saves_weights_that_load():
    arguments = ("train", "all-fives", "--from-scratch", "--games", "150k", "--seats", 3, "--set", "multiple=3")
    result = json_of(*arguments, "--out", "fitted.toml")
    assert result["improved"] and result["against_start"]["low"] > 0.36
    assert json_of(*arguments, "--jobs", 1)["weights"] == result["weights"]
    found = dominolab.tournament("all-fives", players="fitted.toml,greedy", seats=3, settings={"multiple": 3})
    assert covers(result["headline"], found.details["matchups"][0]["win_share"].mean, widths=3)
