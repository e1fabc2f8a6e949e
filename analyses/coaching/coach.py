"""What advice and reviews share: the adviser's favourite moves, the playouts, and the solver."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import TypeVar

from dominolab.analyses.coaching.games.coaching import Coaching
from dominolab.analyses.coaching.samples import Samples
from dominolab.analyses.default_players import QUICK_PLAYER
from dominolab.analyses.question import fresh_seed
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Game
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.played.game import Moment
from dominolab.sim.position import Position
from dominolab.sim.running.background import interruptibly
from dominolab.strategies.custom.marks import Strategy
from dominolab.strategies.names import find_player
from dominolab.strategies.parts.under_custom_rules import EVERY_MOVE
from dominolab.strategies.player import Rater
from dominolab.strategies.search.deals import possible_deals
from dominolab.strategies.search.pool import PlayoutPool, faults_explained, open_pool
from dominolab.strategies.search.solver import Result, Solver
from dominolab.strategies.search.trials import CAREFUL_MOVES, OPEN_MOVES, QUICK_MOVES

ADVISER = "expert"
ADVICE_WORLDS = "advice"  # names the set of worlds in which advice plays its moves out
CORES = 2  # that the work is sized for
TOO_LARGE = 100  # the solver is not started if the tree's rough size is over this many times its limit

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class AdviceOptions:
    adviser: Rater  # proposes moves, and plays every seat in the playouts
    seed: int
    effort: float  # times the usual work
    jobs: int
    is_unpractised: bool = False  # the adviser is `expert`, and was not allowed to learn these rules


class Coach:
    def __init__(
        self,
        configured: ConfiguredGame,
        options: AdviceOptions,
        quick_player: Rater,
        pool: PlayoutPool,
        solver: Solver,
    ) -> None:
        self._game = configured.game.capability(Coaching)
        self._pool = pool
        self._solver = solver
        self._seed = options.seed
        self._evaluators = interruptibly(
            lambda: (options.adviser.evaluator(configured), quick_player.evaluator(configured, EVERY_MOVE))
        )
        self.win_points = options.adviser.win_bonus(configured) or options.adviser.player_support.search.win_points

    def as_seen(self, moment: Moment) -> Position:
        """A copy of the position with no trace of the hidden tiles, nor of the order of the mover's own."""
        position = moment.position.copy()
        position.history = ()
        self._game.sort_hand(position.view)
        return position.sampled(0)

    def favourites(self, position: Position, preferred: int | None = None) -> list[int]:
        """Every legal move, from the adviser's highest value to its lowest.

        Moves that tie, as those off the adviser's shortlist do, have `preferred` first and then go by the quick
        player's values.
        """
        by_adviser, by_quick_player = (_safely(partial(each.values, position.copy().view)) for each in self._evaluators)
        return sorted(
            position.moves(),
            key=lambda move: (-by_adviser.get(move, -inf), move != preferred, -by_quick_player[move], move),
        )

    def samples(self, position: Position, purpose: str) -> Samples:
        return Samples(self._pool, position, fresh_seed(self._seed, f"{purpose} at turn {position.turn}"))

    def playouts_in(self, seconds: float, samples: Samples, move: int) -> int:
        """About how many playouts of `move` two cores make in `seconds`.

        It is estimated from the length of a few playouts, not from the clock, so that a seed always gives the same
        answer.
        """
        pilot = samples.pilot(move)
        pace = self._game.pace
        costs = {CAREFUL_MOVES: pace.careful, OPEN_MOVES: pace.looking_ahead, QUICK_MOVES: pace.quick}
        moves = sum(cost * pilot[kind] for kind, cost in costs.items())
        return int(CORES * seconds * 1e6 / (pace.start + moves))

    def deals(self, position: Position) -> list[Position]:
        """The position with the hidden tiles in each way that they can lie. Empty if there are many."""
        return _safely(partial(possible_deals, position)) or []

    def solve(self, deals: Sequence[Position], nodes: int) -> dict[int, Result] | None:
        if not deals:
            return None
        alone = self._game.seats_play_alone(deals[0])
        if _rough_size(deals[0], alone) * len(deals) > TOO_LARGE * nodes:
            return None
        return _safely(partial(self._solver.solve, deals, nodes, alone))


def _safely(work: Callable[[], Answer]) -> Answer:
    return interruptibly(faults_explained()(work))


def _rough_size(position: Position, alone: bool) -> int:
    """Roughly the fewest positions that the solver must visit, judged by the choices along one line of play."""
    line = position.copy()
    by_side = [1] * position.configured.sides
    while moves := line.moves():
        by_side[line.seat % len(by_side)] *= len(moves)
        line.advance(moves[0])
    return max(by_side) * (1 if alone else len(position.moves()))


@contextmanager
def open_coach(configured: ConfiguredGame, options: AdviceOptions) -> Iterator[Coach]:
    quick_player = find_adviser(configured.game, QUICK_PLAYER)
    solver = interruptibly(partial(Solver, configured))
    try:
        with open_pool(configured, options.adviser, quick_player, options.jobs) as pool:
            yield Coach(configured, options, quick_player, pool, solver)
    finally:
        solver.abandon()


def find_adviser(game: Game, name: str | Strategy) -> Rater:
    player = find_player(game, name)
    if not isinstance(player, Rater) or player.noise:
        raise InputError(
            f"{quoted(player.name)} cannot be the adviser, which must rate its moves, with no search and no noise. "
            f"Name {ADVISER}, a network, a weights file or a strategy of your own."
        )
    return player
