"""Running compiled code so that Ctrl-C works. It never checks for signals, so it runs on a thread of its own."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TypeVar

Result = TypeVar("Result")

LISTEN_SECONDS = 0.1  # on Windows, a signal does not cut a wait short
STACK_BYTES = 16 << 20  # the compiler recurses deeply


@contextmanager
def deep_stacks() -> Iterator[None]:
    """Give the threads started in the block a stack large enough for Numba's compiler."""
    usual = threading.stack_size(STACK_BYTES)
    try:
        yield
    finally:
        threading.stack_size(usual)


def interruptibly(work: Callable[[], Result], seconds: float | None = None) -> Result:
    """Return `work()`, but raise KeyboardInterrupt at once on Ctrl-C, and TimeoutError after `seconds`.

    The work then runs on unattended, on a daemon thread, which does not keep Python from exiting.
    """
    if seconds is None and threading.current_thread() is not threading.main_thread():
        return work()  # signals reach only the main thread
    outcome: Future[Result] = Future()
    done = threading.Event()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)
        done.set()

    with deep_stacks():
        threading.Thread(target=run, daemon=True).start()
    began = time.monotonic()
    while not done.wait(LISTEN_SECONDS):
        if seconds is not None and time.monotonic() - began >= seconds:
            raise TimeoutError
    return outcome.result()
