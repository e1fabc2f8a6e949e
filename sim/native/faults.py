"""Where a user's compiled function last failed. Compiled code keeps no line numbers, so its error exits report here."""

import ctypes
import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from dominolab.sim.errors import StrategyError


class Fault(NamedTuple):
    label: str  # as in "Rule 'long_runs'"
    path: str
    line: int


class CodeFault(ValueError):
    """A user's line asked for something that cannot be done. The text is a clause that needs no more explanation."""


class GameFault(ValueError):
    """A user's game went wrong, but at no line in particular."""


class _Last(threading.local):
    fault: Fault | None = None


_last = _Last()


def failure(culprit: str, when: str, cause: str) -> StrategyError:
    return StrategyError(f"{culprit} failed {when}: {cause.rstrip('. :')}.")


@contextmanager
def blaming_users_code(when: Callable[[], str], suspect: Callable[[], str] | None = None) -> Iterator[None]:
    """Turn an exception in the block into a StrategyError that names the innermost failing line of the user's code.

    That line is recorded by thread, so use this on the thread that runs the code. Any other exception is blamed on
    `suspect()`, if that is given. `when()` says where in the game it happened.
    """
    _last.fault = None  # a player's guess that failed harmlessly may have left one
    try:
        yield
    except Exception as error:
        fault = _last.fault
        _last.fault = None
        cause = str(error) if isinstance(error, CodeFault | GameFault) else f"{type(error).__name__}: {error}"
        if isinstance(error, GameFault) or (isinstance(error, CodeFault) and not fault):
            raise failure("The game", when(), cause) from None
        if fault:
            raise failure(fault.label, when(), f"{fault.path}, line {fault.line}: {cause}") from None
        if suspect:
            raise failure(suspect(), when(), cause) from None
        raise


def as_text(fault: Fault) -> str:
    """`fault` in the form in which compiled code passes it to NOTE_FAULT."""
    return json.dumps(fault)


def _note(text: bytes) -> None:
    _last.fault = Fault(*json.loads(text))


NOTE_FAULT = ctypes.CFUNCTYPE(None, ctypes.c_char_p)(_note)
