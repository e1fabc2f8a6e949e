"""A card, and the player that follows it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from dominolab.sim.core.game import Game
from dominolab.sim.inputs.settings import Rules
from dominolab.strategies.custom.marks import Strategy
from dominolab.strategies.custom.player import Custom
from dominolab.strategies.custom.program import Program
from dominolab.strategies.player import Player


@dataclass(frozen=True)
class CribCard:
    described_as: ClassVar[str] = "crib card"

    rules: tuple[str, ...]
    rating: Callable[..., float]  # the same rules as code. Whatever they leave tied is chosen at random
    fits: Callable[[Rules], bool] = lambda rules: True  # whether the game has all that the card speaks of


@dataclass(frozen=True, kw_only=True)
class Crib(Custom):
    def identity(self) -> dict[str, object]:
        """Like any built-in player it goes by its version, since a hash of its code would change with Python's."""
        return Player.identity(self)


@cache  # so that two `crib` players of one game are equal
def crib_program(game: Game) -> Program[Strategy]:
    return Program.of(Strategy, Strategy(game, game.capability(CribCard).rating))
