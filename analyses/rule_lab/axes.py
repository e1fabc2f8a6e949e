"""The values that a setting is to be taken over."""

import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from dominolab.sim.errors import InputError
from dominolab.sim.inputs.settings import Rules
from dominolab.sim.inputs.textfiles import plain, plain_keys

MAX_VALUES = 10_000

Axes = dict[str, list[object]]
Variant = dict[str, object]  # a value for each setting that is varied


def _pieces(name: str, text: str, is_file: bool) -> list[Sequence[object]]:
    """The ranges are left unexpanded, so that they can be counted first."""
    # A slash also divides a path, so files are split only after their extension.
    divider = r"(?i)(?:(?<=\.csv)|(?<=\.tsv)|(?<=\.txt)|(?<=none))/" if is_file else "/"
    pieces: list[Sequence[object]] = []
    for piece in dict.fromkeys(re.split(divider, text)):
        span = re.fullmatch(r"(-?\d{1,9})\s*\.\.\.?\s*(-?\d{1,9})", plain(piece))
        if span and int(span[1]) > int(span[2]):
            raise InputError(f"For {name}, the range {span[0]} runs backwards. Write it as {span[2]}..{span[1]}.")
        pieces.append(range(int(span[1]), int(span[2]) + 1) if span else [piece])
    return pieces


def listed_values(rules: Rules, name: str, values: object) -> list[object]:
    """A setting's values from a list, or from text such as "0/1/2" or "0..2", each checked."""
    if isinstance(values, str):
        pieces = _pieces(name, values, rules.allowed(name).is_file)
    else:
        pieces = [values if isinstance(values, Sequence) else [values]]
    count = sum(map(len, pieces))
    if not count:
        raise InputError(f"{name} has no values to try.")
    if count > MAX_VALUES:
        raise InputError(f"{name} has {count:,} values to try, and the limit is {MAX_VALUES:,}.")
    given = [value for piece in pieces for value in piece]
    checked = [rules.changed({name: value}).value_of(name) for value in given]
    if count > 1 and all(isinstance(value, int) for value in given) and isinstance(checked[0], tuple):
        raise InputError(f"{name} is itself a list, so list the lists to try, as in [[0, 1, 2], [1, 1, 2]].")
    return list(dict.fromkeys(checked))


def axes_of(rules: Rules, vary: Mapping[str, object]) -> Axes:
    if not 1 <= len(vary) <= 2:
        raise InputError(f"A sweep varies one or two settings, as in --vary hand_size=2/3/4, not {len(vary)}.")
    axes = {}
    for name, values in plain_keys(dict(vary)).items():
        rules.allowed(name)
        is_one_text = isinstance(values, str) and "/" not in values and ".." not in values
        axes[name] = [] if is_one_text else listed_values(rules, name, values)
        if len(axes[name]) < 2:
            raise InputError(f"Give {name} two or more values to sweep, divided by slashes, as in 3/5/10 or 0,1/1,2.")
    return axes


def distance(before: object, after: object) -> int:
    """The size of a change: steps in numbers, item by item in lists, and 1 for anything else."""
    if type(before) is int and type(after) is int:
        return abs(before - after)
    if type(before) is int and isinstance(after, tuple):
        before = (before,) * len(after)
    if type(after) is int and isinstance(before, tuple):
        after = (after,) * len(before)
    if isinstance(before, tuple) and isinstance(after, tuple) and before and type(before[0]) is int:
        return sum(distance(a, b) for a, b in zip_longest(before, after))
    return int(before != after)
