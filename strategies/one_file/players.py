"""`greedy`, `search` and the heuristics of a game in one file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Game
from dominolab.strategies.parts.player_support import SearchSettings
from dominolab.strategies.player import Player, Rater
from dominolab.strategies.search.player import Searching

if TYPE_CHECKING:
    from dominolab.sim.core.player_pointers import CompiledPlayer


@dataclass(frozen=True)
class Heuristic:
    number: int
    summary: str
    code_hash: str


@dataclass(frozen=True, kw_only=True)
class Trying(Rater):
    """Tries every move, and goes by a heuristic, or else by its lead after the best next move of the same turn."""

    heuristic: Heuristic | None = None

    def identity(self) -> dict[str, object]:
        return super().identity() | ({"code_hash": self.heuristic.code_hash} if self.heuristic else {})

    def evaluator(self, configured: ConfiguredGame, slack: int | None = None) -> "CompiledPlayer":
        from dominolab.sim.core.player_pointers import CompiledPlayer
        from dominolab.sim.one_file.engine.trials import POINTS
        from dominolab.strategies.one_file.rating import Rating, rate_moves

        rating = Rating.new()
        rating.heuristic = self.heuristic.number if self.heuristic else POINTS
        return CompiledPlayer.evaluator(rate_moves, configured.game.compiled.view, rating)


@dataclass(frozen=True)
class OneFilePlayers:
    described_as: ClassVar[str] = "file of its own"

    heuristics: Mapping[str, Heuristic]
    search: SearchSettings

    @property
    def summaries(self) -> dict[str, str]:
        return {
            "greedy": "The move that adds most to its lead now, counting the best next move of the same turn.",
            **{name: heuristic.summary for name, heuristic in self.heuristics.items()},
            "search": f"Tries greedy's favourite moves in sampled games ({self.search.budget} playouts a decision).",
        }

    def player(self, game: Game, kind: str, name: str, noise: float, budget: int | None) -> Player:
        """`kind` is one of the `summaries`."""
        trying = Trying(name=name, game=game, noise=noise, heuristic=self.heuristics.get(kind))
        if kind != "search":
            return trying
        budget = budget or self.search.budget
        return Searching(name=name, game=game, noise=noise, adviser=trying, budget=budget, settings=self.search)
