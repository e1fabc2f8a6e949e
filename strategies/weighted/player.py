"""`tuned`, the styles, and users' weights files."""

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeGuard

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.strategies.player import Player, Rater, amending_code, short_hash
from dominolab.strategies.weighted.weights import Weights, feature_names, shipped_weights

if TYPE_CHECKING:
    from dominolab.sim.core.player_pointers import CompiledPlayer


@dataclass(frozen=True, kw_only=True)
class Weighted(Rater):
    weights: Weights | None = field(default=None, hash=False)  # None: the shipped ones for the size of the table
    shortlist: bool = True  # rate only the promising moves

    @property
    def pace(self) -> str:
        return f"weighted {self.shortlist}"

    def identity(self) -> dict[str, object]:
        if self.weights is None:
            used: object = [shipped_weights(self.game, seats) for seats in self.game.seats]
        else:
            used = {name: weight for name, weight in sorted(self.weights.items()) if weight}
        return super().identity() | {"weights_hash": short_hash(json.dumps(used).encode()), "shortlist": self.shortlist}

    def evaluator(self, configured: ConfiguredGame, slack: int | None = None) -> "CompiledPlayer":
        from dominolab.sim.core.player_pointers import CompiledPlayer
        from dominolab.strategies.parts.under_custom_rules import EVERY_MOVE
        from dominolab.strategies.weighted.rating import Weighing, compile_weighted

        weighing = Weighing.new()
        names = feature_names(self.game)
        compiled_features = self.player_support.compiled_features
        weights = shipped_weights(self.game, configured.seats) if self.weights is None else self.weights
        weighing.weights[: len(names)] = [weights.get(name, 0.0) for name in names]
        weighing.slack = EVERY_MOVE if not self.shortlist else self.player_support.slack if slack is None else slack
        weighing.amend = amending_code(configured)
        return CompiledPlayer.evaluator(
            compile_weighted(configured.game.compiled.mechanics, compiled_features.describer),
            compiled_features.view,
            weighing,
        )


def uses_shipped_weights(player: Player) -> TypeGuard[Weighted]:
    return isinstance(player, Weighted) and player.weights is None
