"""Slow work, done in the background. A request that needs it is answered with its progress, and is then sent again."""

import secrets
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Generic, TypeVar

from dominolab.sim.running.background import deep_stacks
from dominolab.web.errors import Stopped

Result = TypeVar("Result")

WAIT_SECONDS = 0.4  # that a request waits for a job before it reports progress
COMPILING = "Getting ready. Each game and player is compiled once, which can take a minute."


class JobProgress:
    """How far a job has come. It is an `api.terminal.Terminal`, and stops the job the next time that it reports."""

    def __init__(self, label: str = COMPILING) -> None:
        self.id = secrets.token_hex(8)
        self.command = "dominolab play"
        self.if_stopped = ""
        self.label = label
        self.share: float | None = None
        self.stop = threading.Event()
        self._began = time.monotonic()
        self._fraction: Callable[[], float] | None = None

    def progress(self, label: str, done: int, total: int) -> None:
        if self.stop.is_set():
            raise Stopped("Stopped.")
        self.label = label
        self.share = self._fraction() if self._fraction else done / total if total else None

    def follow(self, fraction: Callable[[], float]) -> None:
        self._fraction = fraction

    def tell(self, news: str) -> None:
        self.label = news

    def clear(self) -> None:
        self.share = None

    def as_json(self) -> dict[str, object]:
        seconds = int(time.monotonic() - self._began)
        return {"job": self.id, "label": self.label, "share": self.share, "seconds": seconds}


class Pending(Exception):
    """The work that a request needs is not done yet."""

    def __init__(self, progress: JobProgress) -> None:
        self.progress = progress


_running: dict[str, JobProgress] = {}  # by id


def stop_job(job: str) -> None:
    if progress := _running.get(job):
        progress.stop.set()


class Jobs(Generic[Result]):
    """Jobs of one kind, by key. The results of the `kept` most recently used are remembered."""

    def __init__(self, kept: int) -> None:
        self._kept = kept
        self._jobs: dict[Hashable, tuple[JobProgress, Future[Result]]] = {}
        self._lock = threading.Lock()

    def result(self, key: Hashable, work: Callable[[JobProgress], Result]) -> Result:
        """The result of `work`, which is started unless it has been. Raises `Pending` if it takes a while."""
        with self._lock:
            job = self._jobs.pop(key, None)
            if job is None or job[0].stop.is_set():
                job = _started(work)
            self._jobs[key] = job
            finished = [each for each, (_, outcome) in self._jobs.items() if outcome.done() and each != key]
            for each in finished[: max(len(self._jobs) - self._kept, 0)]:
                del self._jobs[each]
        progress, outcome = job
        try:
            failure = outcome.exception(WAIT_SECONDS)
        except TimeoutError:
            raise Pending(progress) from None
        if failure:
            self.forget(key)  # so that it can be tried again
        return outcome.result()

    def finished(self, key: Hashable) -> Result | None:
        job = self._jobs.get(key)
        return job[1].result() if job and job[1].done() and not job[1].exception() else None

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._jobs.pop(key, None)


def _started(work: Callable[[JobProgress], Result]) -> tuple[JobProgress, Future[Result]]:
    progress = JobProgress()
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work(progress))
        except Exception as error:
            outcome.set_exception(error)
        finally:
            del _running[progress.id]

    _running[progress.id] = progress
    with deep_stacks():
        threading.Thread(target=run, daemon=True).start()
    return progress, outcome
