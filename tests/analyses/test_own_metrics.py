"""Metrics of a designer's own."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import json_of, refusal

import dominolab
from dominolab.analyses.rule_lab.own_metrics import OwnMetric

pytestmark = pytest.mark.usefixtures("made_up", "without_charts")
GREEDY = {"players": "greedy,greedy", "games": 3000}


def margin(games):
    """How far apart the scores end."""
    return (games.score_0 - games.score_1).abs()


def test_a_metric_gets_the_paired_interval_of_its_values_and_a_verdict():
    Path("mine.py").write_text(
        "def margin(games):\n    print('noise')\n    return (games.score_0 - games.score_1).abs()"
    )
    asked = ("compare", "all-fives", "--set", "start_points=9,0", "--players", "greedy,greedy", "--games", 3000)
    result = json_of(*asked, "--metric", "mine.py:margin")
    before, after = (dominolab.simulate("all-fives", settings={"start_points": [n, 0]}, **GREEDY) for n in (0, 9))
    paired = margin(after) - margin(before)
    change = result["changes"]["margin"]
    assert change["mean"] == pytest.approx(paired.mean())
    assert change["high"] - change["mean"] == pytest.approx(1.96 * paired.sem(), rel=0.01)
    assert result["verdicts"]["margin"] == "rises" and "a rise in “margin”" in result["sentences"][0]


def test_each_kind_of_answer_is_measured_in_its_own_way():
    metrics = {
        "first wins": lambda games: games.score_0 > games.score_1,
        "winning lead": lambda games: margin(games).where(games.score_0 > games.score_1),
        "in any order": lambda games: margin(games).sort_values(),
        "tiny": lambda games: margin(games) / 1e6,
        "middle": lambda games: games.score_0.median(),
        "second score": lambda games: games.pop("score_1").to_numpy(),
        "margin": margin,
    }
    found = dominolab.compare("all-fives", settings={"start_points": [9, 0]}, metrics=metrics, **GREEDY)
    run = dominolab.simulate("all-fives", settings={"start_points": [9, 0]}, **GREEDY)
    rows = found.tables["changes"].set_index("metric")
    assert rows["unit"]["first_wins"] == "share" and rows["label"]["margin"] == "Margin (how far apart the scores end)"
    assert rows["variant"]["winning_lead"] == pytest.approx(margin(run)[run.score_0 > run.score_1].mean())
    assert found.details["changes"]["in_any_order"] == found.details["changes"]["margin"]
    assert rows["effect"]["tiny"] == rows["effect"]["margin"] != "not known yet"
    assert found.details["changes"]["middle"] == (9, 9, 9)
    assert rows["effect"]["second_score"] == "no change" and "“second score”" in found.sentences[1]


def test_the_interval_of_a_number_for_the_whole_table_is_as_wide_as_theory_says():
    games = pd.DataFrame({"x": np.random.default_rng(1).normal(0, 10, 2000)})
    _, low, high = OwnMetric("spread", lambda games: games.x.std()).measure(games).estimate()
    assert (high - low) / 2 == pytest.approx(1.96 * 10 / np.sqrt(2 * 2000), rel=0.15)


@pytest.mark.parametrize("extreme", [np.max, np.min])
def test_the_interval_of_an_extreme_covers_how_it_varies_between_runs(extreme):
    runs = np.rint(np.random.default_rng(1).normal(0, 3, (500, 2000)))
    metric = OwnMetric("extreme", lambda games: extreme(games.x.to_numpy()))
    errors = [metric.measure(pd.DataFrame({"x": run})).means[0].standard_error for run in runs[:4]]
    assert all(0.9 < error / extreme(runs, axis=1).std() < 1.6 for error in errors)
    assert metric.measure(pd.DataFrame({"x": runs[0].clip(-2, 2)})).means[0].standard_error == 0


def test_a_metric_has_a_place_in_sweeps_and_goals(made_up):
    made_up.edge = lambda rules, seats: [5 * rules.hand_size, 0]
    swept = dominolab.sweep("euronimoes", {"hand_size": [1, 4]}, metrics=[margin], **GREEDY)
    assert any(each.startswith("Margin (how far apart the scores end): from 12 at") for each in swept.sentences)
    goals = {"space": {"hand_size": [1, 2, 3, 4]}, "goals": {"margin": "<= base - 4"}}
    found = dominolab.tune("euronimoes", goals, metrics=margin, **GREEDY)
    assert found.details["met"] and found.details["best"] == {"hand_size": 1}
    with pytest.raises(dominolab.InputError, match="give --metric"):
        dominolab.tune("euronimoes", goals, **GREEDY)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def mine(games):\n    return games.scor_0", "mine.py, line 2: AttributeError"),
        ("def mine(games):\n    return games['x']", "The columns of the table of games are index, turns"),
        ("def mine(games):\n    raise SystemExit", "mine failed"),
        ("def mine():\n    return 1", "takes 0 positional arguments"),
        ("def mine(games):\n    games.turns", "gave None"),
        ("def mine(games):\n    return 'long'", "gave 'long'"),
        ("def mine(games):\n    return games.turns.astype(str)", "values such as '10'"),
        ("def mine(games):\n    return games", "gave a DataFrame"),
        ("def mine(games):\n    return games.turns[:5]", "5 values for 50 games"),
        ("def mine(games):\n    return games.turns / 0", "infinity for game 0"),
        ("def mine(games):\n    return games.turns.where(games.turns < 0)", "no number for any"),
        ("def mine(games):\n    return float('nan')", "gave nan"),
        ("def mien(games):\n    return 1", "Did you mean 'mien'"),
        ("def mine(games:", "mine.py, line 1: SyntaxError"),
    ],
)
def test_a_function_that_fails_or_gives_nonsense_is_refused_in_plain_words(code, cause):
    Path("mine.py").write_text(code)
    assert cause in refusal(
        "compare", "all-fives", "--metric", "mine.py:mine", "--players", "greedy", "--seats", 2, "--games", 50
    )
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("metrics", "cause"),
    [
        ({"ties": margin}, "already the name"),
        ([margin, margin], "twice"),
        (lambda games: 1, "def"),
        ("mine.py", "one file"),
    ],
)
def test_a_metric_needs_a_name_of_its_own(metrics, cause):
    with pytest.raises(dominolab.InputError, match=cause):
        dominolab.compare("all-fives", metrics=metrics, **GREEDY)
