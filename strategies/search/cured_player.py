"""A weak player that is cured of one lapse: in one kind of decision, it makes a strong player's move."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.strategies.player import Player
from dominolab.strategies.search.lapses import Lapse

if TYPE_CHECKING:
    from dominolab.sim.core.player_pointers import CompiledPlayer


@dataclass(frozen=True, kw_only=True)
class Cured(Player):
    strong: Player
    weak: Player
    lapse: Lapse

    @property
    def pace(self) -> str:
        return self.strong.pace

    def identity(self) -> dict[str, object]:
        players = {"strong": self.strong.identity(), "weak": self.weak.identity()}
        return super().identity() | players | {"lapse": self.lapse.name.lower()}

    def decider(self, configured: ConfiguredGame) -> "CompiledPlayer":
        from dominolab.sim.core.player_pointers import CompiledPlayer
        from dominolab.strategies.search.curing import Pair, compile_cured

        own, compiled_game = Pair.new(), configured.game.compiled
        own.lapse = self.lapse
        players = self.strong.decider(configured).link(own.strong), self.weak.decider(configured).link(own.weak)
        return CompiledPlayer.decider(
            compile_cured(compiled_game.mechanics, configured.game.sampler), compiled_game.view, own, *players
        )
