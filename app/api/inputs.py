"""Finding the files that a call reads, so that it never writes over one."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from dominolab.sim.errors import InputError
from dominolab.sim.inputs.paths import user_path
from dominolab.sim.inputs.textfiles import read_toml

_FILE_IN_A_NAME = re.compile(r"(?:^|,|weights=)\s*((?:(?!weights=)[^,])+?\.(?:py|toml|npz))(?=\s*(?:[:,]|$))", re.I)


def files_named(argument: object, relative_to: Path | None = None) -> Iterator[Path]:
    """Every file that an argument leads to: a path, a name such as "mine.py:cautious", or a collection of those.

    A TOML file leads on to the files that it names, and a Python file to the modules beside it.
    """
    if isinstance(argument, Mapping):
        argument = list(argument.values())
    if isinstance(argument, list | tuple):
        for each in argument:
            yield from files_named(each, relative_to)
    elif isinstance(argument, str | Path):
        for text in {str(argument), *_FILE_IN_A_NAME.findall(str(argument))}:
            with suppress(InputError):
                yield from _with_those_it_reads(user_path(text, relative_to), is_nested=relative_to is not None)


def _with_those_it_reads(path: Path, is_nested: bool) -> Iterator[Path]:
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
        return
    yield path
    if path.suffix.lower() == ".py":
        yield from path.parent.glob("*.py")
    elif not is_nested:
        yield from files_named(read_toml(path), path.parent)
