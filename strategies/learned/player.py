"""`expert`, and networks from `dominolab learn`."""

from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING, ClassVar, Literal, TypeGuard

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.strategies.games.register import player_support_of
from dominolab.strategies.learned.files import NetworkWeights
from dominolab.strategies.learned.shipped import shipped_networks, shipped_weights_for
from dominolab.strategies.player import Player, Rater, amending_code, short_hash

if TYPE_CHECKING:
    from dominolab.sim.core.player_pointers import Compiled
    from dominolab.strategies.learned.network import Network
    from dominolab.strategies.learned.valuing import Valuer


@dataclass(frozen=True, kw_only=True)
class Learned(Rater):
    version: ClassVar[int] = 2

    weights: NetworkWeights | None = None  # None: the shipped network whose rules are nearest
    win_points: float | None = None  # in place of the network's own; with 0, values are the lead at the hand's end
    # For search: its playouts need no look-ahead, and where nothing is hidden a deep one takes their place.
    foresight: Literal["none", "usual", "deep"] = "usual"

    @property
    def pace(self) -> str:
        return "learned"

    def identity(self) -> dict[str, object]:
        if self.weights:
            network = self.weights.checksum
        else:
            network = short_hash(" ".join(about.checksum for about in shipped_networks(self.game).values()).encode())
        return super().identity() | {"version": self.version, "network_hash": network}

    def weights_for(self, configured: ConfiguredGame) -> NetworkWeights:
        return self.weights or shipped_weights_for(configured)

    def win_bonus(self, configured: ConfiguredGame) -> float:
        return self.weights_for(configured).about.win_points if self.win_points is None else self.win_points

    def evaluator(self, configured: ConfiguredGame, slack: int | None = None) -> "Compiled":
        from dominolab.sim.core.player_pointers import Compiled
        from dominolab.strategies.learned.valuing import value_moves

        weights, habits = self.weights_for(configured), self.player_support.learning
        network = _laid_out(weights)
        own, memo = new_valuer(configured, network, habits.breadth + (slack or 0))
        own.point_scale, own.win_points = weights.about.point_scale, self.win_bonus(configured)
        valuer = Compiled.evaluator(value_moves, configured.game.compiled.view, own, network, memo)
        if self.foresight == "none":
            return valuer
        return _looking_ahead(configured, valuer, own.win_points, is_deep=self.foresight == "deep")


def uses_shipped_network(player: Player) -> TypeGuard[Learned]:
    return isinstance(player, Learned) and player.weights is None


@lru_cache(maxsize=8)
def _laid_out(weights: NetworkWeights) -> "Network":
    from dominolab.strategies.learned.network import Network, fill

    fill(network := Network.new(), weights.rows, weights.heads)
    return network


def new_valuer(configured: ConfiguredGame, network: "Network", breadth: int) -> tuple["Valuer", object]:
    """The record of an evaluator, and its memo, which must be kept alive with it."""
    from dominolab.sim.core.moves import MoveList
    from dominolab.sim.core.streams import Stream
    from dominolab.sim.native.pointers import entry_point, place_of
    from dominolab.strategies.learned.valuing import Valuer, compile_rating, use_network

    encoder, compiled_game, own = player_support_of(configured.game).encoder, configured.game.compiled, Valuer.new()
    memo, records = encoder.memo.new(), (compiled_game.view, Valuer, encoder.memo, Stream, MoveList)
    own.rate = entry_point(compile_rating(compiled_game.mechanics, encoder.inputs), *(each.dtype for each in records))
    own.memo, own.amend, own.breadth = place_of(memo), amending_code(configured), breadth
    own.enough = inf
    use_network(own, network)
    return own, memo


def _looking_ahead(configured: ConfiguredGame, valuer: "Compiled", win_points: float, is_deep: bool) -> "Compiled":
    from dominolab.sim.core.moves import MoveList
    from dominolab.sim.core.player_pointers import Compiled
    from dominolab.sim.core.streams import Stream
    from dominolab.sim.native.pointers import WHOLE_NUMBER, entry_point, place_of
    from dominolab.strategies.learned.lookahead import MAX_PLIES, Lookahead, compile_expand, compile_start, look_ahead

    own, player_support, compiled_game = Lookahead.new(), player_support_of(configured.game), configured.game.compiled
    habits, state = (
        player_support.learning.deep_lookahead if is_deep else player_support.learning.lookahead,
        compiled_game.state.dtype,
    )
    own.depth, own.breadth, own.win_points, own.is_decisive = habits.depth, habits.breadth, win_points, is_deep
    worlds = [configured.new_state(is_sampled=True) for _ in range(MAX_PLIES + 1)]
    for number, (ply, world) in enumerate(zip(own.plies, worlds, strict=True)):
        following = habits.later if number else habits.first
        ply.world, ply.width, ply.value_window = place_of(world), following.width, following.value_window
    start = compile_start(compiled_game.sampler, player_support.encoder.inputs)
    expand = compile_expand(compiled_game.mechanics, compiled_game.sampler, player_support.encoder.inputs)
    own.start = entry_point(start, compiled_game.view.dtype, Lookahead.dtype, Stream.dtype, MoveList.dtype, state)
    own.expand = entry_point(expand, Lookahead.dtype, WHOLE_NUMBER, Stream.dtype, state, state)
    return Compiled.evaluator(look_ahead, compiled_game.view, own, valuer.link(own.valuer), worlds)
