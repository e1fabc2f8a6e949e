"""Connecting to a Dask scheduler, so that joblib can send chunks to its workers."""

from collections.abc import Iterator
from contextlib import contextmanager

from dominolab.sim.errors import InputError
from dominolab.sim.native.cache import code_fingerprint

CONNECT_SECONDS = 10


@contextmanager
def connected(address: str) -> Iterator[int]:
    """Make the cluster joblib's Dask backend for a while. Gives its number of worker threads."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs Dask. In the Dominolab folder, run: pip install ".[cluster]"') from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise InputError(f"The scheduler at {address} has no workers.") from None
        for worker, theirs in client.run(_fingerprint_here(), on_error="return").items():
            if theirs != code_fingerprint():
                raise InputError(
                    f"The worker {worker} has another version of Dominolab, or none. "
                    "Install the same version on every machine."
                )
        yield sum(client.nthreads().values())


def _fingerprint_here() -> object:
    # A nested function travels by value, so it also runs on a worker that lacks this module.
    def fingerprint() -> str:
        from dominolab.sim.native import cache

        return cache.code_fingerprint()

    return fingerprint
