"""Where a user's compiled function last failed. Compiled code keeps no line numbers, so its error exits report here."""

import ctypes
import threading
from typing import NamedTuple


class Fault(NamedTuple):
    label: str  # as in "Rule 'long_runs'"
    path: str
    line: int


class _Last(threading.local):
    fault: Fault | None = None


_last = _Last()
_sites: list[Fault] = []


def take_last() -> Fault | None:
    """The innermost line of a user's code at which this thread last failed. It is given only once."""
    fault, _last.fault = _last.fault, None
    return fault


def number_site(fault: Fault) -> int:
    """The number by which compiled code names a line to the function at NOTE_ADDRESS."""
    if fault not in _sites:
        _sites.append(fault)
    return _sites.index(fault)


def _note(site: int) -> None:
    _last.fault = _sites[site]


_callback = ctypes.CFUNCTYPE(None, ctypes.c_int64)(_note)
NOTE_ADDRESS = ctypes.cast(_callback, ctypes.c_void_p).value
