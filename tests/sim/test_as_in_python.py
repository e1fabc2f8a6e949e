"""Small functions run both as Python and compiled. They must agree, or the compiled one must stop at a limit."""

import itertools
import math
import random
from pathlib import Path
from textwrap import indent

import numba
import pytest
from support import check_fault, refusal

import dominolab
from dominolab.sim.errors import StrategyError
from dominolab.sim.native.guarded.whole_program import WholeCompiler
from dominolab.sim.user_code.generators import definition_in
from dominolab.sim.user_code.linking import Linker
from dominolab.sim.user_code.snapshot import take_snapshot
from dominolab.strategies.custom.messages import explain

HEAD = """import enum, math
import numpy as np

SIZES = [1, 2, 3]
LUCKY = {1, 2, 7}
TABLE = np.array([4, 5, 6])
BYTES = np.array([4, 5, 6], dtype=np.uint8)

class Bonus(enum.IntEnum):
    PLAY = 5

def triangle(n):
    return 0 if n <= 0 else n + triangle(n - 1)

def is_even(n):
    return True if n == 0 else is_odd(n - 1)

def is_odd(n):
    return False if n == 0 else is_even(n - 1)

"""
FIRST_LINE = HEAD.count("\n") + 2
SMALL = [-3, -1, 0, 1, 2, 5, 25]
LARGE = [63, 64, 2**31, 2**53 + 1, 2**62, 2**63 - 1, -(2**63)]
FLOATS = [-2.5, 0.0, 0.15, 0.5, 1.5, 2.0, 2.675, 1e18, 1e300]
LIMITS = ("too large", "above 9e15", "negative power", "fractional power", "met a list")


def both_ways(text):
    """The function `f(which, a, b, x)` of a file, as Python and compiled."""
    names = {}
    exec(compile(HEAD + text, "mine.py", "exec"), names)
    snapshot = take_snapshot(names["f"])
    linked = Linker("Rule 'f'", lambda code: definition_in(HEAD + text, code)).link(snapshot.definitions[0])
    try:
        linked.compile((numba.int64, numba.int64, numba.int64, numba.float64))
    except Exception as error:
        raise StrategyError(explain(error, snapshot)) from None

    def compiled(which, a, b, x):
        return linked(which, a, b, x)

    compiled.__qualname__ = "whole_test_program"
    return names["f"], numba.njit(pipeline_class=WholeCompiler)(compiled)


def choosing(expressions):
    choices = "".join(f"    if which == {number}:\n        return {each}\n" for number, each in enumerate(expressions))
    return f"def f(which, a, b, x):\n{choices}    return 0\n"


def outcome(function, arguments):
    try:
        return function(*arguments)
    except Exception as error:
        return error


def verdict(in_python, compiled, arguments, case):
    """Either "equal", "both fail" or "limit". Anything else fails the test."""
    ours = outcome(compiled, arguments)
    if isinstance(ours, Exception) and any(limit in str(ours) for limit in LIMITS):
        return "limit"  # Python is not asked, as it might take for ever over such a number
    expected = outcome(in_python, arguments)
    if isinstance(expected, Exception):
        assert isinstance(ours, Exception), (case, arguments, expected, ours)
        return "both fail"
    assert ours == expected or (math.isnan(expected) and math.isnan(ours)), (case, arguments, expected, ours)
    return "equal"


