"""What advice and review share: the adviser's favourite moves, playouts sized by counts, and the solver."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from typing import TypeVar

from dominolab.analyses.cast import QUICK_PLAYER
from dominolab.analyses.coaching.games import coaching_of
from dominolab.analyses.coaching.samples import Samples
from dominolab.analyses.question import fresh_seed
from dominolab.analyses.training.misfit import has_learned
from dominolab.sim.core.arena import Arena
from dominolab.sim.core.game import Game
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.played.game import Moment
from dominolab.sim.position import Position
from dominolab.sim.running.background import interruptibly
from dominolab.strategies.custom.marks import Strategy
from dominolab.strategies.learned.player import Learned
from dominolab.strategies.names import find_player
from dominolab.strategies.parts.obeying import EVERY_MOVE
from dominolab.strategies.player import Rater
from dominolab.strategies.search.bench import Bench, Lineup, faults_explained, open_bench
from dominolab.strategies.search.solver import Result, Solver
from dominolab.strategies.search.trials import CAREFUL_MOVES, OPEN_MOVES, QUICK_MOVES

ADVISER = "expert"
CORES = 2  # that the work is sized for
HOPELESS = 100  # times the solver's limit: the rough size of a tree that is not worth starting on

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Terms:
    adviser: Rater  # proposes moves, and plays every seat in the playouts
    seed: int
    effort: float  # times the usual work
    jobs: int


class Coach:
    def __init__(self, arena: Arena, terms: Terms, quick_player: Rater, bench: Bench, solver: Solver) -> None:
        self._game, self._bench, self._solver, self._seed = coaching_of(arena.game), bench, solver, terms.seed
        self._evaluators = interruptibly(
            lambda: (terms.adviser.evaluator(arena), quick_player.evaluator(arena, EVERY_MOVE))
        )
        self.win_points = terms.adviser.win_bonus(arena) or terms.adviser.roster.search.win_points

    def as_seen(self, moment: Moment) -> Position:
        """A copy that keeps no trace of the hidden tiles, nor of the order in which the mover holds its own."""
        twin = moment.position.copy()
        twin.history = moment.history_as_seen()
        self._game.sort_hand(twin.view)
        return twin.sampled(0)

    def favourites(self, position: Position, preferred: int | None = None) -> list[int]:
        """Every legal move in the order of the adviser's liking. The quick player sorts those not on its shortlist."""
        own, quick = (_safely(partial(each.values, position.copy().view)) for each in self._evaluators)
        return sorted(position.moves(), key=lambda move: (-own.get(move, -inf), move != preferred, -quick[move], move))

    def samples(self, position: Position, purpose: str) -> Samples:
        return Samples(self._bench, position, fresh_seed(self._seed, f"{purpose} at turn {position.turn}"))

    def playouts_in(self, seconds: float, samples: Samples, move: int) -> int:
        """About as many as two cores make in that time. It goes by their length, not the clock, so a seed fixes it."""
        pilot, pace = samples.pilot(move), self._game.pace
        costs = {CAREFUL_MOVES: pace.careful, OPEN_MOVES: pace.looking_ahead, QUICK_MOVES: pace.quick}
        moves = sum(cost * pilot[kind] for kind, cost in costs.items())
        return int(CORES * seconds * 1e6 / (pace.start + moves))

    def solve(self, position: Position, nodes: int) -> dict[int, Result] | None:
        if not position.nothing_hidden():
            return None
        alone = self._game.seats_play_alone(position)
        if _rough_size(position, alone) > HOPELESS * nodes:
            return None
        return _safely(partial(self._solver.solve, position, nodes, alone))


def _safely(work: Callable[[], Answer]) -> Answer:
    return interruptibly(faults_explained()(work))


def _rough_size(position: Position, alone: bool) -> int:
    """The positions that the solver must visit at the least, if every line has as many choices as one of them."""
    line, by_side = position.copy(), [1] * position.arena.sides
    while moves := line.moves():
        by_side[line.seat % len(by_side)] *= len(moves)
        line.advance(moves[0])
    return max(by_side) * (1 if alone else len(position.moves()))


@contextmanager
def open_coach(arena: Arena, terms: Terms, stops_early: bool = False) -> Iterator[Coach]:
    """With `stops_early`, an adviser that can foretell the lead is asked for it after a few rounds of each playout."""
    quick_player, rounds = find_adviser(arena.game, QUICK_PLAYER), coaching_of(arena.game).rounds_before_judging
    lineup = Lineup(terms.adviser, quick_player, _judge(arena, terms.adviser) if stops_early else None, rounds)
    solver = interruptibly(partial(Solver, arena))
    try:
        with open_bench(arena, lineup, terms.jobs) as bench:
            yield Coach(arena, terms, quick_player, bench, solver)
    finally:
        solver.abandon()


def _judge(arena: Arena, adviser: Rater) -> Rater | None:
    """A network foretells the lead over the best opponent, and only under the rules that it learned."""
    if not isinstance(adviser, Learned) or arena.sides > 2 or learned_other_rules(arena, adviser):
        return None
    return replace(adviser, win_points=0, foresight="none") if coaching_of(arena.game).rounds_before_judging else None


def learned_other_rules(arena: Arena, adviser: Rater) -> bool:
    return isinstance(adviser, Learned) and not has_learned(adviser.weights_for(arena), arena)


def find_adviser(game: Game, name: str | Strategy) -> Rater:
    player = find_player(game, name)
    if not isinstance(player, Rater) or player.noise:
        raise InputError(
            f"{quoted(player.name)} cannot be the adviser, which must rate its moves, with no search and no noise. "
            f"Name {ADVISER}, a network, a weights file or a strategy of your own."
        )
    return player
