"""A user's function, marked as a strategy or as a custom rule."""

from collections.abc import Callable
from functools import update_wrapper
from types import FunctionType
from typing import cast

from dominolab.sim.core.game import Game
from dominolab.sim.errors import InputError, quoted


class Marked:
    """A function for one game. It can still be called, as by another of the user's functions."""

    usage: str

    def __init__(self, game: Game, function: Callable[..., float]) -> None:
        if not isinstance(function, FunctionType):
            raise InputError(f"{self.usage} goes straight above a `def`, but was given {quoted(function)}.")
        self.game = game
        self.function = function
        update_wrapper(self, function)

    @property
    def py_func(self) -> FunctionType:
        """The name under which Numba, too, keeps the plain function inside one of its own."""
        return self.function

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

    def __init__(self, game: Game, kind: str, function: Callable[..., float]) -> None:
        super().__init__(game, function)
        self.kind = kind
