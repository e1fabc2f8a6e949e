"""Stored runs resume, extend and mend, and lose nothing."""

import errno
import json
import os
import shutil
import signal
import sys
import time
from pathlib import Path

import pandas as pd
import pytest
from support import COMMAND, EXAMPLES, invoke, json_of, refusal, start, without_time

import dominolab
from dominolab.analyses.storage import store, stored_run
from dominolab.sim.running import runner

RUN = ("simulate", "all-fives", "--players", "greedy,random,random", "--seed", 3)
OPTIONS = {"players": "greedy,random,random", "seed": 3}
# A shell starts background jobs with SIGINT ignored, and their children inherit that.
INTERRUPTIBLE = [sys.executable, "-c", f"import signal as s; s.signal(s.SIGINT, s.default_int_handler); {COMMAND[-1]}"]


def snapshot(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file() and path.name != ".lock"}


def part_files(folder="run"):
    return sorted(Path(folder).glob("part-*.parquet"))


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(runner, "MAX_CHUNK_VALUES", 5000)
    monkeypatch.setattr(stored_run, "PART_VALUES", 10_000)


@pytest.fixture
def forbid_playing(monkeypatch):
    def fail(*arguments):
        pytest.fail("a stored game was played again")

    return lambda: monkeypatch.setattr(runner.Runner, "play", fail)


def test_a_run_opens_with_load_and_with_plain_pandas(small_parts):
    played = dominolab.simulate("all-fives", games=3000, out="run", **OPTIONS)
    loaded = dominolab.load("run")
    assert len(part_files()) > 2
    pd.testing.assert_frame_equal(loaded, played)
    pd.testing.assert_frame_equal(pd.read_parquet("run"), played)
    assert {key: loaded.attrs[key] for key in ("format", "rules_version", "seed", "games")} == {
        "format": 1,
        "rules_version": 1,
        "seed": 3,
        "games": 3000,
    }


def test_a_run_is_extended_and_read_in_part_without_playing(forbid_playing):
    expected = [without_time(json_of(*RUN, "--games", games)) for games in (9000, 700)]
    json_of(*RUN, "--games", 5000, "--out", "run")
    first = snapshot("run")[part_files()[0]]
    assert without_time(json_of(*RUN, "--games", 9000, "--out", "run")) == expected[0]
    assert part_files()[0].read_bytes() == first
    forbid_playing()
    assert without_time(json_of(*RUN, "--games", 700, "--out", "run")) == expected[1]
    assert len(dominolab.load("run")) == 9000
    assert "9,000 games" in Path(json_of("report", "--from", "run")["page"]).read_text()


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_resumes_to_the_result_of_an_unbroken_one(stop):
    process = start(*RUN, "--games", "1e9", "--out", "run", command=INTERRUPTIBLE)
    try:
        while not part_files():
            assert process.poll() is None, process.communicate()
            time.sleep(0.05)
        assert "Another process" in refusal(*RUN, "--out", "run")
        process.send_signal(stop)
        _, errors = process.communicate(timeout=60)
    finally:
        process.kill()
    assert process.returncode == (130 if stop == signal.SIGINT else -9) and "Traceback" not in errors
    assert ("Run the same command to resume" in errors) == (stop == signal.SIGINT)
    games = len(dominolab.load("run")) + 5000
    assert without_time(json_of(*RUN, "--games", games, "--out", "run")) == without_time(
        json_of(*RUN, "--games", games)
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("train all-fives --out w.toml", "Nothing was kept."),
        ("tournament all-fives --out page.html", "No games were kept. To be able to resume, give --out a folder."),
    ],
)
def test_a_stopped_command_that_keeps_nothing_promises_no_resume(command, advice):
    quick_log = f"from dominolab.cli import progress; progress.LOG_SECONDS = 0; {INTERRUPTIBLE[-1]}"
    process = start(*command.split(), "--games", "1e7", command=[sys.executable, "-c", quick_log])
    try:
        assert any("games" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert process.stderr.read().endswith(f"Stopped. {advice}\n")
    finally:
        process.kill()
        process.communicate()


@pytest.mark.parametrize(
    ("key", "value"), [("games", None), ("games", "50"), ("seed", 1.5), ("rules", []), ("strategies", 3), ("game", 1)]
)
def test_a_damaged_manifest_is_named(key, value):
    json_of(*RUN, "--games", 50, "--out", "run")
    manifest = Path("run", store.MANIFEST)
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {key: value}))
    for command in ((*RUN, "--out", "run"), ("report", "--from", "run")):
        assert f"is damaged: its {key}" in refusal(*command)


