"""Users' own strategies: a decorated function that rates a move, compiled when it is first played."""

import inspect
import marshal
import re
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, update_wrapper
from pathlib import Path
from types import FunctionType, SimpleNamespace
from typing import Any

from dominolab.sim.errors import InputError, StrategyError, unknown
from dominolab.sim.game import Game
from dominolab.sim.games import find_game
from dominolab.sim.textfiles import read_text
from dominolab.strategies.players import BasePlayer, short_hash


class Strategy:
    """A function (move, view) -> rating, marked as a strategy for one game."""

    def __init__(self, game_name: str, function: Callable[..., float]) -> None:
        self.game_name, self.function = game_name, function
        update_wrapper(self, function)

    def __call__(self, move: Any, view: Any) -> float:
        return self.function(move, view)


def strategy(game: str) -> Callable[[Callable[..., float]], Strategy]:
    """Mark a function `(move, view) -> rating` as a strategy. It plays the legal move that it rates highest."""
    if not isinstance(game, str):
        raise InputError('Name the game, as in @strategy("euronimoes").')
    return lambda function: Strategy(find_game(game).name, function)


@dataclass(frozen=True)
class Source:
    """A function in a file. The text travels with it, so a cluster's workers need no copy of the file."""

    path: str
    text: str = field(repr=False)
    function: str

    @classmethod
    def read(cls, path: Path, function: str) -> "Source":
        return cls(str(path), read_text(path), function)


@dataclass(frozen=True, kw_only=True)
class Custom(BasePlayer):
    origin: Source | Strategy

    def __post_init__(self) -> None:
        if self.marked.game_name != self.game_name:
            raise InputError(f"'{self.name}' is a strategy for {self.marked.game_name}, not for {self.game_name}.")

    @property
    def marked(self) -> Strategy:
        return _load(self.origin) if isinstance(self.origin, Source) else self.origin

    def identity(self) -> dict[str, Any]:
        text = self.origin.text if isinstance(self.origin, Source) else ""
        return super().identity() | {"code_hash": short_hash(text.encode() + _essence(self.marked.function, set()))}

    def prepare(self, mind: Any) -> Any:
        mind.adviser = _compile(self.game, self.marked.function)[0]
        return _advised(self.game)[0]

    def explain(self, error: Exception, view: Any, mind: Any) -> str:
        """Compiled code keeps no line numbers, so the question is put again to the plain Python function."""
        features, function = self.game.module("features", "strategies"), self.marked.function
        records = features.Move.new(), features.Facts.new()
        _advised(self.game)[1](view, mind, *records)
        try:
            function(*(SimpleNamespace(**{name: r[name].tolist() for name in r.dtype.names}) for r in records))
        except Exception as again:
            return _located(again, function.__code__.co_filename)
        return f"{_definition(function)}: {error}"


def _advised(game: Game) -> tuple[Any, Any]:
    from dominolab.strategies.rating import compile_advised

    return compile_advised(game.module("play"), game.module("features", "strategies"))


def _definition(function: Callable[..., Any]) -> str:
    return f"{function.__code__.co_filename}, line {function.__code__.co_firstlineno}"


def _located(error: BaseException, path: str) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    line = lines[-1] if lines else getattr(error, "lineno", None) or 1
    return f"{path}, line {line}: {type(error).__name__}: {getattr(error, 'msg', error)}"


@cache
def _load(source: Source) -> Strategy:
    names: dict[str, Any] = {"__name__": "dominolab_user_strategy", "__file__": source.path}
    try:
        exec(compile(source.text, source.path, "exec"), names)
    except (Exception, SystemExit) as error:
        raise StrategyError(_located(error, source.path)) from None
    marked = {name: value for name, value in names.items() if isinstance(value, Strategy)}
    if source.function in marked:
        return marked[source.function]
    if source.function in names or not marked:
        raise InputError(f'{source.path}: put @strategy("GAME") on the line above `def {source.function}`.')
    raise unknown(f"strategy in {source.path}:", source.function, marked)


