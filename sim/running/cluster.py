"""Connecting to a Dask scheduler, so that joblib can send chunks to its workers."""

import logging
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from dominolab.sim.errors import DominolabError, InputError
from dominolab.sim.native.fingerprints import code_fingerprint

if TYPE_CHECKING:
    from distributed import Client

CONNECT_SECONDS = 10
WORKER_SECONDS = 30  # how long a cluster may be without workers, at the start or later
POLL_SECONDS = 0.5
_ADVICE = "Start it again. With --out, the same command then resumes."


@contextmanager
def connected(address: str) -> Iterator[int]:
    """Connect to the scheduler at `address` for the length of the block, and yield its number of worker threads."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        install = f'"{sys.executable}" -m pip install "dask[distributed]"'
        raise InputError(f"--scheduler needs Dask. Install it with: {install}") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from None
    finished = threading.Event()
    lost_workers = threading.Event()
    with _without_dasks_tracebacks(), client:
        try:
            _wait_for_a_worker(client, address)
            _check_python_versions(client)
            _check_dominolab_versions(client)
            threading.Thread(target=_watch, args=(client, finished, lost_workers), daemon=True).start()
            yield sum(client.nthreads().values())
        except DominolabError:
            raise
        except Exception as error:
            if lost_workers.is_set() or isinstance(error, KilledWorker | TimeoutError):
                raise DominolabError(f"The cluster at {address} lost its workers. {_ADVICE}") from None
            if client.status != "running" or isinstance(error, OSError | CancelledError):
                raise DominolabError(f"The cluster at {address} no longer answers. {_ADVICE}") from None
            raise
        finally:
            finished.set()


def _wait_for_a_worker(client: "Client", address: str) -> None:
    if client.nthreads():
        return
    logging.getLogger("dominolab").warning("Waiting for a worker to join %s.", address)
    try:
        client.submit(int, pure=False).result(timeout=WORKER_SECONDS)  # an adaptive cluster grows only for work
    except TimeoutError:
        raise InputError(f"The scheduler at {address} has no workers, after {WORKER_SECONDS} seconds.") from None


def _check_python_versions(client: "Client") -> None:
    """Refuse another minor version of Python. Check this first: Dask sends bytecode, which would crash it."""
    versions = client.get_versions()
    assert isinstance(versions, dict)  # only an asynchronous client gives a coroutine
    machines = {"The scheduler": versions["scheduler"]}
    machines |= {f"The worker {address}": found for address, found in versions["workers"].items()}
    ours = _minor_python_version(versions["client"])
    for machine, found in machines.items():
        theirs = _minor_python_version(found)
        if theirs != ours:
            raise InputError(
                f"{machine} runs Python {theirs}, and this command runs {ours}. Use one version on every machine."
            )


def _minor_python_version(versions: Mapping[str, Mapping[str, object]]) -> str:
    major, minor, *_ = str(versions["host"]["python"]).split(".")
    return f"{major}.{minor}"


def _check_dominolab_versions(client: "Client") -> None:
    for worker, theirs in client.run(_fingerprint_here(), on_error="return").items():
        # A worker that left meanwhile gives an OSError.
        if theirs != code_fingerprint() and not isinstance(theirs, OSError):
            raise InputError(
                f"The worker {worker} has another version of Dominolab, or none. "
                "Install the same version on every machine."
            )


def _watch(client: "Client", finished: threading.Event, lost_workers: threading.Event) -> None:
    """Close `client` if work waits too long with no worker. Dask would wait for ever, and the run would hang."""
    last_seen = time.monotonic()
    with suppress(Exception):  # if the scheduler is gone, the run finds out by itself
        while not finished.wait(POLL_SECONDS):
            if client.nthreads() or not client.futures:
                last_seen = time.monotonic()
            elif time.monotonic() - last_seen > WORKER_SECONDS:
                lost_workers.set()
                client.close()
                return


@contextmanager
def _without_dasks_tracebacks() -> Iterator[None]:
    """Silence Dask, which logs a traceback for each undelivered message. Real failures reach us as exceptions."""
    names = "distributed", "distributed.client", "tornado", "asyncio"
    levels = {logger: logger.level for logger in map(logging.getLogger, names)}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


def _fingerprint_here() -> object:
    # A nested function travels by value, so it also runs on a worker that lacks this module.
    def fingerprint() -> str:
        from dominolab.sim.native import fingerprints

        return fingerprints.code_fingerprint()

    return fingerprint
