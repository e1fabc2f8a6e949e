"""Ctrl-C gets through whatever compiled code is doing, and leaves no stray file."""

import signal
import sys
import textwrap
import time
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import question, start

from dominolab.sim.running import runner

PATIENCE = 20  # seconds; none of these calls would end within minutes
SCRIPT = """
import signal, dominolab
from dominolab.sim.running import engine, runner

signal.signal(signal.SIGINT, signal.default_int_handler)

@dominolab.strategy("all-fives")
def endless(move, view):
    total = 1.0
    while total > 0:
        total = total * 0.5 + move.pips + 1
    return total

def announce(self, start, stop, play=engine.Engine.play):
    if stop > start:
        print("playing", flush=True)
    return play(self, start, stop)

engine.Engine.play = announce
slow = dict(players="search:budget=100000,search:budget=100000", settings=dict(target=1000))
try:
{call}
except KeyboardInterrupt:
    print("stopped", flush=True)
"""
NO_PROBE = "runner.Runner.seconds_per_game = lambda *arguments: 1.0\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    "call",
    [
        'dominolab.simulate("all-fives", **slow)',
        NO_PROBE + 'dominolab.simulate("all-fives", players=[endless, "greedy"], jobs=1)',
        NO_PROBE + 'dominolab.simulate("all-fives", jobs=2, **slow)',
        'dominolab.replay("all-fives", **slow)',
    ],
    ids=["probe", "one job", "two jobs", "replay"],
)
def test_ctrl_c_within_a_game(call):
    Path("script.py").write_text(SCRIPT.format(call=textwrap.indent(call, "    ")))
    process = start("script.py", command=[sys.executable])
    try:
        assert process.stdout.readline().startswith("playing"), process.communicate()
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=PATIENCE)
    finally:
        process.kill()
    assert (process.returncode, output.split()[-1]) == (0, "stopped") and "Traceback" not in errors


SLOW_DISK = """
import os, signal, time
from pathlib import Path
from dominolab.analyses.storage.locking import locked_file
from dominolab.analyses.storage.writing import write_atomically
from dominolab.cli import main

def interrupted_sync(descriptor):
    os.kill(os.getpid(), signal.SIGINT)
    time.sleep(0.5)

def command(**options):
    with locked_file(Path("mine.npz")):
        write_atomically(Path("result.txt"), b"whole")
        time.sleep(60)

signal.signal(signal.SIGINT, signal.default_int_handler)
os.fsync = interrupted_sync
main.app = command
main.main()
"""


def test_ctrl_c_while_a_command_writes_leaves_the_whole_file_and_no_other():
    process = start(command=[sys.executable, "-c", SLOW_DISK])
    _, errors = process.communicate(timeout=PATIENCE)
    assert (process.returncode, errors.strip()) == (130, "Stopped.")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"result.txt": "whole"}


def test_the_pace_of_a_very_long_game_is_a_lower_bound(monkeypatch):
    monkeypatch.setattr(runner, "MAX_PROBE_SECONDS", 0.1)
    setup = question("all-fives", "search:budget=100000,greedy", target=150).setup()
    assert runner.Runner(1).seconds_per_game(setup, 0) == 0.1


@pytest.mark.parametrize(("paused_trial", "pace"), [(0, 1e-5), (1, 2e-5), (2, 2e-5)])
def test_a_pause_during_a_trial_hardly_changes_the_pace(paused_trial, pace, monkeypatch):
    clock = SimpleNamespace(now=0.0, perf_counter=lambda: clock.now)
    trials = count()

    def play(task):
        clock.now += task.stop * 1e-5 + (0.1 if next(trials) == paused_trial else 0)

    monkeypatch.setattr(runner, "time", clock)
    assert runner._pace(SimpleNamespace(play=play), question("all-fives").setup(), 0) == pytest.approx(pace)
