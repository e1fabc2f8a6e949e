"""Where a user's function is written, and what it reads of a move."""

import dis
from collections.abc import Iterator
from itertools import pairwise
from types import FunctionType

from dominolab.sim.user_code.bytecode import line_of
from dominolab.sim.user_code.snapshot import Snapshot


def file_and_line(function: FunctionType) -> str:
    return f"{function.__code__.co_filename}, line {function.__code__.co_firstlineno}"


def attributes_of_moves(snapshot: Snapshot) -> Iterator[tuple[str, int, str]]:
    """The file, the line and NAME, wherever a function or a helper reads `move.NAME`.

    The move is recognised by the name `move`, or by the name of the function's first parameter.
    """
    names = {"move", *snapshot.definitions[0].code.co_varnames[:1]}
    for code in snapshot.codes:
        for load, read in pairwise(dis.get_instructions(code)):
            owner = load.argval[-1] if isinstance(load.argval, tuple) and load.argval else load.argval
            if load.opname.startswith(("LOAD_FAST", "LOAD_DEREF")) and owner in names and read.opname == "LOAD_ATTR":
                yield code.co_filename, line_of(read, code), read.argval
