import numpy as np
from support import question

from dominolab.analyses import result_cache
from dominolab.analyses.result_cache import ResultCache
from dominolab.sim.core.results import Results

SETUP = question("all-fives").setup()


def games(start, stop):
    return [Results(start, ("turns",), np.arange(start, stop, dtype=np.int32)[None])]


def test_a_lab_plays_only_the_games_that_it_has_not_played(lab, monkeypatch):
    played, play = [], lab.runner.play

    def noted(tasks, progress):
        played.extend((task.start, task.stop) for task in tasks)
        return play(tasks, progress)

    monkeypatch.setattr(lab.runner, "play", noted)
    first = lab.play([SETUP, SETUP], 0, 100)
    (longer,) = lab.per_game([SETUP], 0, 150)
    assert played == [(0, 100), (100, 150)] and lab.games == 150
    assert longer["score_0"][:100].sum() == first[0].total("score_0") == first[1].total("score_0")


def test_only_games_that_follow_on_are_kept():
    cache = ResultCache()
    for start, stop in ((5, 9), (0, 4), (6, 8), (4, 6)):
        cache.add(SETUP, 0, games(start, stop), seconds=1)
    assert list(cache.find(SETUP, 0, 2, 99)["turns"]) == [2, 3, 4, 5]


def test_a_slow_run_outlasts_quick_ones_but_not_for_ever(monkeypatch):
    monkeypatch.setattr(result_cache, "MAX_VALUES", 20)

    def is_kept_after(quick_runs):
        cache = ResultCache()
        cache.add(SETUP, 0, games(0, 10), seconds=10)
        for seed in range(1, quick_runs + 1):
            cache.add(SETUP, seed, games(0, 10), seconds=1)
        assert sum(cache.find(SETUP, seed, 0, 10) is not None for seed in range(quick_runs + 1)) == 2
        return cache.find(SETUP, 0, 0, 10) is not None

    assert is_kept_after(10) and not is_kept_after(30)
