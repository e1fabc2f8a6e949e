"""The hash of a user's code covers all that is compiled, and the files that name 0.1's hashes still open."""

import pickle
import shutil
import sys
from pathlib import Path

import pytest
from support import ROOT, finish, invoke, json_of, refusal, start

import dominolab
from dominolab.analyses.coaching.games.euronimoes import _looks_at_others
from dominolab.register import find_game
from dominolab.sim.errors import InputError, StrategyError
from dominolab.sim.user_code import files
from dominolab.strategies.custom.marks import Strategy
from dominolab.strategies.custom.program import Program
from dominolab.strategies.custom.rules import find_rules

HEAD = "import enum, functools, math, numba, statistics, typing\nimport numpy as np\nfrom dominolab import *\n"
STORED = ROOT / "tests/data/format-1/own-code"
ENUM = "class Bonus(enum.IntEnum):\n    PLAY = 5"


def write(values, expression):
    """The expression stands on line 6."""
    rule = f'@rule("all-fives", "points")\ndef mine(move, view):\n    return {expression}\n'
    Path("mine.py").write_text(f"{HEAD}{rule}{values}\n")
    return "mine.py:mine"


def hash_of(values, expression):
    return find_rules(write(values, expression))[0].code_hash


@pytest.mark.parametrize(
    ("values", "expression", "old", "new"),
    [
        (ENUM, "Bonus.PLAY.value", "5", "6"),
        (f"{ENUM}\nCHOSEN = (Bonus.PLAY,)", "CHOSEN[0].value", "5", "6"),
        ("ROUND = math.floor", "ROUND(2.5)", "floor", "log1p"),
        ("STEPS = (lambda n: n + 1,)", "STEPS[0](1)", "+", "-"),
        ("def helper(n, step=lambda n: n + 1): return step(n)", "helper(1)", "+", "-"),
        ("def helper(a, b): return a - b", "helper(a=1, b=2)", "(a, b): return a - b", "(b, a): return b - a"),
        ("def helper(a=0, b=0): return a - b\ndef outer(): return helper(a=1)", "outer()", "(a=1)", "(b=1)"),
        ("def scaling(n): return lambda m: n * m\nhelper = scaling(2)", "helper(1)", "(2)", "(3)"),
        ("helper = numba.njit(lambda n: n + 1)", "helper(1)", "1", "2"),
        ("class Pair(typing.NamedTuple):\n    a: int\n    b: int", "Pair(1, 2).a", "a: int\n    b", "b: int\n    a"),
        ("TABLE = np.arange(5000)\nTABLE[2500] = 0", "TABLE[2500]", "= 0", "= 1"),
        ("SIDES = {'N', 'S'}", "'N' in SIDES", "N", "E"),
        ("max = min", "max(1, 2)", "max =", "other ="),
        ("ONE = 1", "ONE", "1", "1.0"),
    ],
)
def test_an_edit_to_anything_that_is_compiled_changes_the_hash(values, expression, old, new):
    assert hash_of(values, expression) == hash_of(f"# a comment\nUNUSED = {{}}\n{values}", expression)
    assert hash_of(values, expression) != hash_of(values.replace(old, new), expression)


@pytest.mark.parametrize(
    ("values", "expression", "cause"),
    [
        ("helper = numba.vectorize(lambda n: n + 1)", "helper(1)", "no decorator"),
        ("helper = functools.cache(lambda n: n + 1)", "helper(1)", "no decorator"),
        ("", "statistics.mean([1, 2])", "statistics.mean cannot be compiled"),
        ("", "np.random.randint(2)", "unrepeatable"),
        ("class Sizes:\n    LONG = 5", "Sizes.LONG", "only enums and named tuples"),
        (f"{ENUM}\n    def __eq__(self, other): return True", "Bonus.PLAY == 1", "its own __eq__"),
        ("class Side(str, enum.Enum):\n    N = 'N'", "Side.N == 'N'", "kind of enum"),
        ("THINGS = (1, object())", "THINGS[0]", "type object"),
        ("LOOP = []\nLOOP.append(LOOP)", "len(LOOP)", "nested too deeply"),
    ],
)
def test_what_the_hash_cannot_cover_is_refused(values, expression, cause):
    with pytest.raises(StrategyError, match=rf"^mine.py, line 6: .*{cause}"):
        hash_of(values, expression)


