"""The exact result of every move, when the hidden tiles cannot matter and the rest of the game is small."""

from collections import defaultdict
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.results import WHOLE_WIN
from dominolab.sim.position import Position
from dominolab.strategies.parts.alpha_beta import MAX_PLIES, Tree, compile_search, set_up_tree

PYTHON_NODES = 1000  # a move made from Python takes about as long as this many in the kernel
# The value of the smallest share of a win. It is over twice any lead, so the win comes first and the lead breaks ties.
# All values are whole numbers below 2**53, which floats hold exactly.
SHARE_UNIT = 1 << 40
ABANDONED = -(1 << 50)


class Result(NamedTuple):
    win_share: float  # of the mover's side
    lead: float  # over the mean of its opponents


class Solver:
    """Solves endgames, for one thread at a time.

    With more than two sides it assumes that all the others play against the mover.
    """

    def __init__(self, configured: ConfiguredGame) -> None:
        game = configured.game.compiled
        self._sides = configured.sides
        self._opponents = max(configured.seats - configured.seats // configured.sides, 1)
        self._tree = Tree.new()
        self._scratch = set_up_tree(self._tree, configured, MAX_PLIES)
        self._tree.win_points = WHOLE_WIN * SHARE_UNIT
        self._search = compile_search(game.mechanics, configured.game.sampler)
        self._after = configured.new_state(is_sampled=True)

    def solve(self, deals: Sequence[Position], nodes: int, seats_play_alone: bool = False) -> dict[int, Result] | None:
        """The exact result of each legal move. `deals` holds the position once for each way the hidden tiles can lie.

        None if it matters which deal is the real one or how a later shuffle falls, if a match may go on to another
        hand, or if it takes more than `nodes` positions.

        `seats_play_alone` promises that no move from here on affects another seat's moves or score.
        """
        first, *others = deals
        seats_play_alone = seats_play_alone and first.configured.seats > 1
        self._tree.nodes_left = nodes
        self._tree.alone = seats_play_alone
        self._tree.killer_moves[:] = [-1] * MAX_PLIES
        values = self._values(first, first.seat, first.moves())
        if seats_play_alone:
            results = self._independent_results(first, values)
            is_sure = all(self._independent_results(deal, values) == results for deal in others)
        else:
            results = self._unpacked(values)
            is_sure = all(self._values(deal, first.seat, first.moves()) == values for deal in others)
            if is_sure and others:
                is_sure = all(self._secures(deals, move, value) for move, value in values.items())
        return results if is_sure and self._tree.nodes_left >= 0 else None

    def abandon(self) -> None:
        """From another thread: make `solve` give up."""
        self._tree.nodes_left = ABANDONED

    def _values(self, position: Position, seat: int, moves: list[int]) -> dict[int, int]:
        self._tree.seat = seat
        return {move: self._value(position, move, -inf, inf) for move in moves}

    def _value(self, position: Position, move: int, low: float, high: float) -> int:
        """The value of `move` for the solved-for side, or else a bound at or beyond `low` or `high`.

        It means nothing once the solver has given up.
        """
        tree = self._tree
        by_opponent = self._is_opponents_turn(position)
        if by_opponent:
            low, high = tree.win_points - high, tree.win_points - low
        if tree.nodes_left < 0 or not self._search(tree, position.state, self._after, move, 1, low, high):
            tree.nodes_left = ABANDONED
            return 0
        return int(tree.win_points - tree.value if by_opponent else tree.value)

    def _is_opponents_turn(self, position: Position) -> bool:
        return bool((position.seat - self._tree.seat) % self._sides)

    def _secures(self, deals: Sequence[Position], move: int, value: int) -> bool:
        """Whether the solved-for side is sure of at least `value` after `move`, not knowing which deal is real.

        The same value in every deal does not show that, since a later move might have to differ between them.
        """
        tree = self._tree
        indistinguishable = defaultdict(list)
        for deal in deals:
            tree.nodes_left -= PYTHON_NODES
            if self._value(deal, move, float(value - 1), float(value)) < value or tree.nodes_left < 0:
                return False
            after = deal.copy()
            after.advance(move)
            if not after.is_over:
                indistinguishable[repr(after.seen_by(tree.seat))].append(after)
        return all(len(group) == 1 or self._is_secure(group, value) for group in indistinguishable.values())

    def _is_secure(self, deals: Sequence[Position], value: int) -> bool:
        legal_in = defaultdict(list)
        for deal in deals:
            for move in deal.moves():
                legal_in[move].append(deal)
        if self._is_opponents_turn(deals[0]):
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
        if self._tree.nodes_left < 0:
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
