"""Where a user's compiled function last failed. Compiled code keeps no line numbers, so its error exits report here."""

import ctypes
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from dominolab.sim.errors import StrategyError


class Fault(NamedTuple):
    label: str  # as in "Rule 'long_runs'"
    path: str
    line: int


class _Last(threading.local):
    fault: Fault | None = None


_last = _Last()
_sites: list[Fault] = []


def failure(culprit: str, when: str, cause: str) -> StrategyError:
    return StrategyError(f"{culprit} failed {when}: {cause.rstrip('. :')}.")


@contextmanager
def blaming_users_code(when: Callable[[], str], suspect: Callable[[], str] | None = None) -> Iterator[None]:
    """Turn an exception in the block into a StrategyError that names the innermost failing line of the user's code.

    That line is recorded by thread, so use this on the thread that runs the code. Any other exception is blamed on
    `suspect()`, if that is given. `when()` says where in the game it happened.
    """
    try:
        yield
    except Exception as error:
        fault = _last.fault
        _last.fault = None
        cause = f"{type(error).__name__}: {error}"
        if fault:
            raise failure(fault.label, when(), f"{fault.path}, line {fault.line}: {cause}") from None
        if suspect:
            raise failure(suspect(), when(), cause) from None
        raise


def number_site(fault: Fault) -> int:
    """Register `fault`, and return the number by which compiled code reports it to the callback at NOTE_ADDRESS."""
    if fault not in _sites:
        _sites.append(fault)
    return _sites.index(fault)


def _note(site: int) -> None:
    _last.fault = _sites[site]


_callback = ctypes.CFUNCTYPE(None, ctypes.c_int64)(_note)
NOTE_ADDRESS = ctypes.cast(_callback, ctypes.c_void_p).value
