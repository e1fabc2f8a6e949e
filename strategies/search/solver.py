"""The exact result of every move, when the hidden tiles cannot matter and the rest of the game is small."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.results import WHOLE_WIN
from dominolab.sim.native.pointers import WHOLE_NUMBER, entry_point, record_address
from dominolab.sim.position import Position
from dominolab.strategies.search.alpha_beta import MAX_PLIES, SHARE_UNIT, UNBOUNDED, Solving, compile_solver

PYTHON_NODES = 1000  # a move made from Python takes about as long as this many in the kernel


class Result(NamedTuple):
    win_share: float  # of the mover's side
    lead: float  # over the mean of its opponents


class Solver:
    """Solves endgames, for one thread at a time.

    With more than two sides it assumes that all the others play against the mover.
    """

    def __init__(self, configured: ConfiguredGame) -> None:
        compiled_game = configured.game.compiled
        self._opponents = configured.seats - configured.seats // configured.sides
        self._kernel = compile_solver(compiled_game.mechanics, configured.game.sampler)
        self._worlds = [configured.new_state(is_sampled=True) for _ in range(MAX_PLIES + 1)]
        self._lists = [MoveList.new() for _ in range(MAX_PLIES)]
        self._solving = solving = Solving.new()
        solving.code = entry_point(
            self._kernel, Solving.dtype, compiled_game.state.dtype, compiled_game.state.dtype, *[WHOLE_NUMBER] * 4
        )
        solving.worlds[:] = list(map(record_address, self._worlds))
        solving.lists[:] = list(map(record_address, self._lists))

    def solve(self, deals: Sequence[Position], nodes: int, seats_play_alone: bool = False) -> dict[int, Result] | None:
        """The exact result of each legal move. `deals` holds the position once for each way the hidden tiles can lie.

        None if it matters which deal is the real one, a match may go on to another hand, or it takes more than `nodes`
        positions. `seats_play_alone` promises that no move from here on affects another seat's moves or score.
        """
        first, *others = deals
        self._solving.nodes_left = nodes
        self._solving.alone = seats_play_alone
        self._solving.killer_moves[:] = [-1] * MAX_PLIES
        values = self._values(first, first.seat, first.moves())
        if seats_play_alone:
            results = self._independent_results(first, values)
            is_sure = all(self._independent_results(deal, values) == results for deal in others)
        else:
            results = self._unpacked(values)
            is_sure = all(self._values(deal, first.seat, first.moves()) == values for deal in others)
            if is_sure and others:
                is_sure = all(self._secures(deals, move, value) for move, value in values.items())
        return results if is_sure and self._solving.nodes_left >= 0 else None

    def abandon(self) -> None:
        """From another thread: make `solve` give up."""
        self._solving.nodes_left = -UNBOUNDED

    def _values(self, position: Position, seat: int, moves: list[int]) -> dict[int, int]:
        solving = self._solving
        first = self._worlds[0]
        solving.seat = seat
        return {
            move: self._kernel(solving, position.state, first, move, 0, -UNBOUNDED, UNBOUNDED)
            if solving.nodes_left >= 0
            else 0
            for move in moves
        }

    def _secures(self, deals: Sequence[Position], move: int, value: int) -> bool:
        """Whether the solved-for side is sure of at least `value` after `move`, not knowing which deal is real.

        The same value in every deal does not show that, since a later move might have to differ between them.
        """
        solving = self._solving
        indistinguishable = defaultdict(list)
        for deal in deals:
            solving.nodes_left -= PYTHON_NODES
            if (
                solving.nodes_left < 0
                or self._kernel(solving, deal.state, self._worlds[0], move, 0, value - 1, value) < value
            ):
                return False
            after = deal.copy()
            after.advance(move)
            if not after.is_over:
                indistinguishable[repr(after.seen_by(solving.seat))].append(after)
        return all(len(group) == 1 or self._is_secure(group, value) for group in indistinguishable.values())

    def _is_secure(self, deals: Sequence[Position], value: int) -> bool:
        legal_in = defaultdict(list)
        for deal in deals:
            for move in deal.moves():
                legal_in[move].append(deal)
        if (deals[0].seat - self._solving.seat) % deals[0].configured.sides:  # an opponent is to move
            return all(self._secures(group, move, value) for move, group in legal_in.items())
        return any(len(group) == len(deals) and self._secures(group, move, value) for move, group in legal_in.items())

    def _unpacked(self, values: dict[int, int]) -> dict[int, Result]:
        shares = {move: (value + SHARE_UNIT // 2) // SHARE_UNIT for move, value in values.items()}
        return {
            move: Result(share / WHOLE_WIN, (values[move] - share * SHARE_UNIT) / self._opponents)
            for move, share in shares.items()
        }

    def _independent_results(self, position: Position, own_scores: dict[int, int]) -> dict[int, Result]:
        """Each move's result when seats cannot affect each other, so every other seat makes its best score."""
        mover = position.seat
        any_move = position.moves()[0]
        end = position.copy()
        others = [seat for seat in range(position.configured.seats) if seat != mover]
        best = {seat: self._values(position, seat, [any_move])[any_move] for seat in others}
        if self._solving.nodes_left < 0:
            return {}
        while not end.is_over:  # any line will do to ask who wins with given scores, ties included
            end.push(end.moves()[0])
        results = {}
        for move, own_score in own_scores.items():
            for seat, score in (best | {mover: own_score}).items():
                end.view.scores[seat] = score * position.configured.game.direction
            winners = end.winners()
            results[move] = Result((mover in winners) / len(winners), own_score - sum(best.values()) / len(best))
        return results
