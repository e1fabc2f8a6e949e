"""The lines of a transcript that say something: without comments, empty lines and decoration."""

import re
from typing import NamedTuple

from dominolab.sim.errors import InputError
from dominolab.sim.inputs.textfiles import plain

MAX_LINES = 5_000  # without comments and empty ones
MAX_LINE_LENGTH = 2_000

_COMMENT = re.compile(r"#|(?:^|\s)//\s")
_BULLET = re.compile(r"^[-*\u2022>] ")
_RULER = re.compile(r"[-=_*~ ]{3,}")


class Line(NamedTuple):
    where: str  # for messages
    text: str
    number: int


def lines_of(text: str, source: str) -> list[Line]:
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        where = f"{source}, line {number}"
        content = _COMMENT.split(line, maxsplit=1)[0]
        if len(content) > MAX_LINE_LENGTH:
            raise InputError(f"{where}: It is longer than the limit of {MAX_LINE_LENGTH:,} characters.")
        content = _BULLET.sub("", " ".join(plain(content).split()))
        if content and not _RULER.fullmatch(content):
            lines.append(Line(where, content, number))
        if len(lines) > MAX_LINES:
            raise InputError(f"{source} has more than the limit of {MAX_LINES:,} lines.")
    if not lines:
        raise InputError(f"{source} is empty.")
    return lines
