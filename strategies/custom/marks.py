"""The two decorators, which mark a user's function as a strategy or as a custom rule."""

from collections.abc import Callable
from functools import update_wrapper
from types import FunctionType
from typing import cast

from dominolab.sim.errors import InputError, quoted, unknown
from dominolab.sim.games.register import find_game
from dominolab.sim.inputs.custom import KINDS


class Marked:
    """A function for one game. It can still be called, as by another of the user's functions."""

    usage: str

    def __init__(self, game_name: str, function: Callable[..., float]) -> None:
        if not isinstance(function, FunctionType):
            raise InputError(f"{self.usage} goes straight above a `def`, but was given {quoted(function)}.")
        self.game_name = game_name
        self.function = function
        update_wrapper(self, function)

    def __repr__(self) -> str:
        return self.function.__name__

    def __call__(self, *arguments: object, **parameters: object) -> float:
        return cast(float, self.function(*arguments, **parameters))


class Strategy(Marked):
    """A function (move, view) -> rating."""

    usage = '@strategy("GAME")'


class Rule(Marked):
    """A function that gives points for a move or at the end, or that allows a move."""

    usage = '@rule("GAME", "KIND")'

    def __init__(self, game_name: str, kind: str, function: Callable[..., float]) -> None:
        super().__init__(game_name, function)
        self.kind = kind


def plain(value: object) -> object:
    """The plain function inside a strategy, a rule or a Numba-compiled function. Any other value is unchanged."""
    return value.function if isinstance(value, Marked) else getattr(value, "py_func", value)


def strategy(game: str) -> Callable[[Callable[..., float]], Strategy]:
    """Mark a function `(move, view) -> rating` as a strategy. It plays the legal move that it rates highest."""
    if not isinstance(game, str):
        raise InputError('Name the game, as in @strategy("euronimoes").')
    return lambda function: Strategy(find_game(game).name, function)


def rule(game: str, kind: str = "") -> Callable[[Callable[..., float]], Rule]:
    """Mark a function as a custom rule. Its parameters with defaults become settings, named NAME.PARAMETER.

    "points": `(move, view)` gives whole points that are added to the mover's score.
    "final": `(view)` gives whole points that are added to a seat's score at the end.
    "allow": `(move, view)` gives False to strike out a move.
    """
    if not (isinstance(game, str) and isinstance(kind, str) and kind):
        raise InputError(f'Name the game and the kind ({", ".join(KINDS)}), as in @rule("euronimoes", "final").')
    if kind not in KINDS:
        raise unknown("kind of rule", kind, KINDS)
    return lambda function: Rule(find_game(game).name, kind, function)
