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


class SearchedMove(NamedTuple):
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
        from dominolab.strategies.search.halving import Search, search
        from dominolab.strategies.search.playouts import prepare

        settings = self.settings
        # An adviser whose values predict the reward can judge a playout that is stopped early.
        bonus = self.adviser.win_bonus(configured)
        has_judge = bonus is not None
        searcher = Search.new()
        searcher.budget = self.budget
        searcher.breadth = settings.breadth
        searcher.prior_playouts = settings.prior_playouts
        searcher.win_points = settings.win_points if bonus is None else bonus
        playout = searcher.playout
        sampled_state = prepare(playout, configured)
        playout.has_one_stream = True
        playout.greedy_opponent_chance = settings.greedy_opponent_chance
        playout.horizon = settings.horizon
        playout.stops_on_own_turn = has_judge  # a judge values a position for the seat to move
        playout.stops_with_hand = not has_judge
        player = self.stand_in or self.adviser
        helpers = [
            self.adviser.evaluator(configured, settings.slack).link(searcher.evaluator),
            player.decider(configured).link(playout.player),
            reference("greedy", configured).link(playout.greedy_player) if settings.greedy_opponent_chance else None,
            player.evaluator(configured).link(searcher.judge) if has_judge else None,
        ]
        return CompiledPlayer.decider(search, configured.game.compiled.view, searcher, sampled_state, *helpers)

    def candidates(self, position: "Position", seed: int = 0) -> list[SearchedMove]:
        """What one search finds, best first. A move that was dropped early has few playouts."""
        from dominolab.sim.core.moves import without_score
        from dominolab.sim.native.pointers import in_python
        from dominolab.strategies.search.halving import Search

        decider = self.decider(position.configured)
        decider.choose(position.view, seed)
        searcher = cast(Search, decider.memory)
        searched = []
        for candidate in (searcher.candidates[place] for place in searcher.order[: searcher.count]):
            playouts = int(candidate.playouts)
            mean = float(candidate.rewards) / playouts if playouts else math.nan
            searched.append(SearchedMove(in_python(without_score)(int(candidate.move)), playouts, mean))
        return searched
