"""A position for code that must not be trusted with hidden tiles: it is built afresh from what one seat knows."""

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.observations import Step, TilesMoved
from dominolab.sim.core.stepping import sampling_kernels_for
from dominolab.sim.position import Position

UNSEEN_MOVE = -1


class SeatViews:
    def __init__(self, configured: ConfiguredGame) -> None:
        self._sample = sampling_kernels_for(configured.game.sampler).sample
        self._blank = Position(configured)
        self._score_places = [part.place + seat for part in configured.score_parts for seat in range(configured.seats)]

    def of_mover(self, position: Position) -> Position:
        """A position that is the same, to the last byte, for all games that look alike to the seat to move.

        `Position.sampled` starts from a copy of the true state, and keeps the whole history.
        """
        seen = self._blank.copy()
        self._sample(position.state, seen.state, 0)  # which reads only the view
        seen.state.counts[self._score_places] = position.state.counts[self._score_places]  # type: ignore[call-overload]
        seen.history = tuple(_as_seen(step, position.seat) for step in position.history)
        return seen


def _as_seen(step: Step, seat: int) -> Step:
    if seat in step.names_for_others:
        return Step(step.seat, step.turn, UNSEEN_MOVE, {}, step.names_for_others[seat], TilesMoved(), step.scored)
    if step.seat != seat and step.flow.drawn and not step.flow.taken:
        return step._replace(flow=step.flow._replace(drawn=None))
    return step
