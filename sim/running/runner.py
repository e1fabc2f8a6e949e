"""Spreading games over cores or a cluster, in chunks short enough for progress and for Ctrl-C."""

import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, tee
from typing import TYPE_CHECKING

from dominolab.sim.core.results import Results
from dominolab.sim.errors import InputError
from dominolab.sim.native.fingerprints import code_fingerprint
from dominolab.sim.running.background import interruptibly
from dominolab.sim.running.processes import Processes
from dominolab.sim.running.setup import Setup

if TYPE_CHECKING:
    from dominolab.sim.running.engine import Engine

CHUNK_SECONDS = 0.1
PROCESS_CHUNK_SECONDS = 0.5  # longer, since each chunk carries its Python players with it
WORTH_PROCESSES = 4.0  # seconds of play. Less is done in this process, before others could have started
PROBE_SECONDS = 0.005
MAX_PROBE_SECONDS = 2.0
LONGEST_PAUSE_SECONDS = 0.25  # a single game that takes longer is taken to be really that slow
MAX_CHUNK_VALUES = 1 << 20
MAX_TRACED_SECONDS = 0.03  # for a chunk whose turns are written down, which keeps it to some tens of megabytes
CHUNKS_PER_WAVE = 32  # for each worker, the chunks submitted at once. It bounds the results that wait in memory

Progress = Callable[[int, int], None]  # games done, games in all


@dataclass(frozen=True)
class Task:
    setup: Setup
    seed: int
    start: int
    stop: int
    traced_counts: Mapping[str, int] | None = None  # if given, the results are by turn: see `Engine.trace`


class _Engines:
    """A pool of engines for the threads that play tasks. One is reused if the next task has its setup and seed."""

    def __init__(self) -> None:
        self._idle: list[tuple[tuple[Setup, int], Engine]] = []
        self._busy: list[Engine] = []
        self._lock = threading.Lock()
        self._abandoned = False

    def play(self, task: Task) -> Results:
        from dominolab.sim.running.python_engine import engine_for

        key = task.setup, task.seed
        with self._lock:
            last_key, engine = self._idle.pop() if self._idle else (None, None)
        if engine is None or last_key != key:
            engine = engine_for(*key)
        with self._lock:
            if self._abandoned:
                raise CancelledError
            self._busy.append(engine)
        try:
            if task.traced_counts is None:
                results = engine.play(task.start, task.stop)
            else:
                results = engine.trace(task.start, task.stop, task.traced_counts)
        finally:
            with self._lock:
                self._busy.remove(engine)
        self._idle.append((key, engine))
        return results

    def abandon(self) -> None:
        """Stop the games in play and refuse new ones, since nobody is waiting for their results."""
        with self._lock:
            self._abandoned = True
            for engine in self._busy:
                engine.abandon()


_worker_engines = _Engines()


def play_task(task: Task, fingerprint: str) -> Results:
    """Play `task` in another process. This is plain Python, since a compiled function would be recompiled there."""
    if fingerprint != code_fingerprint():
        raise InputError("A worker has another version of Dominolab. Install the same version on every machine.")
    return _worker_engines.play(task)