def test_a_stored_run_goes_on_with_its_own_players_but_never_starts_code():
    json_of(*RUN, "--games", 50, "--out", "run")
    assert json_of("simulate", "all-fives", "--seed", 3, "--games", 60, "--out", "run")["players"] == RUN[3].split(",")
    Path("mine.py").write_text("open('ran', 'w').close()")
    manifest = Path("run", store.MANIFEST)
    manifest.write_text(manifest.read_text().replace('"greedy"', '"mine.py:cautious"'))
    assert "give --players mine.py:cautious,random,random" in refusal("simulate", "all-fives", "--out", "run")
    assert not Path("ran").exists()


def test_a_full_disk_is_reported_and_loses_nothing(small_parts, monkeypatch):
    def fill_up(descriptor):
        if len(part_files()) == 2:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", fill_up)
        result = invoke(*RUN, "--games", 4000, "--out", "run")
    assert result.exit_code == 1 and "No space left" in result.stderr
    assert len(part_files()) == 2 and not list(Path("run").glob("*.tmp"))
    resumed = dominolab.simulate("all-fives", games=4000, out="run", **OPTIONS)
    assert resumed.equals(dominolab.simulate("all-fives", games=4000, **OPTIONS))


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 3] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize("damage", [flip_a_bit, lambda path: path.write_bytes(b"")])
def test_a_damaged_part_is_named_and_played_again(damage, small_parts, caplog):
    whole = dominolab.simulate("all-fives", games=3000, out="run", **OPTIONS)
    damaged = part_files()[1]
    damage(damaged)
    with pytest.raises(dominolab.DominolabError, match=damaged.name):
        dominolab.load("run")
    assert dominolab.simulate("all-fives", games=3000, out="run", **OPTIONS).equals(whole)
    assert damaged.name in caplog.text
    assert dominolab.load("run").equals(whole)


def test_a_part_from_another_run_does_not_pass_for_a_missing_one():
    whole = dominolab.simulate("all-fives", games=50, out="run", seed=1)
    dominolab.simulate("all-fives", games=50, out="other", seed=2)
    part_files()[0].unlink()
    shutil.copy(part_files("other")[0], "run")
    assert dominolab.simulate("all-fives", games=50, out="run", seed=1).equals(whole)


def test_other_settings_are_refused_and_change_nothing():
    weights, code = Path("mine.toml"), Path("mine.py")
    shutil.copy(EXAMPLES / "strategies/thrifty.toml", weights)
    shutil.copy(EXAMPLES / "strategies/euronimoes.py", code)
    run = ("simulate", "euronimoes", "--players", "mine.toml,mine.py:cautious", "--games", 20, "--out", "run")
    json_of(*run)
    before = snapshot("run")
    assert "seed is 0 there and 1 here" in refusal(*run, "--seed", 1)
    assert "max_chips is 4 there and 5 here" in refusal(*run, "--set", "max_chips=5")
    assert "command is 'simulate' there" in refusal("tournament", *run[1:])
    code.write_text(code.read_text().replace("0.3", "0.4"))
    assert "code_hash" in refusal(*run)
    weights.write_text("points = 2")
    assert "weights_hash" in refusal(*run)
    assert snapshot("run") == before


def test_a_folder_of_other_things_or_of_a_later_format_is_left_alone():
    Path("notes").mkdir()
    Path("notes/ideas.txt").write_text("keep me")
    assert "not empty" in refusal(*RUN, "--out", "notes")
    assert "is a file" in refusal(*RUN, "--out", "notes/ideas.txt")
    Path("notes", store.MANIFEST).write_text(json.dumps({"format": 2, "command": "simulate"}))
    assert "has format 2" in refusal(*RUN, "--out", "notes")
    assert len(list(Path("notes").iterdir())) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        ("tournament", "all-fives", "--players", "greedy,random,tuned"),
        ("sweep", "all-fives", "--vary", "hand_size=5/6", "--players", "tuned,tuned", "--retrain"),
        ("tune", "all-fives", "--players", "tuned,tuned"),
        ("study", "luck", "all-fives", "--players", "greedy,random"),
    ],
)
def test_long_commands_resume(command, forbid_playing, without_charts):
    arguments = (*command, "--games", 300, "--out", "kept")
    unbroken = json_of(*arguments)
    for lost in sorted(Path("kept/games").iterdir())[::2]:
        shutil.rmtree(lost)
    assert json_of(*arguments) == unbroken
    forbid_playing()
    assert json_of(*arguments) == unbroken