WHOLE_FORMS = [
    *(f"({{whole}} {sign} {{whole}})" for sign in ("+", "-", "*", "//", "%", "<<", ">>", "&", "|", "^")),
    *(f"{function}({{real}})" for function in ("int", "round", "math.floor", "math.ceil", "math.trunc")),
    *(f"{function}({{whole}}, {{whole}})" for function in ("min", "max", "math.gcd")),
    *("(-{whole})", "(~({whole} + 0))", "abs({whole})", "round({whole}, -1)", "({whole} ** abs({whole}))"),
    *("({whole} < {real})", "({real} == {whole})", "(not {real})", "({whole} or {whole})"),
    *("divmod({whole} + 0, {whole} + 0)[1]", "sum([{whole}, {whole}])", "SIZES[{whole} + 0]", "[a, b][{whole} + 0]"),
]
REAL_FORMS = [
    *(f"({{real}} {sign} {{any}})" for sign in ("+", "-", "*", "/", "//", "%", "**")),
    *(f"math.{function}({{any}})" for function in ("sqrt", "log", "exp", "log2", "tanh")),
    *("({whole} / {whole})", "(2 ** -{whole} * 1.0)", "round({real}, 1)", "round({real}, 2)", "round({real}, -1)"),
    *("abs({real})", "float({whole})", "max({real}, {real})", "sum([{real}, {real}, 0.1])"),
]


class Filling(dict):
    """Fills each gap of a form with a random expression of the kind that it names."""

    def __init__(self, chance, depth):
        self.chance = chance
        self.depth = depth

    def __missing__(self, kind):
        is_whole = kind == "whole" or (kind == "any" and self.chance.random() < 0.5)
        if self.depth == 0 or self.chance.random() < 0.6:
            return self.chance.choice(["a", "b", "a", "b", "(a > b)", "3"] if is_whole else ["x", "x", "(b * 0.25)"])
        form = self.chance.choice(WHOLE_FORMS if is_whole else REAL_FORMS)
        return form.format_map(Filling(self.chance, self.depth - 1))


@pytest.mark.parametrize("forms", [WHOLE_FORMS, REAL_FORMS], ids=["whole", "real"])
def test_random_expressions(forms, seed=0):
    chance = random.Random(seed)
    expressions = [form.format_map(Filling(chance, depth=1)) for form in forms]
    in_python, compiled = both_ways(choosing(expressions))
    verdicts = [
        verdict(in_python, compiled, (which, *chance.choices(wholes, k=2), chance.choice(FLOATS)), expression)
        for which, expression in enumerate(expressions)
        for wholes in (SMALL, SMALL + LARGE)
        for _ in range(150)
    ]
    assert set(verdicts) == {"equal", "both fail", "limit"}
    assert verdicts.count("equal") > 0.6 * len(verdicts)


# Each has the verdicts that it must give on small numbers. Where "limit" is not among them, no refusal will do.
ALWAYS, OR_FAILS, OR_LIMIT = {"equal"}, {"equal", "both fail"}, {"equal", "limit"}
BODIES = {
    "if a > 0:\n    bonus = 20\nreturn bonus": OR_FAILS,
    "if a > 0:\n    bonus = True\nreturn 1 if b > 0 and bonus else 0": OR_FAILS,
    "for n in range(a):\n    pass\nsquares = [n * n for n in range(b)]\nreturn n + len(squares)": OR_FAILS,
    "if a > 0:\n    bonus = b\nreturn bonus if a > 1 else 0": ALWAYS,
    "return int(16 * 2**-a) + 2**-1": ALWAYS,
    "return 2 ** (a + 1)": OR_LIMIT,
    "counts = [0] * 3\ncounts[1] += x\nreturn counts[1]": OR_LIMIT,
    "seen = [False] * 3\nseen[1] += a\nreturn seen[1]": OR_LIMIT,
    "return x in {a, 0}": OR_LIMIT,
    "return (x in LUCKY) + 2 * (a in {1, 5}) + 4 * (a in SIZES) + Bonus.PLAY": ALWAYS,
    "word = 'b'\nreturn len({'a', 'b', word} - {'a'}) + len({word}) + len({a}) + (a in {1})": ALWAYS,
    "return TABLE[a]": OR_FAILS,
    "return sum([1, 2, 4, 8][a:b]) + sum(SIZES[1:]) + sum([1, 2, 4][:-1])": ALWAYS,
    "return sorted([(1, a), (0, 7), (1, b)], key=lambda pair: pair[0], reverse=True)[0][1]": ALWAYS,
    "items = [n for n in range(30)]\nitems.sort(key=lambda n: n % 2)\nreturn items[a]": ALWAYS,
    "return sum(0.1 * a for _ in range(10))": ALWAYS,
    "rows = [[0, n] for n in range(2)]\nfor row in rows:\n    row[len(row) - 2] = a\nreturn rows[1][0]": ALWAYS,
    "return round(x / 10, 2) + round(a * 0.05, 1)": ALWAYS,
    "return triangle(3) + triangle(a) + is_even(abs(b))": ALWAYS,
    "return triangle(10**9 if a > 2 else a)": OR_FAILS,
}


