"""Playouts on all cores."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import numpy as np

from dominolab.sim.core.arena import Arena
from dominolab.sim.core.loop import MAX_STEPS
from dominolab.sim.core.streams import signed
from dominolab.sim.core.table import World
from dominolab.sim.errors import InputError
from dominolab.sim.native.faults import blaming_users_code
from dominolab.sim.position import Position
from dominolab.sim.running.background import interruptibly
from dominolab.strategies.player import Player, Rater
from dominolab.strategies.search.trials import COLUMNS, ENDLESS, Real, Trial, Whole, compile_trials

MAX_CHUNK = 64  # playouts
CHUNKS_PER_JOB = 4  # at least, so that the threads finish together

Dealer = Callable[[World, int], None]  # lays out the hidden tiles of a numbered world, in place of the game's sampler

faults_explained = partial(blaming_users_code, lambda: "on a move that was being tried")


@dataclass(frozen=True)
class Lineup:
    """Who moves in playouts: `player` until the hand ends or, with a judge, for `rounds`; and then `quick_player`."""

    player: Player
    quick_player: Player
    judge: Rater | None = None
    rounds: int = 0


class _Worker:
    """The players and the scratch space of one thread."""

    def __init__(self, arena: Arena, lineup: Lineup) -> None:
        self.own = own = Trial.new()
        own.rounds, own.step_limit = lineup.rounds if lineup.judge else 0, MAX_STEPS
        self._linked = [
            lineup.player.decider(arena).link(own.player),
            lineup.quick_player.decider(arena).link(own.quick_player),
            lineup.judge and lineup.judge.evaluator(arena).link(own.judge),
        ]
        self._world = arena.new_state(is_sampled=True)
        self._kernel = compile_trials(arena.game.parts.mechanics, arena.game.parts.sampler)

    def play_dealt(self, start: World, dealer: Dealer, key: int, tasks: Whole, results: Real) -> None:
        for task, (_, world) in enumerate(tasks.tolist()):
            dealer(start, world)
            self.play(start, key, tasks[task : task + 1], results[task : task + 1], is_dealt=True)

    def play(self, start: World, key: int, tasks: Whole, results: Real, is_dealt: bool = False) -> None:
        self.own.is_dealt = is_dealt
        if self._kernel(start, self.own, self._world, key, tasks, results) == ENDLESS:
            raise InputError(f"A playout had not ended after {MAX_STEPS:,} turns under these rules.")


class Bench:
    def __init__(self, workers: list[_Worker], threads: ThreadPoolExecutor) -> None:
        self._idle, self._threads, self._jobs = list(workers), threads, len(workers)
        self._lock = threading.Lock()

    def play(self, position: Position, dealer: Dealer | None, seed: int, tasks: Sequence[tuple[int, int]]) -> Real:
        """A row of results for each pair of a move and a world's number."""
        listed, results = np.array(tasks, np.int64).reshape(-1, 2), np.zeros((len(tasks), COLUMNS))
        size = max(min(len(tasks) // (CHUNKS_PER_JOB * self._jobs), MAX_CHUNK), 1)

        def play_chunk(start: int) -> None:
            with self._lock:
                worker = self._idle.pop()
            chunk = signed(seed), listed[start : start + size], results[start : start + size]
            try:
                with faults_explained():
                    if dealer:
                        worker.play_dealt(position.copy().state, dealer, *chunk)
                    else:
                        worker.play(position.state, *chunk)
            finally:
                self._idle.append(worker)

        list(self._threads.map(play_chunk, range(0, len(tasks), size)))
        return results


@contextmanager
def open_bench(arena: Arena, lineup: Lineup, jobs: int) -> Iterator[Bench]:
    """On leaving, as after Ctrl-C, every thread stops at its next move."""

    def compiled_workers() -> list[_Worker]:
        workers = [_Worker(arena, lineup) for _ in range(jobs)]
        workers[0].play(arena.new_state(), 0, np.empty((0, 2), np.int64), np.empty((0, COLUMNS)))
        return workers

    workers, threads = interruptibly(compiled_workers), ThreadPoolExecutor(jobs)
    try:
        yield Bench(workers, threads)
    finally:
        for worker in workers:
            worker.own.step_limit = 0
        threads.shutdown(wait=False, cancel_futures=True)
