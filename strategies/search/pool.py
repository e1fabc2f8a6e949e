"""A pool of threads that play moves out in parallel."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from queue import SimpleQueue

import numpy as np

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.loop import MAX_STEPS
from dominolab.sim.core.player_pointers import CompiledPlayer
from dominolab.sim.core.state import BaseState
from dominolab.sim.core.streams import signed
from dominolab.sim.errors import InputError
from dominolab.sim.native.faults import blaming_users_code
from dominolab.sim.native.pointers import WHOLE_NUMBER, entry_point
from dominolab.sim.position import Position
from dominolab.sim.running.background import interruptibly
from dominolab.strategies.player import Player
from dominolab.strategies.search.playout_results import FloatArray, IntArray, Recorder, compile_observer, play_batch
from dominolab.strategies.search.playouts import ENDLESS, Playout, prepare

MAX_CHUNK = 64  # playouts
CHUNKS_PER_JOB = 4  # at least, so that the threads finish together

faults_explained = partial(blaming_users_code, lambda: "on a move that was being tried")


class _Worker:
    """The players and the scratch space of one thread."""

    def __init__(self, configured: ConfiguredGame, player: Player, later_player: Player) -> None:
        game = configured.game.compiled
        self.playout = playout = Playout.new()
        self._state = prepare(playout, configured)
        self._recorder = recorder = Recorder.new()
        recorder.is_match = configured.rules.is_match()
        recorder.part_count = len(configured.score_parts)
        recorder.part_places[: recorder.part_count] = [part.place for part in configured.score_parts]
        observe = compile_observer(game.mechanics, configured.game.sampler)
        observer = CompiledPlayer(entry_point(observe, game.state.dtype, Recorder.dtype, WHOLE_NUMBER), recorder, ())
        self._linked = [observer.link(playout.observer), player.decider(configured).link(playout.player)]
        if recorder.is_match:
            self._linked.append(later_player.decider(configured).link(playout.later_player))

    def play(self, start: BaseState, key: int, tasks: IntArray, results: FloatArray) -> None:
        if play_batch(start, self.playout, self._state, self._recorder, key, tasks, results) == ENDLESS:
            raise InputError(f"A playout had not ended after {MAX_STEPS:,} turns under these rules.")


class PlayoutPool:
    """Any number of threads may ask it for playouts at once."""

    def __init__(self, workers: list[_Worker], threads: ThreadPoolExecutor) -> None:
        self._idle = SimpleQueue[_Worker]()
        for worker in workers:
            self._idle.put(worker)
        self._threads = threads
        self._jobs = len(workers)

    def play(
        self,
        position: Position,
        seed: int,
        tasks: Sequence[tuple[int, int]],
        columns: int,
        stop: threading.Event | None = None,
    ) -> FloatArray:
        """The first `columns` of playout_results.py for each task, which is a move and the number of a sample.

        Raises CancelledError soon after `stop` is set.
        """
        listed = np.array(tasks, np.int64).reshape(-1, 2)
        results = np.zeros((len(tasks), columns))
        size = max(min(len(tasks) // (CHUNKS_PER_JOB * self._jobs), MAX_CHUNK), 1)

        def play_chunk(start: int) -> None:
            if stop and stop.is_set():
                raise CancelledError
            worker = self._idle.get()
            chunk = slice(start, start + size)
            try:
                with faults_explained():
                    worker.play(position.state, signed(seed), listed[chunk], results[chunk])
            finally:
                self._idle.put(worker)

        list(self._threads.map(play_chunk, range(0, len(tasks), size)))
        return results


@contextmanager
def open_pool(configured: ConfiguredGame, player: Player, later_player: Player, jobs: int) -> Iterator[PlayoutPool]:
    """A pool of `jobs` threads. In its playouts `player` moves, but `later_player` in the later hands of a match.

    On leaving, as after Ctrl-C, every thread stops at its next move.
    """

    def compiled_workers() -> list[_Worker]:
        workers = [_Worker(configured, player, later_player) for _ in range(jobs)]
        workers[0].play(configured.new_state(), 0, np.empty((0, 2), np.int64), np.empty((0, 0)))
        return workers

    workers = interruptibly(compiled_workers)
    threads = ThreadPoolExecutor(jobs)
    try:
        yield PlayoutPool(workers, threads)
    finally:
        for worker in workers:
            worker.playout.step_limit = 0
        threads.shutdown(wait=False, cancel_futures=True)
