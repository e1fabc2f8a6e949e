import gc
import hashlib

import pytest
from made_up_games import MadeUp

from dominolab.analyses.lab import Lab
from dominolab.analyses.training import experts, from_scratch, practice
from dominolab.api.precompiling import Precompiler
from dominolab.sim.running.runner import Runner

pytest.register_assert_rewrite("support", "euronimoes_rig")
gc.set_threshold(100_000, 20, 100)  # compiling leaves so many objects that the usual collecting slows the tests

# A worker takes a file at a time, so the longest files go first. The bounds checks have kernels of their own.
LONGEST_FILES = ["test_bounds.py", "test_manual.py", "test_advice.py", "test_report.py", "test_contract.py"]


def pytest_collection_modifyitems(items):
    places = {name: place for place, name in enumerate(LONGEST_FILES)}
    items.sort(key=lambda item: places.get(item.path.name, len(places)))


def pytest_unconfigure():
    gc.freeze()  # or Python would spend seconds collecting those objects as it exits


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def with_token_practice(tmp_path_factory, monkeypatch):
    """Real practice takes a minute, so `expert` only goes through the steps, and keeps the result out of the cache."""
    schedule = practice.Schedule(first_stage=0.002, stages=1, trial=0, screening=0, fewest_deals=4)
    monkeypatch.setattr(practice, "SCHEDULE", schedule)
    monkeypatch.setattr("dominolab.strategies.one_file.sizing.PRACTICE_WORK", 0)
    monkeypatch.setattr(from_scratch, "LADDER_GAMES", (12, 12))
    monkeypatch.setattr(experts, "cache_root", tmp_path_factory.getbasetemp)


@pytest.fixture(autouse=True)
def compiling_here(monkeypatch):
    """The other worker has the second core, and has often compiled a report's kernels already."""
    monkeypatch.setattr("dominolab.api.reporting.Precompiler", lambda games, jobs: Precompiler(games, 1))


@pytest.fixture
def without_charts(monkeypatch):
    """For tests that write pages but never look at a chart. Each becomes a few bytes that depend on its data."""

    def digest(drawing):
        return hashlib.sha256(repr((drawing.caption, drawing.data.rows)).encode()).hexdigest()

    charts = "dominolab.reports.charts.Drawing"  # by name, so that other tests need not import Matplotlib
    monkeypatch.setattr(f"{charts}.inline_svg", lambda drawing, salt: f"<svg>{digest(drawing)}</svg>")
    monkeypatch.setattr(f"{charts}.file", lambda drawing, footnote: ("png", digest(drawing).encode()))


@pytest.fixture
def lab():
    return Lab(Runner(2))


@pytest.fixture
def made_up(monkeypatch):
    """Games are made up, and not played. They have no turns, so nothing is found to move with the seats."""
    games = MadeUp()
    monkeypatch.setattr(Runner, "play", lambda self, tasks, progress: enumerate(map(games.results, tasks)))
    monkeypatch.setattr(Runner, "seconds_per_game", lambda *arguments: 1e-3)
    monkeypatch.setattr("dominolab.api.questions.seat_shift", lambda *arguments: None)
    return games
