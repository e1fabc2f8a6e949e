"""Compiled rules and strategies are kept on disk, and a kept one does just what a fresh one does."""

import json
import secrets
import sys
from pathlib import Path

import pytest
from support import finish, start

from dominolab.sim.native.guarded import whole_program
from dominolab.strategies.custom import compiling
from dominolab.strategies.custom.rules import find_rules

MINE = """\
import enum
from dominolab import rule, strategy

NEW = "{new}"
BONUS = {bonus}

class Size(enum.IntEnum):
    LARGE = 9

class Odd(Exception):
    def __str__(self):
        return f"odd at {{self.args[0]}}"

def is_even(n):
    return True if n == 0 else is_odd(n - 1)

def is_odd(n):
    return False if n == 0 else is_even(n - 1)

@rule("all-fives", "points")
def mine(move, view, fault=0):
    if fault == 1:
        return BONUS // (view.held - view.held)
    if fault == 2:
        print("bonus", BONUS * view.players, view.in_hand)
        raise Odd(BONUS * view.players)
    if fault == 3:
        return 1000 * BONUS
    return BONUS * is_even(move.ends_sum) + len({texts}) * Size.LARGE

@strategy("all-fives")
def keen(move, view):
    return (BONUS - 6) * move.points + len(NEW)
"""

PLAY = """\
import contextlib, io, json, sys
import dominolab
from numba.core import event

def play(**options):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            games = dominolab.simulate("all-fives", games=20, jobs=1, **{"players": "greedy,greedy"} | options)
            return games["score_0"].tolist()
        except dominolab.InputError as error:
            return printed.getvalue() + str(error)

with event.install_recorder("numba:compile") as compiled:
    answers = {
        path: [play(custom=f"{path}:mine", settings={"mine.fault": fault}) for fault in range(4)]
        + [play(players=f"{path}:keen,greedy")]
        for path in sys.argv[1:]
    }
print(json.dumps([answers, len(compiled.buffer)]))
"""


def play(*paths, hash_seed):
    process = start("-c", PLAY, *paths, command=[sys.executable], PYTHONHASHSEED=hash_seed)
    return json.loads(finish(process)[0])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("kept")


@pytest.fixture(scope="module")
def fresh(folder):
    """Two files that no cache has seen. Each is compiled in a process of its own, so Numba names their parts alike."""
    answers = {}
    for bonus, texts in ((5, "{NEW, 'a'}"), (7, "(NEW,)")):  # a set of text needs the process's own hash secret
        path = folder / f"bonus_{bonus}.py"
        path.write_text(MINE.format(new=secrets.token_hex(), bonus=bonus, texts=texts))
        found, compilations = play(path, hash_seed=bonus)
        assert compilations
        answers |= found
    return answers


def test_kept_programs_play_print_and_fail_as_fresh_ones_and_compile_nothing(fresh):
    assert play(*fresh, hash_seed=1) == [fresh, 0]
    five, seven = fresh.values()
    assert five[0] != seven[0] and five[4] != seven[4] and seven[2].endswith("odd at 14.")
    assert "bonus_5.py, line 23: ZeroDivisionError" in five[1]
    assert five[2].startswith("bonus 10 [") and five[2].endswith("line 26: Odd: odd at 10.")
    assert "line 20: it gave 5,000" in five[3]


class NotKept(Exception):
    pass


@pytest.fixture
def is_kept(fresh, monkeypatch):
    """Whether the rule of the first file would come from the disk, after an edit."""
    path = Path(next(iter(fresh)))
    text = path.read_text()

    def refuse(*arguments):
        raise NotKept

    def is_kept(old="", new="", name="mine"):
        assert old in text
        path.write_text(text.replace(old, new))
        try:
            return bool(find_rules(f"{path}:{name}")[0].address())
        except NotKept:
            return False

    monkeypatch.setattr(compiling, "_entries", {})
    monkeypatch.setattr(compiling, "_entry_point", refuse)
    yield is_kept
    path.write_text(text)


def test_an_edit_to_what_is_not_compiled_compiles_nothing(is_kept):
    assert is_kept("fault=0):", "fault=1):  # a comment")


@pytest.mark.parametrize(
    "edit",
    [
        ("BONUS = 5", "BONUS = 6"),
        ("LARGE = 9", "LARGE = 8"),
        ('"points")', '"allow")'),
        ("fault=0", "fault=0.0"),
        ("def mine", "def yours", "yours"),
        ("    if fault == 3:\n        return", "    if fault == 3: return\\\n"),
        ("odd at", "strange at"),
        ('"all-fives"', '"trominii"'),
    ],
    ids=["value", "enum", "kind", "type of default", "label", "lines", "words of an error", "game"],
)
def test_an_edit_to_what_is_compiled_or_quoted_compiles_again(is_kept, edit):
    assert not is_kept(*edit)


@pytest.mark.parametrize(
    ("owner", "name", "value"),
    [(whole_program.config, "BOUNDSCHECK", 0), (whole_program, "code_fingerprint", lambda: "another")],
    ids=["bounds checks", "our code"],
)
def test_so_does_a_change_outside_the_file(is_kept, monkeypatch, owner, name, value):
    monkeypatch.setattr(owner, name, value)
    assert not is_kept()
