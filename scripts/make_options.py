"""Run the command in the arguments, with an option added for each of Make's variables that is set.

The Makefile calls this. The variables come through the environment, where no shell reads their quotes or spaces,
and OPTION_VARIABLES lists their names. GAMES=5M becomes `--games 5M`.
"""

import os
import re
import shlex
import sys

BEFORE_A_SETTING = re.compile(r"\s+(?=[^\s=]+\s*=)")
CUSTOM_RULE = re.compile(r"\S.*?(?:\.py:\S*|$)")  # the name of its file may hold spaces


def values_in(name: str, text: str) -> list[str]:
    """A variable's values: several for an option that can be repeated, and otherwise one."""
    if name in ("SET", "VARY"):  # "a=1 b=2, 3" holds "a=1" and "b=2, 3"
        return BEFORE_A_SETTING.split(text)
    if name in ("WITH", "METRIC"):  # "my rules.py:a more.py:b" holds "my rules.py:a" and "more.py:b"
        return CUSTOM_RULE.findall(text)
    return [text]


def main() -> None:
    command = sys.argv[1:]
    for name in os.environ["OPTION_VARIABLES"].split():
        if text := os.environ.get(name):
            for value in values_in(name, text):
                command += [f"--{name.lower()}", value]
    print(shlex.join(command), file=sys.stderr, flush=True)
    os.execvp(command[0], command)


if __name__ == "__main__":
    main()
