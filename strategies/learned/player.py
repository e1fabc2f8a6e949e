"""`expert`, and networks from `dominolab learn`."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, Literal

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.strategies.learned.files import NetworkWeights
from dominolab.strategies.learned.shipped import shipped_networks, shipped_weights_for
from dominolab.strategies.parts.expert_support import ExpertSupport
from dominolab.strategies.player import Rater, amending_code, short_hash

if TYPE_CHECKING:
    from dominolab.sim.core.player_pointers import CompiledPlayer
    from dominolab.strategies.learned.network import Network
    from dominolab.strategies.learned.valuing import Valuer


@dataclass(frozen=True, kw_only=True)
class Learned(Rater):
    version: ClassVar[int] = 3

    weights: NetworkWeights | None = None  # None: the shipped network whose rules are nearest
    win_points: float | None = None  # in place of the network's own; with 0, values are the lead at the hand's end
    # For search: its playouts need no look-ahead, and where nothing is hidden a deep one takes their place.
    foresight: Literal["none", "usual", "deep"] = "usual"

    @property
    def support(self) -> ExpertSupport:
        return self.game.capability(ExpertSupport)

    @property
    def pace(self) -> str:
        return "learned"

    def identity(self) -> dict[str, object]:
        if self.weights:
            network = self.weights.checksum
        else:
            # The general networks are a fixed set. Any later network is shipped in `practised/` and has a checksum of
            # its own here, so shipping one changes no stored run.
            network = short_hash(" ".join(about.checksum for about in shipped_networks(self.game).values()).encode())
        return super().identity() | {"version": self.version, "network_hash": network}

    def weights_for(self, configured: ConfiguredGame) -> NetworkWeights:
        return self.weights or shipped_weights_for(configured)

    def win_bonus(self, configured: ConfiguredGame) -> float:
        return self.weights_for(configured).about.win_points if self.win_points is None else self.win_points

    def evaluator(self, configured: ConfiguredGame, slack: int | None = None) -> "CompiledPlayer":
        from dominolab.sim.core.player_pointers import CompiledPlayer
        from dominolab.strategies.learned.lookahead import looking_ahead
        from dominolab.strategies.learned.valuing import value_moves

        weights = self.weights_for(configured)
        settings = self.support.learning
        network = _laid_out(weights)
        own, memo = new_valuer(configured, network, settings.breadth + (slack or 0))
        own.point_scale, own.win_points = weights.about.point_scale, self.win_bonus(configured)
        valuer = CompiledPlayer.evaluator(value_moves, configured.game.compiled.view, own, network, memo)
        if self.foresight == "none":
            return valuer
        return looking_ahead(configured, valuer, own.win_points, is_deep=self.foresight == "deep")


@lru_cache(maxsize=8)
def _laid_out(weights: NetworkWeights) -> "Network":
    from dominolab.strategies.learned.network import Network, fill

    fill(network := Network.new(), weights.rows, weights.heads)
    return network


def new_valuer(configured: ConfiguredGame, network: "Network", breadth: int) -> tuple["Valuer", object]:
    """The record of an evaluator that asks a network, and its scratch record, which must be kept alive with it."""
    from dominolab.sim.core.moves import MoveList
    from dominolab.sim.core.streams import Stream
    from dominolab.sim.native.pointers import entry_point, record_address
    from dominolab.strategies.learned.valuing import Valuer, compile_rating, use_network

    support = configured.game.capability(ExpertSupport)
    encoder = support.encoder
    compiled_game = configured.game.compiled
    argument_types = (each.dtype for each in (compiled_game.view, Valuer, encoder.memo, Stream, MoveList))
    memo = encoder.memo.new()
    support.prepare_memo(memo, configured)
    valuer = Valuer.new()
    valuer.rate = entry_point(compile_rating(compiled_game.mechanics, encoder.inputs), *argument_types)
    valuer.memo = record_address(memo)
    valuer.amend = amending_code(configured)
    valuer.breadth = breadth
    use_network(valuer, network)
    return valuer, memo
