"""The player that asks a user's function to rate every allowed move."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.errors import InputError, StrategyError
from dominolab.strategies.custom.code import file_and_line
from dominolab.strategies.custom.marks import Strategy
from dominolab.strategies.custom.program import Program
from dominolab.strategies.player import Rater, amending_code

if TYPE_CHECKING:
    from dominolab.sim.core.player_pointers import CompiledPlayer


@dataclass(frozen=True, kw_only=True)
class Custom(Rater):
    program: Program[Strategy]

    def __post_init__(self) -> None:
        marked = self.program.marked
        function = marked.function
        if marked.game.name != self.game.name:
            raise InputError(f"'{self.name}' is a strategy for {marked.game.name}, not for {self.game.name}.")
        if function.__code__.co_argcount != 2 or function.__code__.co_varnames[:2] == ("view", "move"):
            raise StrategyError(
                f"{file_and_line(function)}: a strategy takes two arguments, in the order (move, view)."
            )

    def identity(self) -> dict[str, object]:
        return super().identity() | {"code_hash": self.program.code_hash()}

    def evaluator(self, configured: ConfiguredGame, slack: int | None = None) -> "CompiledPlayer":
        from dominolab.sim.core.player_pointers import CompiledPlayer
        from dominolab.strategies.custom.compiling import RATING, entry_address
        from dominolab.strategies.custom.rating import Asking, compile_asking

        asking = Asking.new()
        compiled_features = self.player_support.compiled_features
        asking.function = entry_address(self.program, RATING, f"Strategy '{self.program.name}'")
        asking.amend = amending_code(configured)
        return CompiledPlayer.evaluator(
            compile_asking(configured.game.compiled.mechanics, compiled_features.describer),
            compiled_features.view,
            asking,
        )
