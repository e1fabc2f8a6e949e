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
from support import DATA, from_record, json_of

import dominolab
from dominolab.register import GAMES
from dominolab.reports.replay import replay_page, replay_text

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
    found = dominolab.tune("all-fives", FORMAT_1 / "goals.toml", players="greedy,greedy", games=4000)
    assert found.details["best"] == {"hand_size": 6}


def test_a_format_1_record_is_shown_and_played_again():
    (record,) = json.loads((FORMAT_1 / "record.json").read_text())
    assert f"Final scores: {record['scores'][0]}, {record['scores'][1]}" in replay_text(from_record(record))
    assert "<svg" in replay_page([from_record(record)])
    asked = {key: record[key] for key in ("players", "seed", "index")}
    (again,) = dominolab.replay(record["game"], settings=record["rules"], **asked)
    assert again["rules"].items() >= record["rules"].items()
    assert {key: again[key] for key in record} | {"rules": record["rules"]} == record


STORED = {
    "study": ("study luck all-fives --games {}", 40),
    "tournament": ("tournament all-fives --games {}", 30),
    "compare": ("compare all-fives --set hand_size=6 --retrain --games {}", 40),
}


def going_on(name, times=1):
    """The command that made a stored folder, at some multiple of its size. It names no players."""
    command, games = STORED[name]
    return [*command.format(games * times).split(), "--seed", 5, "--out", name]


def stored_parts(folder):
    return {path: path.read_bytes() for path in Path(folder).glob("games/*/part-*")}


@pytest.mark.parametrize("name", STORED)
def test_the_runs_inside_a_format_1_folder_open(name):
    runs = sorted((FORMAT_1 / name / "games").iterdir())
    assert len(runs) > 1
    for run in runs:
        games = dominolab.load(run)
        assert list(games["index"]) == list(range(games.attrs["games"]))


@pytest.mark.slow
@pytest.mark.parametrize("name", STORED)
def test_a_format_1_folder_resumes_and_is_extended_with_the_players_that_it_names(name):
    shutil.copytree(FORMAT_1 / name, name)
    manifest = json.loads(Path(name, "_manifest.json").read_text())
    before = stored_parts(name)
    whole = json_of(*going_on(name))
    assert manifest["strategies"][0]["name"] == whole["players"][0]
    assert (len(whole["tables"].get("equals", [])) > 1) == (name == "study"), "weaker players are still tried"

    kept, lost = sorted(before)[:1], sorted(before)[1:]
    for part in lost:
        part.unlink()
    assert json_of(*going_on(name)) == whole
    played_again = {path.parent for path in stored_parts(name)} & {path.parent for path in lost}
    assert played_again, "the stored games were not recognised as this command's"
    for folder in played_again:
        assert dominolab.load(folder).equals(dominolab.load(FORMAT_1 / folder))

    assert json_of(*going_on(name, times=2))["games"] == 2 * whole["games"]
    assert all(path.read_bytes() == before[path] for path in kept)
    if name != "compare":  # retraining grows with the games, so it plays with other weights
        assert any(len(dominolab.load(folder)) > len(dominolab.load(FORMAT_1 / folder)) for folder in played_again)
    assert json.loads(Path(name, "_manifest.json").read_text()) == manifest


def test_a_fit_stored_without_its_start_is_made_again_and_left_in_place():
    shutil.copytree(FORMAT_1 / "compare", "compare")
    stored = {path: path.read_bytes() for path in Path("compare/fitted").iterdir()}
    assert json_of(*going_on("compare"))["retrained"] and len(stored) == 2
    assert len(list(Path("compare/fitted").iterdir())) == 4
    assert all(path.read_bytes() == content for path, content in stored.items())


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
    strategies = [name for name in json_of("strategies", game)["strategies"] if name not in ("search", "expert")]
    found = {name: fingerprint(game, name) for name in [*strategies, "tuned:noise=0.1", "search:budget=16"]}
    assert found == GOLDEN[game].get(str(GAMES[game].version)), (
        f"These games differ from those of rules version {GAMES[game].version}. If that is meant, raise the game's "
        f"version, or search's if only its games differ, and put in golden.json: {json.dumps(found)}"
    )
