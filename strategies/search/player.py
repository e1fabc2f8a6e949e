"""A player that searches on top of any evaluator."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, cast

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.strategies.parts.player_support import SearchSettings
from dominolab.strategies.player import Player, Rater, reference

if TYPE_CHECKING:
    from dominolab.sim.core.player_pointers import CompiledPlayer
    from dominolab.sim.position import Position

VERSION = 2  # of the search alone; the adviser has its own. A stored file that names none has version 1


class Tried(NamedTuple):
    """A candidate move, with the mean reward of its playouts."""

    move: int
    playouts: int
    mean: float


@dataclass(frozen=True, kw_only=True)
class Searching(Player):
    adviser: Rater  # proposes the candidates, and plays them out
    budget: int
    settings: SearchSettings
    stand_in: Rater | None = None  # if given, it moves in the playouts instead of the adviser

    @property
    def pace(self) -> str:
        return f"{self.adviser.pace}, searching {self.budget}"

    def identity(self) -> dict[str, object]:
        return self.adviser.identity() | super().identity() | {"budget": self.budget, "search_version": VERSION}

    def decider(self, configured: ConfiguredGame) -> "CompiledPlayer":
        from dominolab.sim.core.player_pointers import CompiledPlayer
        from dominolab.sim.core.streams import Stream
        from dominolab.sim.native.pointers import WHOLE_NUMBER, entry_point, record_address
        from dominolab.strategies.search.playouts import Candidate, Search, compile_playout, search

        searcher = Search.new()
        settings = self.settings
        compiled_game = configured.game.compiled
        sampled_state = configured.new_state(is_sampled=True)
        searcher.budget = self.budget
        searcher.breadth = settings.breadth
        searcher.horizon = settings.horizon
        # An adviser whose values predict the reward can judge a playout that is stopped early.
        bonus = self.adviser.win_bonus(configured)
        searcher.prior_playouts = settings.prior_playouts
        searcher.greedy_opponent_chance = settings.greedy_opponent_chance
        searcher.win_points = settings.win_points if bonus is None else bonus
        records = (each.dtype for each in (compiled_game.view, Search, Stream, compiled_game.state, Candidate))
        searcher.world = record_address(sampled_state)
        searcher.play_out = entry_point(
            compile_playout(compiled_game.mechanics, configured.game.sampler), *records, WHOLE_NUMBER
        )
        player = self.stand_in or self.adviser
        helpers = [
            self.adviser.evaluator(configured, settings.slack).link(searcher.evaluator),
            player.decider(configured).link(searcher.player),
            reference("greedy", configured).link(searcher.greedy_player) if settings.greedy_opponent_chance else None,
            player.evaluator(configured).link(searcher.judge) if bonus is not None else None,
        ]
        return CompiledPlayer.decider(search, compiled_game.view, searcher, sampled_state, *helpers)

    def candidates(self, position: "Position", seed: int = 0) -> list[Tried]:
        """What one search finds, best first. A move that was dropped early has few playouts."""
        from dominolab.sim.core.moves import without_score
        from dominolab.sim.native.pointers import in_python
        from dominolab.strategies.search.playouts import Search

        decider = self.decider(position.configured)
        decider.choose(position.view, seed)
        searcher = cast(Search, decider.memory)
        tried = []
        for candidate in (searcher.candidates[place] for place in searcher.order[: searcher.count]):
            playouts = int(candidate.playouts)
            mean = float(candidate.rewards) / playouts if playouts else math.nan
            tried.append(Tried(in_python(without_score)(int(candidate.move)), playouts, mean))
        return tried
