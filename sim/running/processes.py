"""Worker processes for games with plain Python players, which threads could play only one at a time."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Future
from typing import Any, TypeVar

from dominolab.sim.errors import DominolabError

Work = TypeVar("Work")
Result = TypeVar("Result")

WAITING_PER_JOB = 3  # pieces of work that are submitted ahead
IDLE_SECONDS = 60  # after which a worker leaves
POLL_SECONDS = 0.5
# Each core has a worker already, so libraries such as PyTorch must not start a thread for every core in each.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Processes:
    """They start when first needed, and serve one call only, so they never hold an earlier version of a user's code."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._executor: Any = None

    @property
    def are_running(self) -> bool:
        return self._executor is not None

    def map(self, function: Callable[[Work], Result], pieces: Iterable[Work]) -> Generator[Result, None, None]:
        """The results in the order of `pieces`. If the caller stops early, the workers are ended."""
        from joblib.externals.loky import ProcessPoolExecutor

        if self._executor is None:
            _start_quiet_tracker()
            self._executor = ProcessPoolExecutor(
                self._jobs, timeout=IDLE_SECONDS, initializer=_start_worker, initargs=(os.getpid(),), env=_ONE_THREAD
            )
        waiting = deque[Future[Result]]()
        try:
            for piece in pieces:
                waiting.append(self._executor.submit(function, piece))
                if len(waiting) > WAITING_PER_JOB * self._jobs:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except BrokenExecutor:
            raise DominolabError(
                "A worker process died while a Python strategy was playing. To see why, play with --jobs 1."
            ) from None
        finally:
            if waiting:
                self.close()

    def close(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(kill_workers=True)
            self._executor = None


def _start_quiet_tracker() -> None:
    """Start loky's process that cleans up after us. After Ctrl-C it would warn of each thing that it removes."""
    from joblib.externals.loky.backend import resource_tracker

    usual = os.environ.get("PYTHONWARNINGS")
    os.environ["PYTHONWARNINGS"] = "ignore"
    try:
        resource_tracker.ensure_running()
    finally:
        del os.environ["PYTHONWARNINGS"]
        if usual is not None:
            os.environ["PYTHONWARNINGS"] = usual


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer

    def leave_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(POLL_SECONDS)
        os._exit(0)

    if os.name == "posix":  # elsewhere an orphan keeps its parent's number, and leaves when it has been idle
        threading.Thread(target=leave_with_parent, daemon=True).start()