def test_statements_collections_and_helpers():
    helpers = "".join(f"def case{n}(a, b, x):\n{indent(body, '    ')}\n" for n, body in enumerate(BODIES))
    in_python, compiled = both_ways(helpers + choosing(f"case{n}(a, b, x)" for n in range(len(BODIES))))
    for which, (body, expected) in enumerate(BODIES.items()):
        grid = itertools.product([which], SMALL, SMALL, FLOATS[:7])
        assert {verdict(in_python, compiled, arguments, body) for arguments in grid} == expected, body


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("return ~(a > 0)", "Write `not`"),
        ("return a is b", "Write =="),
        ("return 2**63 + a", "uint64"),
        ("return BYTES[a] - 5", "uint8"),
        ("return np.uint64(a) - 1", "np.uint64 cannot be compiled"),
        ("return len(range(x))", "range takes whole numbers"),
        ("return len(f'{x}')", "only a whole number"),
        ("return LUCKY <= LUCKY", "put set(...)"),
        ("return len(TABLE * 2)", "put list(...)"),
        ("items = [0]; items += [x]; return items[1]", "Start that with floats"),
        ("odd = (n % 2 for n in SIZES); return sum(odd) + sum(odd)", "[square brackets]"),
        ("global SIZES; SIZES = a; return 0", "nothing is kept"),
        ("del a; return 0", "`del a`"),
        ("return isinstance(a, int)", "isinstance cannot be compiled"),
    ],
)
def test_what_would_differ_is_refused_with_its_line(line, cause):
    with pytest.raises(StrategyError) as refused:
        both_ways(f"def f(which, a, b, x):\n    {line}\n")
    assert str(refused.value).startswith(f"mine.py, line {FIRST_LINE}: ") and cause in str(refused.value)


def test_try_is_refused_since_it_would_catch_the_limits_too():
    with pytest.raises(StrategyError, match="`try`"):
        both_ways("def f(which, a, b, x):\n    try:\n        return a * b\n    except Exception:\n        return 0\n")


RULES = """from dominolab import rule

@rule("all-fives", "points")
def per_play(move, view):
    return move.is_play

@rule("all-fives", "points")
def faulty(move, view, which=0):
    if which == 1:
        return endless(0)
    if which == 2:
        return view.held << 70
    if move.tile == (5, 5):
        bonus = 20
    return bonus

def endless(n):
    return 0 if n < 0 else 1 + endless(n + 1)
"""


def test_a_rule_may_give_a_bool():
    Path("mine.py").write_text(RULES)
    options = {"rules": "block", "custom": "mine.py:per_play", "players": "greedy,greedy"}
    plays = [
        sum("tile" in turn for turn in record["turns"]) for record in dominolab.replay("all-fives", count=5, **options)
    ]
    games = dominolab.simulate("all-fives", games=5, **options)
    assert list(games["rule_per_play_0"] + games["rule_per_play_1"]) == plays


def test_a_check_that_fails_in_play_names_the_line():
    Path("mine.py").write_text(RULES)
    faults = [["line 15", "UnboundLocalError: bonus"], ["line 18", "RecursionError"], ["line 12", "OverflowError"]]
    for which, words in enumerate(faults):
        run = ("simulate", "all-fives", "--games", 5, "--with", "mine.py:faulty", "--set", f"faulty.which={which}")
        check_fault(refusal(*run), words)
