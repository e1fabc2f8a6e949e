import gc

import pytest

from dominolab.analyses.lab import Lab
from dominolab.sim.running.runner import Runner

pytest.register_assert_rewrite("support")
gc.set_threshold(100_000, 20, 100)  # compiling makes so many objects that the usual collecting slows it


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def lab():
    return Lab(Runner(2))
