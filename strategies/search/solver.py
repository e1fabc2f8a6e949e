"""The exact result of every move, once no tile is hidden and the rest of the game is small."""

from typing import NamedTuple

from dominolab.sim.core.arena import Arena
from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.results import WHOLE_WIN
from dominolab.sim.native.pointers import WHOLE_NUMBER, entry_point, place_of
from dominolab.sim.position import Position
from dominolab.strategies.search.alpha_beta import MAX_PLIES, SHARE_UNIT, UNBOUNDED, Solving, compile_solver


class Result(NamedTuple):
    win_share: float  # of the mover's side
    lead: float  # over the mean of its opponents


class Solver:
    """For one thread at a time. With more than two sides it assumes that all the others play against the mover."""

    def __init__(self, arena: Arena) -> None:
        parts = arena.game.parts
        self._opponents = arena.seats - arena.seats // arena.sides
        self._kernel = compile_solver(parts.mechanics, parts.sampler)
        self._worlds = [arena.new_state(is_sampled=True) for _ in range(MAX_PLIES + 1)]
        self._lists = [MoveList.new() for _ in range(MAX_PLIES)]
        self._own = own = Solving.new()
        own.code = entry_point(self._kernel, Solving.dtype, parts.state.dtype, parts.state.dtype, *[WHOLE_NUMBER] * 4)
        own.worlds[:], own.lists[:] = list(map(place_of, self._worlds)), list(map(place_of, self._lists))

    def solve(self, position: Position, nodes: int, seats_play_alone: bool = False) -> dict[int, Result] | None:
        """None if tiles are hidden, a match may go on to another hand, or it takes more than so many positions.

        `seats_play_alone` promises that no move from here on bears on another seat's moves or score.
        """
        if not position.nothing_hidden():
            return None
        known = position.sampled(0)  # so that nothing but the view is read
        self._own.nodes_left, self._own.alone = nodes, seats_play_alone
        self._own.refutations[:] = [-1] * MAX_PLIES
        values = self._values(known, known.seat, known.moves())
        results = self._side_by_side(known, values) if seats_play_alone else self._unpacked(values)
        return results if self._own.nodes_left >= 0 else None

    def abandon(self) -> None:
        """From another thread: make `solve` give up."""
        self._own.nodes_left = -UNBOUNDED

    def _values(self, position: Position, seat: int, moves: list[int]) -> dict[int, int]:
        own, first = self._own, self._worlds[0]
        own.seat = seat
        return {
            move: self._kernel(own, position.state, first, move, 0, -UNBOUNDED, UNBOUNDED) if own.nodes_left >= 0 else 0
            for move in moves
        }

    def _unpacked(self, values: dict[int, int]) -> dict[int, Result]:
        shares = {move: (value + SHARE_UNIT // 2) // SHARE_UNIT for move, value in values.items()}
        return {
            move: Result(share / WHOLE_WIN, (values[move] - share * SHARE_UNIT) / self._opponents)
            for move, share in shares.items()
        }

    def _side_by_side(self, position: Position, own_scores: dict[int, int]) -> dict[int, Result]:
        """Each other seat makes the best score that it can, whatever the mover does."""
        mover, any_move, end = position.seat, position.moves()[0], position.copy()
        others = [seat for seat in range(position.arena.seats) if seat != mover]
        best = {seat: self._values(position, seat, [any_move])[any_move] for seat in others}
        if self._own.nodes_left < 0:
            return {}
        while not end.is_over:  # any line will do to ask who wins with given scores, ties included
            end.push(end.moves()[0])
        results = {}
        for move, own_score in own_scores.items():
            for seat, score in (best | {mover: own_score}).items():
                end.view.scores[seat] = score * position.arena.game.direction
            winners = end.winners()
            results[move] = Result((mover in winners) / len(winners), own_score - sum(best.values()) / len(best))
        return results
