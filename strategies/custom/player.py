"""Users' own strategies: a decorated function that rates a move, and the player that asks it."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, update_wrapper
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dominolab.sim.core.arena import Arena
from dominolab.sim.errors import InputError, StrategyError, unknown
from dominolab.sim.games.register import find_game
from dominolab.sim.inputs.textfiles import read_text
from dominolab.strategies.custom.code import compile_rating, essence
from dominolab.strategies.player import Rater, amending_code, short_hash

if TYPE_CHECKING:
    from dominolab.sim.core.routines import Compiled


class Strategy:
    """A function (move, view) -> rating, marked as a strategy for one game."""

    def __init__(self, game_name: str, function: Callable[..., float]) -> None:
        self.game_name, self.rating_function = game_name, function
        update_wrapper(self, function)

    def __call__(self, move: Any, view: Any) -> float:
        return self.rating_function(move, view)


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
class Custom(Rater):
    origin: Source | Strategy
    code_hash: str = field(init=False)  # taken now, since the values that a function uses may change later

    def __post_init__(self) -> None:
        text = self.origin.text if isinstance(self.origin, Source) else ""
        object.__setattr__(self, "code_hash", short_hash(text.encode() + essence(self.marked.rating_function)))
        if self.marked.game_name != self.game_name:
            raise InputError(f"'{self.name}' is a strategy for {self.marked.game_name}, not for {self.game_name}.")

    @property
    def marked(self) -> Strategy:
        return _load(self.origin) if isinstance(self.origin, Source) else self.origin

    def identity(self) -> dict[str, Any]:
        return super().identity() | {"code_hash": self.code_hash}

    def evaluator(self, arena: Arena, slack: int | None = None) -> "Compiled":
        from dominolab.sim.core.routines import Compiled
        from dominolab.strategies.custom.rating import Asking, compile_asking

        own, kit = Asking.new(), self.roster.kit
        own.function = compile_rating(self.game, self.marked.rating_function, self.code_hash)[0]
        own.amend = amending_code(arena)
        return Compiled.evaluator(compile_asking(arena.game.parts.mechanics, kit.describer), kit.view, own)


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
        lacks_import = isinstance(error, NameError) and error.name == "strategy"
        hint = ". Start the file with: from dominolab import strategy" if lacks_import else ""
        raise StrategyError(_located(error, source.path) + hint) from None
    marked = {name: value for name, value in names.items() if isinstance(value, Strategy)}
    if source.function in marked:
        return marked[source.function]
    if source.function in names or not marked:
        raise InputError(f'{source.path}: put @strategy("GAME") on the line above `def {source.function}`.')
    raise unknown(f"strategy in {source.path}:", source.function, marked)
