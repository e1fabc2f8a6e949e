"""A weak player that has been taught one kind of decision, in which it makes a strong player's move."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.strategies.player import Player
from dominolab.strategies.search.decision_kinds import DecisionKind

if TYPE_CHECKING:
    from dominolab.sim.core.player_pointers import CompiledPlayer


@dataclass(frozen=True, kw_only=True)
class Taught(Player):
    strong: Player
    weak: Player
    kind: DecisionKind

    @property
    def pace(self) -> str:
        return self.strong.pace

    def identity(self) -> dict[str, object]:
        players = {"strong": self.strong.identity(), "weak": self.weak.identity()}
        return super().identity() | players | {"lapse": self.kind.name.lower()}  # the key that stored runs have

    def decider(self, configured: ConfiguredGame) -> "CompiledPlayer":
        from dominolab.sim.core.player_pointers import CompiledPlayer
        from dominolab.strategies.search.teaching import Teaching, compile_taught

        own, compiled_game = Teaching.new(), configured.game.compiled
        own.taught_kind = self.kind
        players = self.strong.decider(configured).link(own.strong), self.weak.decider(configured).link(own.weak)
        return CompiledPlayer.decider(
            compile_taught(compiled_game.mechanics, configured.game.sampler), compiled_game.view, own, *players
        )