def _names_used(function: Any) -> dict[str, Any]:
    found = inspect.getclosurevars(function)
    return {
        name: value.function if isinstance(value, Strategy) else value
        for name, value in (found.globals | found.nonlocals).items()
    }  # type: ignore[operator]


def _essence(function: Any, seen: set[Any]) -> bytes:
    """A function's code and the values that it uses, wherever they were imported from."""
    seen.add(function)
    code = function.__code__.replace(co_filename="", co_firstlineno=1)
    constants = [constant for constant in code.co_consts if not inspect.iscode(constant)]
    parts = [code.co_code, marshal.dumps((code.co_names, tuple(constants)), 2)]
    for value in _names_used(function).values():
        if isinstance(value, FunctionType):
            parts.append(b"" if value in seen else _essence(value, seen))
        elif not callable(value) and not inspect.ismodule(value):
            parts.append(repr(value.tolist() if hasattr(value, "tolist") else value).encode())
    return b"\0".join(parts)


def _jitted(function: Any, done: dict[Any, Any]) -> Any:
    """A compiled copy of a function, whose plain helper functions are compiled too."""
    import numba

    if function not in done:
        names = dict(function.__globals__)
        copy = FunctionType(function.__code__, names, function.__name__, function.__defaults__, function.__closure__)
        done[function] = numba.njit(boundscheck=True, nogil=True)(copy)
        for name, value in _names_used(function).items():
            if isinstance(value, FunctionType) and not (value.__module__ or "").startswith(("numpy", "numba")):
                names[name] = _jitted(value, done)
    return done[function]


@cache
def _compile(game: Game, function: Callable[..., float]) -> tuple[int, Any]:
    """The address of the compiled function, and the object that keeps it alive."""
    import numba

    from dominolab.sim.pointers import address_of

    features = game.module("features", "strategies")
    if function.__code__.co_argcount != 2:
        raise StrategyError(f"{_definition(function)}: a strategy takes two arguments, (move, view).")
    compiled = _jitted(function, {})
    arguments = tuple(numba.from_dtype(record.dtype) for record in (features.Move, features.Facts))
    try:
        # Compiling with the result's type left open shows a path that returns nothing.
        result = _result_type(compiled, arguments)
        if not isinstance(result, numba.types.Integer | numba.types.Float | numba.types.Boolean):
            raise StrategyError(f"{_definition(function)}: a strategy must return a number on every path.")
        return address_of(compiled, numba.float64(*arguments)), compiled
    except StrategyError:
        raise
    except Exception as error:
        raise StrategyError(_compile_problem(str(error), function, features)) from None


def _result_type(compiled: Any, arguments: tuple[Any, ...]) -> Any:
    import numba

    trial = numba.njit(compiled.py_func)
    trial.compile(arguments)
    return trial.nopython_signatures[0].return_type


def _compile_problem(report: str, function: Callable[..., float], features: Any) -> str:
    """The cause and the user's line, out of Numba's long report."""
    report, path = re.sub(r"\x1b\[\d*m", "", report), function.__code__.co_filename
    line = re.search(rf'{re.escape(Path(path).name)}(?:", line | \()(\d+)', report)
    where = f"{path}, line {line[1]}" if line else _definition(function)
    if missing := re.search(r"Unknown attribute '(\w+)' of type Record\((\w+)", report):
        record, what = (features.Move, "move") if missing[2] == "points" else (features.Facts, "view")
        return f"{where}: {unknown(f'field of {what}', missing[1], record.dtype.names)}"
    causes = [text.strip() for text in report.splitlines() if text.strip() and not text.startswith("Failed in")]
    cause = " ".join(causes[:2]) if causes and causes[0].endswith(":") else causes[0] if causes else "unknown cause"
    cause = re.sub(r"Record\(.*", "move or view", cause)
    return f"{where}: this cannot be compiled ({cause[:200]}). Use numbers, tuples, `if`, `for` and `math`."
