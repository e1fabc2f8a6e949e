"""Run the command in the arguments, with an option added for each of Make's variables that is set.

The Makefile calls this. The variables come through the environment, where no shell reads their quotes or spaces,
and OPTION_VARIABLES lists their names. GAMES=5M becomes `--games 5M`. The one that FILES_VARIABLE names, if any,
becomes arguments.
"""

import os
import re
import shlex
import sys
from glob import glob

BEFORE_A_SETTING = re.compile(r"\s+(?=[^\s=]+\s*=)")
CUSTOM_RULE = re.compile(r"\S.*?(?:\.py:\S*|$)")  # the name of its file may hold spaces


def values_in(name: str, text: str) -> list[str]:
    """A variable's values: several for an option that can be repeated, and otherwise one."""
    if name in ("SET", "VARY"):  # "a=1 b=2, 3" holds "a=1" and "b=2, 3"
        return BEFORE_A_SETTING.split(text)
    if name in ("WITH", "METRIC"):  # "my rules.py:a more.py:b" holds "my rules.py:a" and "more.py:b"
        return CUSTOM_RULE.findall(text)
    return [text]


def files_in(text: str) -> list[str]:
    """Several files, as in "a.txt b.txt" or "games/*.txt"; but a name that may hold spaces is tried whole first."""
    if os.path.exists(text):  # noqa: PTH110 (Path.exists can raise)
        return [text]
    for patterns in ([text], text.split()):
        found = [sorted(glob(pattern)) for pattern in patterns]  # noqa: PTH207 (Path.glob takes no absolute pattern)
        if any(found):
            return [file for pattern, files in zip(patterns, found, strict=True) for file in files or [pattern]]
    return [text]


def main() -> None:
    command = sys.argv[1:]
    if files := os.environ.get(os.environ.get("FILES_VARIABLE", "")):
        command += files_in(files)
    for name in os.environ["OPTION_VARIABLES"].split():
        if text := os.environ.get(name):
            for value in values_in(name, text):
                command += [f"--{name.lower()}", value]
    print(shlex.join(command), file=sys.stderr, flush=True)
    os.execvp(command[0], command)


if __name__ == "__main__":
    main()
