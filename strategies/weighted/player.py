"""`tuned`, the styles, and users' weights files."""

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeGuard

from dominolab.sim.core.arena import Arena
from dominolab.strategies.player import Player, Rater, amending_code, short_hash
from dominolab.strategies.weighted.weights import Weights, feature_names, shipped_weights

if TYPE_CHECKING:
    from dominolab.sim.core.routines import Compiled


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

    def evaluator(self, arena: Arena, slack: int | None = None) -> "Compiled":
        from dominolab.sim.core.routines import Compiled
        from dominolab.strategies.parts.obeying import EVERY_MOVE
        from dominolab.strategies.weighted.rating import Weighing, compile_weighted

        own, names, kit = Weighing.new(), feature_names(self.game), self.roster.kit
        weights = shipped_weights(self.game, arena.seats) if self.weights is None else self.weights
        own.weights[: len(names)] = [weights.get(name, 0.0) for name in names]
        own.slack = EVERY_MOVE if not self.shortlist else self.roster.slack if slack is None else slack
        own.amend = amending_code(arena)
        return Compiled.evaluator(compile_weighted(arena.game.parts.mechanics, kit.describer), kit.view, own)


def uses_shipped_weights(player: Player) -> TypeGuard[Weighted]:
    return isinstance(player, Weighted) and player.weights is None
