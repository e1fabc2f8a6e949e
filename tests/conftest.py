import pytest

from dominolab.analyses.lab import Lab
from dominolab.sim.running.runner import Runner

pytest.register_assert_rewrite("support")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def lab():
    return Lab(Runner(2))
