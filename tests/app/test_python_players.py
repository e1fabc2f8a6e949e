"""Players in plain Python: the same games as compiled ones, seeded, blind to hidden tiles, and never mixed up."""

import functools
import gc
import importlib
import os
import random
import sys
import threading
from pathlib import Path
from random import choice
from types import FunctionType, ModuleType, SimpleNamespace

import numpy as np
import pytest
from numpy.random import randint
from support import GAME_NAMES, from_record, json_of, refusal

import dominolab
from dominolab.api.python_players import with_python_players
from dominolab.register import ALL_FIVES
from dominolab.sim.native.pointers import bytes_of
from dominolab.sim.running import runner

BLOCK = {"rules": "block", "games": 12}


def first(position):
    return position.moves()[0]


class Model:
    """Stands in for a neural network."""

    def __init__(self, weights):
        self.weights = np.array(weights)

    def __call__(self, position):
        moves = position.moves()
        return moves[self.weights[: len(moves)].argmax()]


@pytest.mark.parametrize(
    ("game", "options"),
    [
        *((game, {}) for game in GAME_NAMES),
        ("all-fives", {"rules": "classic", "settings": {"target": 100, "teams": True}}),
    ],
)
def test_it_gives_the_results_of_a_compiled_player_that_makes_the_same_moves(game, options):
    others = ["random"] * (3 if options else 1)
    records = dominolab.replay(game, players=["greedy", *others], count=2, **options)
    moves = {}
    for record in records:
        for moment in from_record(record).moments():
            if moment.move is not None and moment.position.seat == 0:
                seen = dominolab.Position(moment.seen_by(0))
                moves[str((seen.turn, sorted(seen.hands[0]), seen.history))] = moment.position.name(moment.move)

    def copycat(position):
        return moves[str((position.turn, sorted(position.hands[0]), position.history))]

    for table in (dominolab.simulate, dominolab.turns):
        compiled, in_python = (
            table(game, players=[player, *others], games=2, **options) for player in ("greedy", copycat)
        )
        assert in_python.equals(compiled)


def test_the_games_are_the_same_in_any_number_of_processes(monkeypatch, tmp_path):
    Path("knobs.py").write_text("SHIFT = 0\ndef shifted(number): return number + SHIFT")
    monkeypatch.syspath_prepend(tmp_path)
    knobs = importlib.import_module("knobs")
    knobs.SHIFT = 1  # which a fresh import would lose
    own = np.random.default_rng()
    model = functools.cache(lambda: Model([1, 3, 2]))

    def unruly(position):
        Path(f"process-{os.getpid()}").touch()
        numbers = random.randrange(9), choice(range(9)), np.random.randint(9), randint(9), own.integers(9)
        return position.moves()[knobs.shifted(sum(numbers)) % len(position.moves())]

    players = [unruly, lambda position: model()(position)]
    before = random.getstate(), np.random.get_state()[1].tolist()
    alone = dominolab.simulate("all-fives", players=players, jobs=1, **BLOCK)
    assert before == (random.getstate(), np.random.get_state()[1].tolist())
    assert not alone.equals(dominolab.simulate("all-fives", players=players, jobs=1, seed=1, **BLOCK))
    monkeypatch.setattr(runner, "WORTH_PROCESSES", 0)
    assert alone.equals(dominolab.simulate("all-fives", players=players, jobs=2, **BLOCK))
    assert len(list(Path().glob("process-*"))) > 1


def test_torch_is_seeded_if_it_is_in_use(monkeypatch):
    generator = random.Random()
    torch = SimpleNamespace(
        manual_seed=generator.seed, get_rng_state=generator.getstate, set_rng_state=generator.setstate
    )
    monkeypatch.setitem(sys.modules, "torch", torch)
    (player,) = with_python_players(ALL_FIVES, [first])
    drawn = []
    for seed in (1, 1, 2):
        generator.random()
        with player.seeded(seed):
            drawn.append(generator.random())
    assert drawn[0] == drawn[1] != drawn[2]


def test_one_that_cannot_be_copied_plays_in_this_process(monkeypatch, caplog):
    lock = threading.Lock()
    monkeypatch.setattr(runner, "WORTH_PROCESSES", 0)
    games = dominolab.simulate("all-fives", players=[lambda each: lock and first(each), "greedy"], jobs=2, **BLOCK)
    assert games.equals(dominolab.simulate("all-fives", players=[first, "greedy"], jobs=1, **BLOCK))
    assert "plays on one core" in caplog.text


def everything_in(position):
    """Every number, text and block of memory that can be reached from `position`, short of the game's own code."""
    found, seen, waiting = [], set(), [position]
    while waiting:
        value = waiting.pop()
        if isinstance(value, np.void):
            found.append(bytes_of(position._position.state).tobytes())
        elif isinstance(value, int | str):
            found.append(value)
        elif id(value) not in seen and not isinstance(value, type | ModuleType | FunctionType | type(ALL_FIVES)):
            is_shared = value is position._position.configured or value is position._position._kernels
            seen.add(id(value))
            waiting += [] if is_shared else gc.get_referents(value)
    return found


