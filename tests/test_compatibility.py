"""What users stored with a release must always open, and a seed must always give the same games.

The files in data/format-1 stand for users' own. They are never written again; a new format gets a new folder.
Under a later rules version they must still open, though their games could no longer be extended or played again.
"""

import hashlib
import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from support import json_of

import dominolab
from dominolab.reports.replay import replay_page, replay_text
from dominolab.sim.games.register import GAMES

DATA = Path(__file__).with_name("data")
FORMAT_1 = DATA / "format-1"
GOLDEN = json.loads((DATA / "golden.json").read_text())


def test_a_format_1_run_opens_whole():
    run = dominolab.load(FORMAT_1 / "run")
    assert list(run["index"]) == list(range(300))
    assert (run["score_0"].sum(), run["score_1"].sum(), run["win_share_0"].sum()) == (2092, 803, 92.0)
    assert (run.attrs["game"], run.attrs["seed"], run.attrs["rules"]["max_chips"]) == ("euronimoes", 7, 5)
    pd.testing.assert_frame_equal(pd.read_parquet(FORMAT_1 / "run"), run)
    assert "300 games" in Path(json_of("report", "--from", FORMAT_1 / "run")["page"]).read_text()


def test_a_format_1_run_is_extended():
    shutil.copytree(FORMAT_1 / "run", "run")
    options = {"players": "greedy,stacker", "seed": 7, "settings": {"max_chips": 5}, "games": 320}
    extended = dominolab.simulate("euronimoes", out="run", **options)
    assert extended.equals(dominolab.simulate("euronimoes", **options))
    assert len(list(Path("run").glob("part-*"))) == 3


def test_format_1_weights_rules_and_goals_are_read():
    players, rules = f"{FORMAT_1 / 'weights.toml'},greedy", FORMAT_1 / "rules.toml"
    result = json_of("simulate", "all-fives", "--players", players, "--rules", rules, "--games", 4000)
    assert (result["rules"]["hand_size"], result["rules"]["rounding"]) == (6, 1)
    assert result["seats"][0]["win_share"]["low"] > 0.6
    found = dominolab.tune("all-fives", FORMAT_1 / "goals.toml", players="greedy,greedy", games=500)
    assert found.details["best"] == {"hand_size": 6}


def test_a_format_1_record_is_shown_and_played_again():
    (record,) = json.loads((FORMAT_1 / "record.json").read_text())
    assert f"Final scores: {record['scores'][0]}, {record['scores'][1]}" in replay_text(record)
    assert "<svg" in replay_page([record])
    asked = {key: record[key] for key in ("players", "seed", "index")}
    (again,) = dominolab.replay(record["game"], settings=record["rules"], **asked)
    assert {key: again[key] for key in record} == record


def fingerprint(game, strategy):
    """A hash of some games, under every preset and at the smallest and largest tables."""
    games = 2 if strategy.startswith("search") else 200
    runs = [
        dominolab.simulate(game, players=[strategy] * seats, rules=preset, games=games, seed=2**63 + 5)
        for preset in GAMES[game].presets
        for seats in (GAMES[game].seats[0], GAMES[game].seats[-1])
    ]
    scores = [run.filter(regex="^(score_|turns)").to_numpy().tolist() for run in runs]
    return hashlib.sha256(json.dumps(scores).encode()).hexdigest()[:12]


@pytest.mark.parametrize("game", GAMES)
def test_a_seeds_games_change_only_with_the_rules_version(game):
    strategies = [name for name in json_of("strategies", game)["strategies"] if name != "search"]
    found = {name: fingerprint(game, name) for name in [*strategies, "tuned:noise=0.1", "search:budget=16"]}
    assert found == GOLDEN[game].get(str(GAMES[game].version)), (
        f"These games differ from those of rules version {GAMES[game].version}. If that is meant, raise the game's "
        f"version and add to golden.json: {json.dumps(found)}"
    )
