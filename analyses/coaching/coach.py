"""What advice and reviews share: the adviser's favourite moves, the playouts, and the solver."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from math import inf
from threading import Event, Lock
from typing import TypeVar

from dominolab.analyses.coaching.games.coaching import Coaching
from dominolab.analyses.coaching.move_playouts import MovePlayouts
from dominolab.analyses.default_players import HEADLINE_PLAYER, QUICK_PLAYER
from dominolab.analyses.lab import Ladder
from dominolab.analyses.question import fresh_seed
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Game
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.played.game import Moment
from dominolab.sim.position import Position
from dominolab.sim.running.background import interruptibly
from dominolab.strategies.custom.marks import Strategy
from dominolab.strategies.names import built_in, find_player
from dominolab.strategies.parts.player_support import DEFAULT_SEARCH, PlayerSupport
from dominolab.strategies.parts.under_custom_rules import EVERY_MOVE
from dominolab.strategies.player import Rater
from dominolab.strategies.search.choices import points_by_move
from dominolab.strategies.search.deals import possible_deals
from dominolab.strategies.search.playout_results import (
    MOVES_IN_LATER_HANDS,
    MOVES_WITH_HIDDEN,
    MOVES_WITH_NONE_HIDDEN,
    FloatArray,
)
from dominolab.strategies.search.pool import PlayoutPool, faults_explained, open_pool
from dominolab.strategies.search.solver import Result, Solver

ADVICE_SAMPLES = "advice"  # names the set of samples in which advice plays its moves out
CORES = 2  # that the work is sized for
TOO_LARGE = 100  # the solver is not started if the tree's rough size is over this many times its limit
LONGEST_SOLVED = 200  # nor if one line of play has more moves than this

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class AdviceOptions:
    adviser: Rater  # proposes moves, and plays every seat in the playouts
    seed: int
    effort: float  # times the usual work
    jobs: int
    is_unpractised: bool = False  # the adviser is `expert`, and was not allowed to learn these rules
    ladders: Sequence[Ladder] = ()  # how strong the adviser is, if it taught itself the game from scratch


class Coach:
    """Answers questions about the positions of one `ConfiguredGame`, from any number of threads."""

    def __init__(self, configured: ConfiguredGame, options: AdviceOptions, pool: PlayoutPool, solver: Solver) -> None:
        game = configured.game
        self.effort = options.effort
        self._coaching = Coaching() if game.lacks(Coaching) else game.capability(Coaching)
        self._pool = pool
        self._solver = solver
        self._seed = options.seed
        self._lock = Lock()  # the solver and the evaluators are for one thread at a time
        self._adviser = interruptibly(partial(options.adviser.evaluator, configured))
        quick = quick_player(game)
        self._quick_player = quick and interruptibly(partial(quick.evaluator, configured, EVERY_MOVE))
        search = DEFAULT_SEARCH if game.lacks(PlayerSupport) else game.capability(PlayerSupport).search
        self.win_points = options.adviser.win_bonus(configured) or search.win_points

    def as_seen(self, moment: Moment) -> Position:
        """A copy of the position with no trace of the hidden tiles, nor of the order of the mover's own."""
        position = moment.position.copy()
        position.history = ()
        self._coaching.sort_hand(position.view)
        return position.sampled(0)

    def favourites(self, position: Position, preferred: int | None = None) -> list[int]:
        """Every legal move, from the adviser's highest value to its lowest.

        Moves that tie, as those off the adviser's shortlist do, have `preferred` first and then go by the quick
        player's values, or by their points if the game has no such player.
        """
        values = self._in_turn(partial(self._adviser.values, position.copy().view))
        if self._quick_player:
            rough_values = self._in_turn(partial(self._quick_player.values, position.copy().view))
        else:
            rough_values = self._in_turn(partial(points_by_move, position.copy()))
        return sorted(
            position.moves(), key=lambda move: (-values.get(move, -inf), move != preferred, -rough_values[move], move)
        )

    def playouts(
        self, position: Position, purpose: str, *, in_detail: bool = False, stop: Event | None = None
    ) -> MovePlayouts:
        """A set of playouts that is still empty. Each `purpose` has its own samples."""
        seed = fresh_seed(self._seed, f"{purpose} at turn {position.turn}")
        return MovePlayouts(self._pool, position, seed, in_detail, stop)

    def playouts_in(self, seconds: float, pilot: FloatArray) -> int:
        """About how many playouts two cores make in `seconds`, if they are like the few in `pilot`.

        It goes by their lengths, not by the clock, so that a seed always gives the same answer.
        """
        means = pilot.mean(axis=0)
        costs = self._coaching.costs
        microseconds = (
            costs.start
            + costs.move_with_hidden * means[MOVES_WITH_HIDDEN]
            + costs.move_with_none_hidden * means[MOVES_WITH_NONE_HIDDEN]
            + costs.move_in_later_hand * means[MOVES_IN_LATER_HANDS]
        )
        return int(CORES * seconds * 1e6 / microseconds)

    def deals(self, position: Position) -> list[Position]:
        """The position with the hidden tiles in each way that they can lie. Empty if there are many."""
        if not (self._coaching.can_list_deals or position.nothing_hidden()):
            return []
        return self._in_turn(partial(possible_deals, position)) or []

    def seats_play_alone(self, position: Position) -> bool:
        return self._coaching.seats_play_alone(position)

    def solve(self, deals: Sequence[Position], nodes: int) -> dict[int, Result] | None:
        """Each move's exact result, or None. At the usual effort, the solver may visit `nodes` positions."""
        if not deals:
            return None
        nodes = int(nodes * max(self.effort, 1))
        alone = self.seats_play_alone(deals[0])
        if _rough_size(deals[0], alone) * len(deals) > TOO_LARGE * nodes:
            return None
        return self._in_turn(partial(self._solver.solve, deals, nodes, alone))

    def _in_turn(self, work: Callable[[], Answer]) -> Answer:
        with self._lock:
            return interruptibly(faults_explained()(work))


def _rough_size(position: Position, alone: bool) -> float:
    """Roughly the fewest positions that the solver must visit, judged by the choices along one line of play."""
    line = position.copy()
    by_side = [1] * position.configured.sides
    for _ in range(LONGEST_SOLVED):
        if not (moves := line.moves()):
            return max(by_side) * (1 if alone else len(position.moves()))
        by_side[line.seat % len(by_side)] *= len(moves)
        line.advance(moves[0])
    return inf


@contextmanager
def open_coach(configured: ConfiguredGame, options: AdviceOptions) -> Iterator[Coach]:
    later_player = quick_player(configured.game) or options.adviser
    solver = interruptibly(partial(Solver, configured))
    try:
        with open_pool(configured, options.adviser, later_player, options.jobs) as pool:
            yield Coach(configured, options, pool, solver)
    finally:
        solver.abandon()


def quick_player(game: Game) -> Rater | None:
    """The player that takes over from the adviser in the later hands of a match, if the game has one."""
    return find_adviser(game, QUICK_PLAYER) if QUICK_PLAYER in built_in(game) else None


def find_adviser(game: Game, name: str | Strategy) -> Rater:
    player = find_player(game, name)
    if not isinstance(player, Rater) or player.noise:
        raise InputError(
            f"{quoted(player.name)} cannot be the adviser, which must rate its moves, with no search and no noise. "
            f"Name {HEADLINE_PLAYER}, a network, a weights file or a strategy of your own."
        )
    return player
