"""Strategies as plain values, each of which can seat itself in the compiled loop."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeGuard

from dominolab.sim.core.game import Game
from dominolab.sim.games.register import GAMES
from dominolab.strategies.ladder import ladder_of
from dominolab.strategies.weighted.weights import Weights, feature_names, shipped_weights


def short_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


@cache
def entry_point(game: Game, decide: Any) -> int:
    """The address of a compiled function (view, mind, spare state) -> move."""
    import numba

    from dominolab.sim.core.table import Mind
    from dominolab.sim.native.pointers import address_of

    state = game.module("state")
    return address_of(decide, numba.int64(*(numba.from_dtype(kind.dtype) for kind in (state.View, Mind, state.State))))


@dataclass(frozen=True, kw_only=True)
class BasePlayer:
    name: str
    game_name: str
    noise: float = 0.0  # the chance that a decision is made at random instead

    @property
    def game(self) -> Game:
        return GAMES[self.game_name]

    @property
    def pace(self) -> str:
        """Equal for players that take about as long to move."""
        return self.name

    def identity(self) -> dict[str, Any]:
        return {"name": self.name, "noise": self.noise}

    def take_seat(self, mind: Any, seats: int) -> None:
        mind.noise = self.noise
        if self.noise:
            mind.blunder = entry_point(self.game, self.game.module("simple", "strategies").random)
        mind.decide = entry_point(self.game, self.prepare(mind, seats))

    def prepare(self, mind: Any, seats: int) -> Any:
        """Put the parameters in a `Mind`, and give the function that decides."""
        raise NotImplementedError

    def explain(self, error: Exception, view: Any, mind: Any) -> str:
        return f"{type(error).__name__}: {error}"


@dataclass(frozen=True, kw_only=True)
class Simple(BasePlayer):
    function: str

    def prepare(self, mind: Any, seats: int) -> Any:
        return getattr(self.game.module("simple", "strategies"), self.function)


@dataclass(frozen=True, kw_only=True)
class Weighted(BasePlayer):
    weights: Weights | None = field(default=None, hash=False)  # None: the shipped ones for the size of the table
    shortlist: bool = True  # rate only the promising moves

    @property
    def pace(self) -> str:
        return f"weighted {self.shortlist}"

    def identity(self) -> dict[str, Any]:
        if self.weights is None:
            used: Any = [shipped_weights(self.game, seats) for seats in self.game.seats]
        else:
            used = {name: weight for name, weight in sorted(self.weights.items()) if weight}
        return super().identity() | {"weights_hash": short_hash(json.dumps(used).encode()), "shortlist": self.shortlist}

    def prepare(self, mind: Any, seats: int) -> Any:
        from dominolab.strategies.weighted.rating import compile_weighted

        names = feature_names(self.game)
        weights = shipped_weights(self.game, seats) if self.weights is None else self.weights
        mind.weights[: len(names)] = [weights.get(name, 0.0) for name in names]
        mind.shortlists, mind.slack = self.shortlist, ladder_of(self.game).slack
        return compile_weighted(self.game.module("play"), self.game.module("features", "strategies"))


@dataclass(frozen=True, kw_only=True)
class Searching(Weighted):
    budget: int

    @property
    def pace(self) -> str:
        return f"search {self.budget}"

    def identity(self) -> dict[str, Any]:
        return super().identity() | {"budget": self.budget}

    def prepare(self, mind: Any, seats: int) -> Any:
        from dominolab.strategies.search.playouts import compile_search

        ladder, search = ladder_of(self.game), mind.search
        mind.adviser = entry_point(self.game, super().prepare(mind, seats))
        search.plain_player = entry_point(self.game, self.game.module("simple", "strategies").greedy)
        search.budget, search.breadth, search.horizon = self.budget, ladder.breadth, ladder.horizon
        search.slack, search.trust, search.doubt = ladder.search_slack, ladder.trust, ladder.doubt
        search.win_points = ladder.win_points
        return compile_search(self.game.module("play"), self.game.module("imagine"))


def uses_shipped_weights(player: BasePlayer) -> TypeGuard[Weighted]:
    return isinstance(player, Weighted) and player.weights is None
