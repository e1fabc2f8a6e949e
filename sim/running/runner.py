"""Spreading games over cores or a cluster, in chunks short enough for progress and for Ctrl-C."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from dominolab.sim.core.results import Results
from dominolab.sim.errors import InputError
from dominolab.sim.native.cache import code_fingerprint
from dominolab.sim.running.setup import Setup

CHUNK_SECONDS = 0.1
PROBE_SECONDS = 0.005
MAX_CHUNK_VALUES = 1 << 20
CHUNKS_PER_WAVE = 32  # for each worker; it bounds the results that wait in memory

Progress = Callable[[int, int], None]  # games done, games in all


@dataclass(frozen=True)
class Task:
    setup: Setup
    seed: int
    start: int
    stop: int


_thread = threading.local()


def play_task(task: Task, fingerprint: str) -> Results:
    """What a worker runs. It is a plain function, since a compiled one would be compiled again where it lands."""
    from dominolab.sim.running.engine import Engine

    if fingerprint != code_fingerprint():
        raise InputError("A worker has another version of Dominolab. Install the same version on every machine.")
    if getattr(_thread, "key", None) != (task.setup, task.seed):
        _thread.engine, _thread.key = Engine(task.setup, task.seed), (task.setup, task.seed)
    results: Results = _thread.engine.play(task.start, task.stop)
    return results


class Runner:
    def __init__(self, jobs: int | None = None, on_cluster: bool = False) -> None:
        import joblib

        self.jobs: int = jobs or joblib.cpu_count()
        self.seconds = 0.0  # spent playing, without start-up or compiling
        self._on_cluster = on_cluster
        self._seconds_per_game: dict[object, float] = {}

    def seconds_per_game(self, setup: Setup, seed: int) -> float:
        """A short trial on this thread, which also compiles whatever the setup needs."""
        from dominolab.sim.running.engine import Engine

        key = (setup.game_name, setup.rules, tuple(player.pace for player in setup.players))
        if key not in self._seconds_per_game:
            engine, games, elapsed = Engine(setup, seed), 0, 0.0
            while elapsed < PROBE_SECONDS:
                games, began = max(4 * games, 1), time.perf_counter()
                engine.play(0, games)
                elapsed = time.perf_counter() - began
            self._seconds_per_game[key] = elapsed / games
        return self._seconds_per_game[key]

    def play(self, tasks: Sequence[Task], progress: Progress) -> Iterator[tuple[int, Results]]:
        """Each task's number and results, in order, a chunk at a time."""
        from joblib import Parallel, delayed, parallel_config

        paces = [self.seconds_per_game(task.setup, task.seed) for task in tasks]
        work = sum(pace * (task.stop - task.start) for pace, task in zip(paces, tasks, strict=True))
        chunk_seconds = min(CHUNK_SECONDS, max(work / (4 * self.jobs), PROBE_SECONDS))
        chunks = (
            (number, chunk)
            for number, task in enumerate(tasks)
            for chunk in _split(task, chunk_seconds / paces[number])
        )
        done, total, began = 0, sum(task.stop - task.start for task in tasks), time.perf_counter()
        backend = "dask" if self._on_cluster else "threading"
        with parallel_config(backend):
            workers = Parallel(self.jobs, return_as="generator", batch_size=1)
        with workers as parallel:
            while wave := list(islice(chunks, CHUNKS_PER_WAVE * self.jobs)):
                played = parallel(delayed(play_task)(chunk, code_fingerprint()) for _, chunk in wave)
                for (number, _), results in zip(wave, played, strict=True):
                    done += len(results)
                    progress(done, total)
                    yield number, results
        self.seconds += time.perf_counter() - began


def _split(task: Task, games: float) -> Iterator[Task]:
    size = max(min(int(games), MAX_CHUNK_VALUES // len(task.setup.columns)), 1)
    for start in range(task.start, task.stop, size):
        yield replace(task, start=start, stop=min(start + size, task.stop))