@pytest.mark.parametrize("game", GAME_NAMES)
def test_games_that_look_alike_to_a_seat_give_it_the_same_position_to_the_last_byte(game):
    """The first player draws a tile, which differs from one game to the next, as do all the others that are hidden."""
    settings = {"euronimoes": {"starter": "lot"}, "all-fives": {"opening": "any_tile"}}.get(game)
    real = dominolab.Position.deal(game, settings=settings)
    while real.seat == 0 or not any(step.flow.drawn and step.seat == 0 for step in real._position.history):
        real.push("draw" if "draw" in real.moves() else first(real))
    given, drawn = [], set()
    (player,) = with_python_players(real._position.configured.game, [lambda each: given.append(each) or first(each)])
    for seed in range(6):
        alike = from_record(real.sampled(seed).record()).at().position
        drawn.add(tuple(step.flow.drawn for step in alike.history if step.seat == 0))
        player.chooser(alike.configured)(alike)
    assert len(drawn) > 1 and all(everything_in(each) == everything_in(given[0]) for each in given)
    seen = given[0]
    assert (seen.hands, seen.history) == (real.seen_by(1).hands, real.history) and None in seen.hands[0]
    assert seen.score_parts() == real.score_parts() and repr(seen) == repr(real.seen_by(1))
    assert seen.choose("greedy") in seen.moves() and None not in seen.sampled().hands[0]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("1 / (position.turn - 3) and position.moves()[0]", "turn 4): mine.py, line 2: ZeroDivisionError: division"),
        ("position.push('pass')", "turn 2): mine.py, line 2: InputError: Some tiles are not known"),
        ("'play 9-9'", "turn 2): it returned 'play 9-9', which is not one of the position's moves(): p"),
        ("None", "turn 2): it returned None, which"),
    ],
)
def test_a_failure_names_the_game_and_the_turn(body, message):
    Path("mine.py").write_text(f"def mine(position):\n    return {body}")
    error = refusal("simulate", "all-fives", "--rules", "block", "--players", "greedy,mine.py:mine")
    assert f"Strategy 'mine.py:mine' failed (seat 1, game 0, {message}" in error


def test_stored_games_are_extended_only_by_the_same_code():
    Path("place.txt").write_text("0")
    Path("mine.py").write_text("def mine(position):\n    return position.moves()[int(open('place.txt').read())]")
    command = ["simulate", "all-fives", "--rules", "block", "--players", "mine.py:mine,greedy", "--out", "run"]
    json_of(*command, "--games", 3)
    json_of(*command, "--games", 5)
    assert len(dominolab.load("run")) == 5
    Path("place.txt").write_text("-1")
    assert "the python_hash of mine.py:mine is" in refusal(*command, "--games", 7)


def hash_of(function):
    return with_python_players(ALL_FIVES, [function])[0].code_hash


SCRIPT = """
import functools, random, numpy as np
LIMIT = 3
def helper(moves): return moves[:LIMIT]
@functools.cache
def table(): return {"a", "b", "c"}
class Net:
    scale = 2
    def __init__(self): self.weights = np.array([1.0, 2.0])
    @property
    def size(self): return 7
    def __call__(self, position, depth=1):
        import late
        return random.choice(helper(position.moves())), table(), self.size
def make(bias):
    net = Net()
    return lambda position: (net(position), bias)
player = functools.partial(make(5))
"""


def test_every_edit_changes_the_hash_and_nothing_else_does(monkeypatch, tmp_path):
    def hash_after(old="", new=""):
        exec(SCRIPT.replace(old, new), names := {"__name__": "__main__"})
        return hash_of(names["player"])

    Path("late.py").write_text("DEPTH = 1")
    monkeypatch.syspath_prepend(tmp_path)
    edits = [
        ("= 3", "= 4"),
        ("[:LIMIT]", "[LIMIT:]"),
        ('"c"', '"d"'),
        ("= 2", "= 9"),
        ("2.0", "2.5"),
        ("7", "8"),
        ("=1", "=2"),
    ]
    edits += [("(5)", "(6)"), ("choice", "shuffle")]
    hashes = [hash_after(), *(hash_after(*edit) for edit in edits)]
    random.random()
    assert hash_after("import functools", "# moved down\nUNUSED = 1\nimport functools") == hashes[0]
    Path("late.py").write_text("DEPTH = 2")
    assert len({*hashes, hash_after()}) == len(edits) + 2
    lock = threading.Lock()  # which cannot be looked into
    assert hash_of(lambda position: lock) != hash_of(lambda position: lock)


def test_a_tournament_tells_callables_apart():
    def greedy(position):
        return position.choose("greedy")

    players = [greedy, "greedy", lambda position: position.moves()[-1], lambda position: position.moves()[0]]
    found = dominolab.tournament("all-fives", players=players, rules="block", games=2)
    assert set(found.tables["ratings"]["strategy"]) == {"greedy 2", "greedy", "lambda", "lambda 2"}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dominolab.simulate("all-fives", players=[lambda move, view: 0, first]), "put @strategy"),
        (lambda: dominolab.simulate("all-fives", players=[Model, first]), "an object that is called with one position"),
        (lambda: dominolab.study("blank-opening", "all-fives", players=[first, first], games=2), "is plain Python"),
        (lambda: dominolab.replay("all-fives", players=[first, first], explain=True), "needs a compiled player"),
    ],
)
def test_what_it_cannot_do_is_refused(call, message):
    with pytest.raises(dominolab.InputError, match=message):
        call()
