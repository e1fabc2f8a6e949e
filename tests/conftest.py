import gc

import pytest

from dominolab.analyses.lab import Lab
from dominolab.analyses.training import experts, practice
from dominolab.sim.running.runner import Runner

pytest.register_assert_rewrite("support")
gc.set_threshold(100_000, 20, 100)  # compiling makes so many objects that the usual collecting slows it


def pytest_collection_modifyitems(items):
    """The bounds checks go first. They have kernels of their own, so meanwhile the other worker fills the cache."""
    items.sort(key=lambda item: item.path.name != "test_bounds.py")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def with_token_practice(tmp_path_factory, monkeypatch):
    """Real practice takes a minute, so `expert` only goes through the steps, and keeps the result out of the cache."""
    schedule = practice.Schedule(first_stage=0.002, stages=1, trial=0, screening=0, fewest_deals=4)
    monkeypatch.setattr(practice, "SCHEDULE", schedule)
    monkeypatch.setattr(experts, "cache_root", tmp_path_factory.getbasetemp)


@pytest.fixture
def lab():
    return Lab(Runner(2))
