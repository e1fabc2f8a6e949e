"""What version 0.1.0 stored opens whole. A run that cannot be extended says why, and stays as it was.

Never make the files again: data/release-0.1.0/README.md says how they were made.
"""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from support import DATA, invoke, json_of, refusal

import dominolab

RELEASED = DATA / "release-0.1.0"
RUNS = sorted({part.parent for part in RELEASED.rglob("part-*.parquet")})
BLOCK = "all-fives --rules block --seed 5"
CAUGHT = "--with house.py:caught"
COMMANDS = {
    "network-run": f"simulate {BLOCK} --players network.npz,greedy",
    "expert-run": f"simulate {BLOCK} --players expert,greedy",
    "custom-run": f"simulate {BLOCK} --players expert,greedy {CAUGHT}",
    "study": f"study first-player {BLOCK} --players expert,expert {CAUGHT}",
    "compare": f"compare {BLOCK} --base block --players expert,expert {CAUGHT}",
    "compare-retrained": f"compare {BLOCK} --base block --players expert,expert {CAUGHT}"
    " --set caught.points=-20 --retrain",
}
WITH_A_CUSTOM_RULE = [name for name, command in COMMANDS.items() if CAUGHT in command]
MORE_GAMES = 64


@pytest.fixture
def copied(in_an_empty_folder):
    shutil.copytree(RELEASED, ".", dirs_exist_ok=True)


def extending(name):
    return [*COMMANDS[name].split(), "--games", MORE_GAMES, "--jobs", 1, "--out", name]


def contents(folder, pattern="*"):
    return {path: path.read_bytes() for path in Path(folder).rglob(pattern) if path.is_file()}


def refused_and_left_whole(name, arguments):
    before = contents(name)
    message = refusal(*arguments)
    assert contents(name) == before
    return message


def test_every_stored_run_opens_whole_without_its_rule_or_network():
    assert len(RUNS) == 24
    for folder in RUNS:
        manifest = json.loads((folder / "_manifest.json").read_text())
        run = dominolab.load(folder)
        assert list(run["index"]) == list(range(manifest["games"]))
        assert run.attrs == manifest
        pd.testing.assert_frame_equal(run, pd.read_parquet(folder))


@pytest.mark.parametrize("name", ["network-run", "expert-run", "custom-run"])
def test_a_stored_run_is_drawn_without_its_rule_or_network(name):
    assert "20 games" in Path(json_of("report", "--from", RELEASED / name)["page"]).read_text()


@pytest.mark.usefixtures("copied")
def test_a_network_plays_as_it_did():
    again = dominolab.simulate("all-fives", rules="block", players="network.npz,greedy", seed=5, games=20, jobs=1)
    assert again.equals(dominolab.load("network-run"))


@pytest.mark.usefixtures("copied")
@pytest.mark.parametrize("name", WITH_A_CUSTOM_RULE)
def test_a_folder_with_a_custom_rule_is_not_extended(name):
    message = " ".join(refused_and_left_whole(name, extending(name)).split())
    assert name in message and "Dominolab 0.1 played these games with your own code" in message


@pytest.mark.usefixtures("copied")
@pytest.mark.parametrize("name", ["network-run", "expert-run"])
def test_a_folder_is_not_extended_by_a_later_expert(name):
    message = refused_and_left_whole(name, extending(name))
    assert name in message and "version" in message


@pytest.mark.usefixtures("copied")
def test_a_run_of_the_first_search_is_not_extended():
    command = f"simulate {BLOCK} --players search:budget=4,greedy --games {MORE_GAMES} --out search-run"
    assert "search_version" in refused_and_left_whole("search-run", command.split())


@pytest.mark.parametrize(
    ("game", "scores"), [("euronimoes", "11, 8"), ("trominii", "386, 389"), ("all-fives", "45, 25")]
)
def test_a_transcript_is_played_to_its_end(game, scores):
    result = invoke("replay", game, "--record", RELEASED / "transcripts" / f"{game}.txt")
    assert f"Final scores: {scores}" in result.stdout


def test_a_table_of_turns_opens_and_its_columns_keep_their_meaning():
    stored = pd.read_parquet(RELEASED / "turns.parquet")
    assert (len(stored), stored.attrs["format"], stored.attrs["seed"]) == (21, 1, 5)
    asked = {key: stored.attrs[key] for key in ("players", "seed", "games")}
    again = dominolab.turns("all-fives", settings=stored.attrs["rules"], out="turns.csv", jobs=1, **asked)
    pd.testing.assert_frame_equal(again[stored.columns], stored)
    stored_csv = pd.read_csv(RELEASED / "turns.csv")
    pd.testing.assert_frame_equal(pd.read_csv("turns.csv")[stored_csv.columns], stored_csv)
