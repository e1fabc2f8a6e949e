"""A player that searches on top of any evaluator."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, cast

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.strategies.parts.player_support import SearchSettings
from dominolab.strategies.player import Player, Rater, reference

if TYPE_CHECKING:
    from dominolab.sim.core.player_pointers import Compiled
    from dominolab.sim.position import Position

VERSION = 2  # of the search itself, as its adviser has a version of its own. Files that name none are of the first


class Tried(NamedTuple):
    """A candidate move, with the mean reward of its playouts."""

    move: int
    playouts: int
    mean: float


@dataclass(frozen=True, kw_only=True)
class Searching(Player):
    adviser: Rater  # proposes the candidates, and plays them out
    budget: int
    habits: SearchSettings
    stand_in: Rater | None = None  # plays them out instead

    @property
    def pace(self) -> str:
        return f"{self.adviser.pace}, searching {self.budget}"

    def identity(self) -> dict[str, object]:
        return self.adviser.identity() | super().identity() | {"budget": self.budget, "search_version": VERSION}

    def decider(self, configured: ConfiguredGame) -> "Compiled":
        from dominolab.sim.core.player_pointers import Compiled
        from dominolab.sim.core.streams import Stream
        from dominolab.sim.native.pointers import WHOLE_NUMBER, entry_point, place_of
        from dominolab.strategies.search.playouts import Candidate, Search, compile_playout, search

        own, habits, compiled_game, world = (
            Search.new(),
            self.habits,
            configured.game.compiled,
            configured.new_state(is_sampled=True),
        )
        own.budget, own.breadth, own.horizon = self.budget, habits.breadth, habits.horizon
        # An adviser whose values foretell the reward can judge a playout that is stopped early.
        bonus = self.adviser.win_bonus(configured)
        own.prior_playouts, own.greedy_opponent_chance, own.win_points = (
            habits.prior_playouts,
            habits.greedy_opponent_chance,
            habits.win_points if bonus is None else bonus,
        )
        records = (each.dtype for each in (compiled_game.view, Search, Stream, compiled_game.state, Candidate))
        own.world = place_of(world)
        own.play_out = entry_point(
            compile_playout(compiled_game.mechanics, compiled_game.sampler), *records, WHOLE_NUMBER
        )
        player = self.stand_in or self.adviser
        helpers = [
            self.adviser.evaluator(configured, habits.slack).link(own.evaluator),
            player.decider(configured).link(own.player),
            reference("greedy", configured).link(own.plain_player) if habits.greedy_opponent_chance else None,
            player.evaluator(configured).link(own.judge) if bonus is not None else None,
        ]
        return Compiled.decider(search, compiled_game.view, own, world, *helpers)

    def candidates(self, position: "Position", seed: int = 0) -> list[Tried]:
        """What one search finds, best first. A move that was dropped early has few playouts."""
        from dominolab.sim.core.moves import bare
        from dominolab.sim.native.pointers import in_python
        from dominolab.strategies.search.playouts import Search

        decider = self.decider(position.configured)
        decider.choose(position.view, seed)
        own, tried = cast(Search, decider.memory), []
        for candidate in (own.candidates[place] for place in own.order[: own.count]):
            playouts = int(candidate.playouts)
            mean = float(candidate.rewards) / playouts if playouts else math.nan
            tried.append(Tried(in_python(bare)(int(candidate.move)), playouts, mean))
        return tried
