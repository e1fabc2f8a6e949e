"""A player that searches on top of any evaluator."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, cast

from dominolab.sim.core.arena import Arena
from dominolab.strategies.parts.roster import SearchHabits
from dominolab.strategies.player import Player, Rater, reference

if TYPE_CHECKING:
    from dominolab.sim.core.routines import Compiled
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
    habits: SearchHabits
    stand_in: Rater | None = None  # plays them out instead

    @property
    def pace(self) -> str:
        return f"{self.adviser.pace}, searching {self.budget}"

    def identity(self) -> dict[str, object]:
        return self.adviser.identity() | super().identity() | {"budget": self.budget, "search_version": VERSION}

    def decider(self, arena: Arena) -> "Compiled":
        from dominolab.sim.core.routines import Compiled
        from dominolab.sim.core.streams import Stream
        from dominolab.sim.native.pointers import WHOLE_NUMBER, entry_point, place_of
        from dominolab.strategies.search.playouts import Candidate, Search, compile_playout, search

        own, habits, parts, world = Search.new(), self.habits, arena.game.parts, arena.new_state(is_sampled=True)
        own.budget, own.breadth, own.horizon = self.budget, habits.breadth, habits.horizon
        # An adviser whose values foretell the reward can judge a playout that is stopped early.
        bonus = self.adviser.win_bonus(arena)
        own.trust, own.doubt, own.win_points = habits.trust, habits.doubt, habits.win_points if bonus is None else bonus
        records = (each.dtype for each in (parts.view, Search, Stream, parts.state, Candidate))
        own.world = place_of(world)
        own.play_out = entry_point(compile_playout(parts.mechanics, parts.sampler), *records, WHOLE_NUMBER)
        player = self.stand_in or self.adviser
        helpers = [
            self.adviser.evaluator(arena, habits.slack).link(own.evaluator),
            player.decider(arena).link(own.player),
            reference("greedy", arena).link(own.plain_player) if habits.doubt else None,
            player.evaluator(arena).link(own.judge) if bonus is not None else None,
        ]
        return Compiled.decider(search, parts.view, own, world, *helpers)

    def candidates(self, position: "Position", seed: int = 0) -> list[Tried]:
        """What one search finds, best first. A move that was dropped early has few playouts."""
        from dominolab.sim.core.moves import bare
        from dominolab.sim.native.pointers import in_python
        from dominolab.strategies.search.playouts import Search

        decider = self.decider(position.arena)
        decider.choose(position.view, seed)
        own, tried = cast(Search, decider.memory), []
        for candidate in (own.candidates[place] for place in own.order[: own.count]):
            playouts = int(candidate.playouts)
            mean = float(candidate.rewards) / playouts if playouts else math.nan
            tried.append(Tried(in_python(bare)(int(candidate.move)), playouts, mean))
        return tried