class Runner:
    def __init__(self, jobs: int | None = None, on_cluster: bool = False) -> None:
        import joblib

        self.jobs: int = jobs or joblib.cpu_count()
        self.seconds = 0.0  # spent playing, without start-up or compiling
        self._on_cluster = on_cluster
        self._seconds_per_game: dict[object, float] = {}
        self._processes = Processes(self.jobs)

    def close(self) -> None:
        self._processes.close()

    def seconds_per_game(self, setup: Setup, seed: int) -> float:
        """Time a game of `setup` by a short trial, which also compiles it. For very long games, a lower bound."""
        key = (setup.game, setup.rules, tuple(player.pace for player in setup.players))
        if key not in self._seconds_per_game:
            engines = _Engines()
            try:
                interruptibly(partial(engines.play, Task(setup, seed, 0, 0)))
                self._seconds_per_game[key] = interruptibly(partial(_pace, engines, setup, seed), MAX_PROBE_SECONDS)
            except TimeoutError:
                self._seconds_per_game[key] = MAX_PROBE_SECONDS
            finally:
                engines.abandon()
        return self._seconds_per_game[key]

    def play(self, tasks: Sequence[Task], progress: Progress) -> Iterator[tuple[int, Results]]:
        """Play `tasks`, and yield (index of the task, results) for each chunk, in order."""
        paces = [self.seconds_per_game(task.setup, task.seed) for task in tasks]
        work = sum(pace * (task.stop - task.start) for pace, task in zip(paces, tasks, strict=True))
        in_processes = self._needs_processes(tasks, work)
        longest = PROCESS_CHUNK_SECONDS if in_processes else CHUNK_SECONDS
        chunk_seconds = min(longest, max(work / (4 * self.jobs), PROBE_SECONDS))
        if not in_processes and any(task.traced_counts is not None for task in tasks):
            chunk_seconds = min(chunk_seconds, MAX_TRACED_SECONDS)
        chunks = (
            (number, chunk)
            for number, task in enumerate(tasks)
            for chunk in _split(task, chunk_seconds / paces[number])
        )
        done = 0
        total = sum(task.stop - task.start for task in tasks)
        began = time.perf_counter()
        with closing(self._played_in_processes(chunks) if in_processes else self._played(chunks)) as played:
            for number, results in played:
                done += len(results) if tasks[number].traced_counts is None else _games_in(results)
                progress(done, total)
                yield number, results
        self.seconds += time.perf_counter() - began

    def _needs_processes(self, tasks: Sequence[Task], work: float) -> bool:
        """Python players hold the GIL, so only other processes let them use more than one core."""
        in_python = [player for task in tasks for player in task.setup.python_players]
        if not in_python or self.jobs == 1 or self._on_cluster:
            return False
        is_worth_it = work >= WORTH_PROCESSES or self._processes.are_running
        return is_worth_it and all(player.can_be_sent() for player in in_python)

    def _played_in_processes(self, chunks: Iterator[tuple[int, Task]]) -> Generator[tuple[int, Results], None, None]:
        numbered, to_play = tee(chunks)
        play = partial(play_task, fingerprint=code_fingerprint())
        with closing(self._processes.map(play, (chunk for _, chunk in to_play))) as played:
            yield from zip((number for number, _ in numbered), played, strict=True)

    def _played(self, chunks: Iterator[tuple[int, Task]]) -> Generator[tuple[int, Results], None, None]:
        from joblib import Parallel, delayed, parallel_config

        engines = _Engines()
        play = partial(play_task, fingerprint=code_fingerprint()) if self._on_cluster else engines.play
        try:
            if self.jobs == 1:  # joblib would play on this thread, where Ctrl-C could not interrupt it
                for number, chunk in chunks:
                    yield number, interruptibly(partial(play, chunk))
                return
            with parallel_config("dask" if self._on_cluster else "threading"):
                workers = Parallel(self.jobs, return_as="generator", batch_size=1)
            with workers as parallel:
                while wave := list(islice(chunks, CHUNKS_PER_WAVE * self.jobs)):
                    played = parallel(delayed(play)(chunk) for _, chunk in wave)
                    with _dropped_quietly(played):
                        yield from zip((number for number, _ in wave), played, strict=True)
        finally:
            engines.abandon()


@contextmanager
def _dropped_quietly(played: Generator[Results, None, None]) -> Iterator[None]:
    """Close `played` silently if the caller stops early. joblib would otherwise warn of unused results."""
    try:
        yield
    except GeneratorExit:
        with warnings.catch_warnings(action="ignore"):
            played.close()
        raise


def _games_in(turns: Results) -> int:
    return int(turns["index"][-1]) + 1 - turns.start


def _pace(engines: _Engines, setup: Setup, seed: int) -> float:
    """Seconds per game, from ever longer trials.

    On a busy machine a pause can make a trial seem a thousand times slower, which would cut a whole run into tiny
    chunks. So a slow first trial is made again, and none counts as over twice as slow as the one before.
    """

    def seconds_for(games: int) -> float:
        began = time.perf_counter()
        engines.play(Task(setup, seed, 0, games))
        return time.perf_counter() - began

    games = 1
    elapsed = seconds_for(games)
    if PROBE_SECONDS <= elapsed < LONGEST_PAUSE_SECONDS:
        elapsed = min(elapsed, seconds_for(games))
    pace = elapsed
    while elapsed < PROBE_SECONDS:
        games *= 4
        elapsed = seconds_for(games)
        pace = min(elapsed / games, 2 * pace)
    return pace


def _split(task: Task, games: float) -> Iterator[Task]:
    size = max(min(int(games), MAX_CHUNK_VALUES // len(task.setup.columns)), 1)
    for start in range(task.start, task.stop, size):
        yield replace(task, start=start, stop=min(start + size, task.stop))
