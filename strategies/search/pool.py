"""A pool of threads that play moves out in parallel."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import numpy as np

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.loop import MAX_STEPS
from dominolab.sim.core.state import BaseState
from dominolab.sim.core.streams import signed
from dominolab.sim.errors import InputError
from dominolab.sim.native.faults import blaming_users_code
from dominolab.sim.position import Position
from dominolab.sim.running.background import interruptibly
from dominolab.strategies.player import Player
from dominolab.strategies.search.trials import COLUMNS, ENDLESS, FloatArray, IntArray, MoveTrial, compile_trials

MAX_CHUNK = 64  # playouts
CHUNKS_PER_JOB = 4  # at least, so that the threads finish together

faults_explained = partial(blaming_users_code, lambda: "on a move that was being tried")


class _Worker:
    """The players and the scratch space of one thread."""

    def __init__(self, configured: ConfiguredGame, player: Player, quick_player: Player) -> None:
        self.trial = trial = MoveTrial.new()
        trial.step_limit = MAX_STEPS
        self._linked = [
            player.decider(configured).link(trial.player),
            quick_player.decider(configured).link(trial.quick_player),
        ]
        self._world = configured.new_state(is_sampled=True)
        self._kernel = compile_trials(configured.game.compiled.mechanics, configured.game.sampler)

    def play(self, start: BaseState, key: int, tasks: IntArray, results: FloatArray) -> None:
        if self._kernel(start, self.trial, self._world, key, tasks, results) == ENDLESS:
            raise InputError(f"A playout had not ended after {MAX_STEPS:,} turns under these rules.")


class PlayoutPool:
    def __init__(self, workers: list[_Worker], threads: ThreadPoolExecutor) -> None:
        self._idle = list(workers)
        self._threads = threads
        self._jobs = len(workers)
        self._lock = threading.Lock()

    def play(self, position: Position, seed: int, tasks: Sequence[tuple[int, int]]) -> FloatArray:
        """A row of results, with the columns of trials.py, for each task: a move and the number of a sampled world."""
        listed = np.array(tasks, np.int64).reshape(-1, 2)
        results = np.zeros((len(tasks), COLUMNS))
        size = max(min(len(tasks) // (CHUNKS_PER_JOB * self._jobs), MAX_CHUNK), 1)

        def play_chunk(start: int) -> None:
            with self._lock:
                worker = self._idle.pop()
            chunk = signed(seed), listed[start : start + size], results[start : start + size]
            try:
                with faults_explained():
                    worker.play(position.state, *chunk)
            finally:
                self._idle.append(worker)

        list(self._threads.map(play_chunk, range(0, len(tasks), size)))
        return results


@contextmanager
def open_pool(configured: ConfiguredGame, player: Player, quick_player: Player, jobs: int) -> Iterator[PlayoutPool]:
    """A pool of `jobs` threads. In its playouts `player` moves until the hand ends, and `quick_player` in later hands.

    On leaving, as after Ctrl-C, every thread stops at its next move.
    """

    def compiled_workers() -> list[_Worker]:
        workers = [_Worker(configured, player, quick_player) for _ in range(jobs)]
        workers[0].play(configured.new_state(), 0, np.empty((0, 2), np.int64), np.empty((0, COLUMNS)))
        return workers

    workers = interruptibly(compiled_workers)
    threads = ThreadPoolExecutor(jobs)
    try:
        yield PlayoutPool(workers, threads)
    finally:
        for worker in workers:
            worker.trial.step_limit = 0
        threads.shutdown(wait=False, cancel_futures=True)
