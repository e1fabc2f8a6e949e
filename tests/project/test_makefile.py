"""Make hands over what the user typed, and picks a Python that works."""

import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, words_from_make


def make(*arguments):
    return subprocess.run(["make", "--no-print-directory", *arguments], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("variable", "words"),
    [
        ("SET=market_prices=0, 0, 1", ["--set", "market_prices=0, 0, 1"]),
        ("SET=pieces=Jo's  box.csv rack_size = 2", ["--set", "pieces=Jo's  box.csv", "--set", "rack_size = 2"]),
        ("VARY=a=1/2 b=3, 4/5", ["--vary", "a=1/2", "--vary", "b=3, 4/5"]),
        ('OUT=$HOME/$(a "b" `c` #100%\\d', ["--out", '$HOME/$(a "b" `c` #100%\\d']),
        ("PLAYERS=greedy, random", ["--players", "greedy, random"]),
        ("WITH=Jo's rules.py:a more.py:b", ["--with", "Jo's rules.py:a", "--with", "more.py:b"]),
        ("OUT=a; echo b\n$(shell echo c) é", ["--out", "a; echo b\n$(shell echo c) é"]),
        ("GOALS=only-for-tune.toml", []),
        ("SEATS=2,3", ["--seats", "2,3"]),
        ("NAME=Jo's idea", ["--name", "Jo's idea"]),
        ("METRIC=my own.py:a more.py:b", ["--metric", "my own.py:a", "--metric", "more.py:b"]),
        ("SEED=", []),
        ("ARGS=--json --seed 3", ["--json", "--seed", "3"]),
    ],
)
def test_a_variable_reaches_the_command_as_it_was_typed(variable, words):
    assert words_from_make("sweep", "GAME=All Fives", variable) == ["sweep", "All Fives", *words]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["report"], ["report"]),
        (["log", "FOLDER=week one", "GAMES=5"], ["log", "week one"]),
        (["report", "GAME=it's $x"], ["report", "it's $x"]),
        (["luck", "GAMES=5M"], ["study", "luck", "euronimoes", "--games", "5M"]),
        (["review", "RECORD=Jo's `game`.txt"], ["review", "Jo's `game`.txt"]),
        (["review", "RECORD=LICEN* b.txt", "GAME=mine.py"], ["review", "LICENSE", "b.txt", "--game", "mine.py"]),
        (["advise", "RECORD=a.txt", "TURN=0"], ["advise", "euronimoes", "--record", "a.txt", "--turn", "0"]),
    ],
)
def test_each_kind_of_target_gives_its_command(arguments, words):
    assert words_from_make(*arguments) == words


def test_the_computers_name_is_not_taken_for_an_experiments(monkeypatch):
    monkeypatch.setenv("NAME", "my-laptop")
    assert words_from_make("compare") == ["compare", "euronimoes"]


def python_that_claims(version, path):
    """A Python that gives another version, and makes an environment with a pip that does nothing."""
    path = Path(path).absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    pretend = shlex.quote(f"import sys; sys.version_info = {version}; exec(sys.argv[1])")
    path.write_text(
        f'#!/bin/sh\ncase "$1" in\n--version) echo Python {version[0]}.{version[1]};;\n'
        f'-c) exec {shlex.quote(sys.executable)} -c {pretend} "$2";;\n'
        '-m) mkdir -p .venv/bin; cp "$0" .venv/bin/python; cp "$0" .venv/bin/pip;;\nesac\n'
    )
    path.chmod(0o755)
    return path


def test_an_old_python_is_refused_at_once_and_its_environment_is_replaced():
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, ".")
    old, new, newer = (python_that_claims((3, minor), f"my pythons/3.{minor}") for minor in (9, 11, 13))
    refused = make("install", f"PYTHON={old}")
    assert refused.returncode and "needs Python 3.11 or later" in refused.stderr and "Python 3.9" in refused.stderr
    assert not Path(".venv").exists()

    for name in ("python", "pip"):
        python_that_claims((3, 9), f".venv/bin/{name}")
    for python in (new, newer):
        assert make("install", f"PYTHON={python}").returncode == 0
        assert Path(".venv/bin/python").read_text() == python.read_text()
    assert "Installing" not in make("install", f"PYTHON={newer}").stdout + make("install").stdout
