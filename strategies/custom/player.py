"""The player that asks a user's function to rate every allowed move."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from dominolab.sim.core.arena import Arena
from dominolab.sim.errors import InputError, StrategyError
from dominolab.strategies.custom.code import definition, essence
from dominolab.strategies.custom.marks import Strategy
from dominolab.strategies.custom.program import Program
from dominolab.strategies.custom.source import Source
from dominolab.strategies.player import Rater, amending_code, short_hash

if TYPE_CHECKING:
    from dominolab.sim.core.routines import Compiled


@dataclass(frozen=True, kw_only=True)
class Custom(Rater):
    program: Program[Strategy]
    code_hash: str = field(init=False)  # taken now, since the values that a function uses may change later

    def __post_init__(self) -> None:
        origin, marked, function = self.program.origin, self.program.marked, self.program.marked.function
        text = "\0".join(module.text for module in origin.modules) if isinstance(origin, Source) else ""
        object.__setattr__(self, "code_hash", short_hash(text.encode() + essence(function)))
        if marked.game_name != self.game_name:
            raise InputError(f"'{self.name}' is a strategy for {marked.game_name}, not for {self.game_name}.")
        if function.__code__.co_argcount != 2 or function.__code__.co_varnames[:2] == ("view", "move"):
            raise StrategyError(f"{definition(function)}: a strategy takes two arguments, in the order (move, view).")

    def identity(self) -> dict[str, object]:
        return super().identity() | {"code_hash": self.code_hash}

    def evaluator(self, arena: Arena, slack: int | None = None) -> "Compiled":
        from dominolab.sim.core.routines import Compiled
        from dominolab.strategies.custom.compiling import RATING, entry_address
        from dominolab.strategies.custom.rating import Asking, compile_asking

        own, kit, label = Asking.new(), self.roster.kit, f"Strategy '{self.program.name}'"
        own.function = entry_address(self.program, RATING, label, self.code_hash)
        own.amend = amending_code(arena)
        return Compiled.evaluator(compile_asking(arena.game.parts.mechanics, kit.describer), kit.view, own)