def test_the_hash_is_the_same_in_every_process():
    name = write("SIDES = {'N', 'S', 'E', 'W', ''}", "('N' in SIDES) + ('N' in {'up', 'down', 'left', 'right'})")
    script = f"from dominolab.strategies.custom.rules import find_rules; print(find_rules('{name}')[0].code_hash)"
    others = [start(command=[sys.executable, "-c", script], PYTHONHASHSEED=seed) for seed in (1, 2)]
    assert {finish(each)[0].strip() for each in others} == {find_rules(name)[0].code_hash}


def test_after_an_edit_a_stored_run_is_refused_and_a_new_one_uses_the_new_value():
    options = {"games": 10, "players": "random,random", "custom": write(ENUM, "Bonus.PLAY.value")}
    before = dominolab.simulate("all-fives", out="run", **options)
    write(ENUM.replace("5", "10"), "Bonus.PLAY.value")
    with pytest.raises(InputError, match="edited"):
        dominolab.simulate("all-fives", out="run", **options)
    assert dominolab.simulate("all-fives", **options)["rule_mine_0"].equals(2 * before["rule_mine_0"])


def test_a_program_keeps_the_values_that_it_was_hashed_with():
    names = {}
    exec(f"{HEAD}SIZES = [1]\n@strategy('all-fives')\ndef mine(move, view):\n    return SIZES[0]", names)
    program = Program.of(Strategy, names["mine"])
    names["SIZES"][0] = 2
    assert program.snapshot.definitions[0].outer == {"SIZES": (1,)}
    assert Program.of(Strategy, names["mine"]).code_hash() != program.code_hash()


def test_advice_sees_that_a_helper_in_a_tuple_looks_at_another_seat():
    game = find_game("euronimoes")
    for name, expected in (("score", False), ("next.score", True)):
        (rule,) = find_rules(write(f"STEPS = (lambda view: view.{name},)", "STEPS[0](view)"))
        assert _looks_at_others(game, rule) == expected


def test_a_worker_that_finds_other_values_refuses():
    Path("bonus.txt").write_text("1")
    sent = pickle.dumps(find_rules(write("BONUS = len(__import__('pathlib').Path('bonus.txt').read_text())", "BONUS")))
    assert pickle.loads(sent)[0].program.snapshot.definitions[0].outer == {"BONUS": 1}
    Path("bonus.txt").write_text("12")
    files.run_modules.cache_clear()  # as in a new process
    with pytest.raises(StrategyError, match="other values"):
        pickle.loads(sent)[0].address()


@pytest.mark.parametrize(("start", "encoding"), [("", "utf-8"), ("", "utf-8-sig"), ("# coding: cp1251\n", "cp1251")])
def test_source_is_read_as_python_reads_it(start, encoding):
    expected = hash_of("", r"len('\u0434\u0430')")
    text = start + Path("mine.py").read_text().replace(r"\u0434\u0430", "\u0434\u0430")
    Path("mine.py").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert find_rules("mine.py:mine")[0].code_hash == expected


def test_source_that_python_cannot_read_is_refused():
    Path("mine.py").write_bytes("\n\n\n# caf\u00e9\n".encode("cp1252"))
    with pytest.raises(InputError, match=r"mine.py, line 4: .* UTF-8"):
        find_rules("mine.py:mine")


def files_in(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("folder", "code"),
    [("rule-run", ("--with", "house.py:doubles")), ("strategy-run", ("--players", "house.py:heavy,greedy"))],
)
def test_a_run_of_the_first_release_opens_but_is_not_extended(folder, code):
    shutil.copytree(STORED, ".", dirs_exist_ok=True)
    before = files_in(folder)
    message = " ".join(refusal("simulate", "all-fives", *code, "--games", 40, "--out", folder).split())
    assert "Dominolab 0.1 played these games with your own code" in message and "edited" not in message
    assert files_in(folder) == before
    assert len(dominolab.load(folder)) == 20


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="a hash holds for the Python that made it, here 3.11")
def test_a_record_and_a_rule_file_of_the_first_release_open_with_the_same_rule_alone():
    shutil.copytree(STORED, ".", dirs_exist_ok=True)
    replay = ("replay", "all-fives", "--record", "record.json", "--with", "house.py:doubles")
    rules = ("rules", "all-fives", "--rules", "best.toml", "--with", "house.py:doubles")
    assert "doubles +5" in invoke(*replay).stdout
    assert json_of(*rules)["rules"]["doubles.times"] == 1
    Path("house.py").write_text(Path("house.py").read_text().replace("BONUS = 5", "BONUS = 6"))
    assert "edited" in refusal(*replay) and "edited" in refusal(*rules)
