"""Whole commands, each in a process of its own: the wait for a start, and the memory and time of long runs."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from measuring import COMMAND, Row

import dominolab

LONG_RUNS = (10_000_000, 100_000_000)
MEMORY_LIMIT = 600
ADVISED = (("euronimoes", "standard"), ("trominii", "standard"), ("all-fives", "standard"), ("all-fives", "classic"))
PRACTISED = (("euronimoes", "bomb_points=10"), ("trominii", "rack_size=3"), ("all-fives", "multiple=3"))
# A child's peak counts its parent's memory at the fork, so a bare Python starts the command and reports on it.
_LAUNCHER = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class ReportCost(NamedTuple):
    seconds: float
    first_look: float  # the seconds until there is a page
    megabytes: float  # of all its processes together, with shared pages counted once


def _seconds(*arguments: str, **environment: str) -> float:
    began = time.perf_counter()
    subprocess.run([COMMAND, *arguments], check=True, capture_output=True, env=os.environ | environment)
    return time.perf_counter() - began


def _cost(*arguments: str) -> Cost:
    began = time.perf_counter()
    peak = int(subprocess.check_output([sys.executable, "-c", _LAUNCHER, COMMAND, *arguments]))
    return Cost(time.perf_counter() - began, peak * (1 if sys.platform == "darwin" else 1024) / 1e6)


def start_up() -> Iterator[Row]:
    small_run = ("simulate", "euronimoes", "--players", "greedy,random", "--games", "1000")
    with tempfile.TemporaryDirectory() as cache:
        cold, *warm = (_seconds(*small_run, DOMINOLAB_CACHE=cache) for _ in range(6))
    yield Row.at_most("First run, compiling", cold, 40, "{:.1f} s")
    yield Row.at_most("1,000 games, compiled", statistics.median(warm), 2, "{:.2f} s")
    expert_run = ("simulate", "euronimoes", "--players", "expert,expert", "--games", "1000")
    with tempfile.TemporaryDirectory() as cache:
        cold, *warm = (_seconds(*expert_run, DOMINOLAB_CACHE=cache) for _ in range(6))
    yield Row.at_most("First run of expert, compiling", cold, 40, "{:.1f} s")
    yield Row.at_most("1,000 games of expert, compiled", statistics.median(warm), 2, "{:.2f} s")
    yield Row.at_most("--help", statistics.median(_seconds("--help") for _ in range(5)), 0.5, "{:.2f} s")


def practice() -> Iterator[Row]:
    """Each comparison has a cache of its own, into which a tiny training has compiled."""
    for game, change in PRACTISED:
        with tempfile.TemporaryDirectory() as cache:
            compare = ("compare", game, "--out", f"{cache}/page.html")
            _seconds("learn", game, "--games", "1", "--out", f"{cache}/network.npz", DOMINOLAB_CACHE=cache)
            first, again = (_seconds(*compare, "--set", change, DOMINOLAB_CACHE=cache) for _ in range(2))
        yield Row.at_most(f"compare {game}, {change}", first, 90, "{:.0f} s", f"{again:.0f} s once practised")


def advice() -> Iterator[Row]:
    """Games between weak players take longest, since each of their mistakes is measured."""
    for game, rules in ADVISED:
        with tempfile.TemporaryDirectory() as folder:
            record = Path(folder, "game.json")
            record.write_text(json.dumps(dominolab.replay(game, players="random,greedy", rules=rules)))
            advise = ("advise", game, "--record", str(record), "--turn", "4")
            review = ("review", str(record), "--out", folder)
            _seconds(*review, "--effort", "0.01")  # compiles, if need be
            yield Row.at_most(
                f"advise, {game}, {rules}", statistics.median(_seconds(*advise) for _ in range(3)), 4, "{:.1f} s"
            )
            yield Row.at_most(f"review, {game}, {rules}", _seconds(*review), 20, "{:.1f} s")


def long_runs() -> Iterator[Row]:
    _seconds("simulate", "all-fives", "--games", "1")  # compiles, if need be
    for label in ("", " --out"):
        costs = []
        for games in LONG_RUNS:
            with tempfile.TemporaryDirectory() as folder:
                costs.append(
                    _cost("simulate", "all-fives", "--games", str(games), *(("--out", folder) if label else ()))
                )
            what = f"all-fives, {games // 10**6}M games{label}: peak memory"
            yield Row.at_most(what, costs[-1].megabytes, MEMORY_LIMIT, "{:.0f} MB", f"in {costs[-1].seconds:.1f} s")
        yield Row.at_most(f"Time for ten times the games{label}", costs[1].seconds / costs[0].seconds, 11, "{:.1f}x")


def expert_memory() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        commands = {
            "simulate with expert": ("simulate", "euronimoes", "--players", "expert,expert"),
            "learn": ("learn", "euronimoes", "--out", f"{folder}/network.npz"),
        }
        for what, command in commands.items():
            _seconds(*command, "--games", "1")  # compiles, if need be
            cost = _cost(*command, "--games", "30000")
            yield Row.at_most(f"euronimoes {what}: peak memory", cost.megabytes, MEMORY_LIMIT, "{:.0f} MB")


def report() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache:
        first, later = (_watched_report(cache) for _ in range(2))
    yield Row.at_most("The first report: first look", first.first_look, 60, "{:.0f} s")
    detail = f"{first.seconds:.0f} s against {later.seconds:.0f} s"
    yield Row.at_most("The first report / a later one", first.seconds / later.seconds, 1.3, "{:.2f}x", detail)
    yield Row.at_most("The first report: peak memory", first.megabytes, MEMORY_LIMIT, "{:.0f} MB")
    yield Row.at_most("A later report", later.seconds, 300, "{:.0f} s", f"first look after {later.first_look:.0f} s")
    yield Row.at_most("A later report: peak memory", later.megabytes, MEMORY_LIMIT, "{:.0f} MB")


def _watched_report(cache: str) -> ReportCost:
    import psutil

    first_look = 0.0
    peak = 0
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        environment = os.environ | {"DOMINOLAB_CACHE": cache}
        quiet = subprocess.DEVNULL
        process = psutil.Popen([COMMAND, "report"], cwd=folder, env=environment, stdout=quiet, stderr=quiet)
        while process.poll() is None:
            if not first_look and Path(folder, "out/report/index.html").exists():
                first_look = time.perf_counter() - began
            with suppress(psutil.Error):  # one of them has just ended
                sizes = [each.memory_full_info() for each in (process, *process.children())]
                peak = max(peak, sum(getattr(size, "pss", size.rss) for size in sizes))
            time.sleep(0.5)
    if process.returncode:
        raise SystemExit("The report failed.")
    return ReportCost(time.perf_counter() - began, first_look, peak / 1e6)
